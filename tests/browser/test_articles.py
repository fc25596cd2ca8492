import pytest
from playwright.async_api import expect

from tests.browser.harness import PHONE, reply
from tools.help.sections import sections_of
from tools.reads.support import article_card

pytestmark = pytest.mark.asyncio(loop_scope="session")

ROWS = "".join(
    f"| Country {n} | {n} days | $12.00 | $150.00 | Paid on delivery | Demo Post |\n" for n in range(15)
)
ARTICLE = f"""# Shipping <img src=x>

See the [rates](https://help.shop.test/rates), [a copy](https://evil.test/) and <script>alert(1)</script>

3. Pack it.
   - Tightly.

| Country | Takes | Costs | Free above | Duties | Carrier |
| --- | --- | --- | --- | --- | --- |
{ROWS}
## Islands

They take a week.
"""


async def test_an_article_is_drawn_on_a_phone_and_its_text_stays_text(visitor):
    best, next_best = sections_of(ARTICLE, "en", "")
    tab = await visitor.chat()
    await tab.page.set_viewport_size(PHONE)
    cards = [article_card(best), article_card(next_best, folded=True)]
    await tab.script(reply(f"From our help:\n{best.text}", cards))
    await tab.ask("shipping")
    card, folded = await tab.card("article").all()

    await expect(tab.replies.locator(".bubble")).to_have_text("From our help:")
    await expect(card).to_contain_text("a copy (https://evil.test/) and <script>alert(1)</script>")
    await expect(card.locator("a")).to_have_attribute("href", "https://help.shop.test/rates")
    await expect(tab.panel.locator("img, script")).to_have_count(0)
    await expect(card.locator("ol[start='3'] ul")).to_have_text("Tightly.")

    table = card.get_by_role("group", name=best.title)
    await table.get_by_role("cell").last.scroll_into_view_if_needed()
    await table.scroll_into_view_if_needed()
    for name in ("Carrier", "Country 14"):
        await expect(table.get_by_text(name, exact=True)).to_be_in_viewport()
    assert await tab.page.locator(".log").evaluate("(log) => log.scrollWidth <= log.clientWidth")

    await expect(folded.get_by_text("They take a week.")).to_be_hidden()
    await folded.locator("summary").click()
    await expect(folded.get_by_text("They take a week.")).to_be_visible()
    assert await tab.axe() == []
