import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_newcomer_breaks_the_carrier_and_sees_the_answer_survive(visitor):
    tab = await visitor.tab()
    page = tab.page
    await page.goto(visitor.server)
    question = page.get_by_role("button", name="Where's my order from last month?")
    await question.click()
    await expect(tab.card("tracking")).to_contain_text("WB1002003004")
    await expect(page.locator("#ladder [aria-current]")).to_have_text("self_service")
    await expect(page.locator("#no-model")).to_be_visible()

    async with page.expect_response("**/faults"):
        await page.get_by_role("radiogroup", name="Carrier").get_by_label("Error").check()
    await question.click()
    await expect(tab.replies).to_have_count(2)
    await expect(tab.card("tracking").last).to_contain_text("Last known")
    await expect(tab.card("tracking").last.locator(".stale")).to_be_visible()
    trace = page.locator("#traces article").first
    await expect(trace).to_contain_text("degraded")
    beside, panel = await trace.bounding_box(), await tab.panel.bounding_box()
    assert beside["x"] + beside["width"] <= panel["x"]
    assert await tab.axe() == []


async def test_the_customer_and_the_language_are_remembered(visitor):
    tab = await visitor.tab()
    page = tab.page
    await page.goto(visitor.server)
    await expect(tab.launcher).to_be_visible()
    await expect(page.get_by_label("Shopping as")).to_have_value("c1")
    await page.get_by_label("Shopping as").select_option("guest")
    await page.get_by_role("button", name="中文").click()
    await expect(page.get_by_label("当前身份")).to_have_value("guest")

    await page.goto(visitor.server)
    await expect(page.locator("#hint")).to_be_visible()
    await page.get_by_role("button", name="帮我查一下上个月的订单物流").click()
    await expect(tab.card("verify")).to_contain_text("订单号")


async def test_changing_customer_clears_a_notice_and_signs_in_afresh(visitor):
    """The page's first identities stand for those of a demo that has since been restarted."""
    tab = await visitor.tab()
    page = tab.page

    async def signed_with_an_old_secret(route):
        customers = await (await route.fetch()).json()
        await route.fulfill(json=[each | {"identity": each["identity"][:-4] + "AAAA"} for each in customers])

    await page.route("**/demo/customers", signed_with_an_old_secret, times=1)
    await page.goto(visitor.server)
    await tab.launcher.click()
    too_large = {"name": "big.png", "mimeType": "image/png", "buffer": bytes(10_000_001)}
    await tab.panel.locator("input[type=file]").set_input_files(too_large)
    await expect(tab.panel.locator(".notice")).to_contain_text("over 10 MB")

    await page.get_by_label("Shopping as").select_option("c2")
    await expect(tab.panel.locator(".notice")).to_be_empty()
    await tab.ask("where is my order")
    await expect(tab.card("tracking")).to_contain_text("WB2001009009")
    assert tab.sent("/conversations")[-1].post_data_json["time_zone"]
