import gzip
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import yaml
from playwright.async_api import expect

from tests.browser.harness import QUESTION, reply
from tools.cards import (
    Button,
    ChoicesCard,
    ConfirmCard,
    FormField,
    HandoffCard,
    Line,
    ReceiptCard,
    Scan,
    TrackingCard,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")


def parcel(text, scans=1):
    scan = Scan(at=datetime.now(UTC), at_text=text, text=text, location=text)
    fields = dict.fromkeys(["order_id", "tracking_number", "carrier", "situation", "status_text"], text)
    return TrackingCard(**fields, contents=[text], events=[scan] * scans, note=text)


def proposal(action_id):
    expires_at = datetime.now(UTC) + timedelta(minutes=10)
    lines = [Line(label="Refund", value="$59.00")]
    return ConfirmCard(action_id=action_id, title="Cancel order 1001?", lines=lines, expires_at=expires_at)


@pytest.mark.parametrize(
    ("question", "person"), [(QUESTION, "Talk to a person"), ("帮我查一下上个月的订单物流", "转人工")]
)
async def test_last_months_order_is_tracked_in_the_customers_language(visitor, question, person):
    tab = await visitor.chat("c1")
    assert not tab.sent("/conversations")
    await tab.ask(question)
    await expect(tab.replies).to_contain_text("1002")
    await expect(tab.card("tracking")).to_contain_text("WB1002003004")
    await expect(tab.card("tracking").get_by_role("listitem").first).to_be_in_viewport()
    await tab.card("order").locator("summary").click()
    await expect(tab.card("order").get_by_text("84.50")).to_be_visible()
    await tab.button(person).click()
    await expect(tab.card("handoff")).to_be_visible()
    await expect(tab.questions).to_have_text([question, person])


async def test_it_works_on_plain_http_under_a_strict_policy(visitor):
    tab = await visitor.chat("c1")
    await tab.button("My orders").click()
    await expect(tab.card("order").first).to_be_visible()
    await expect(tab.panel).to_have_css("position", "fixed")
    await expect(tab.page.locator(".header")).to_have_css("background-color", "rgb(15, 118, 110)")
    assert await tab.page.evaluate("[isSecureContext, violations]") == [False, []]


async def test_the_locale_is_the_tags_then_the_pages(visitor):
    tab = await visitor.chat(lang="zh-CN")
    await expect(tab.button("转人工")).to_be_visible()
    await tab.page.goto(visitor.url(lang="zh-CN", locale="en"))
    await expect(tab.launcher).to_have_accessible_name("Chat with Northwind Outfitters")


async def test_enter_during_chinese_input_sends_nothing(visitor):
    tab = await visitor.chat()
    await tab.input.fill("wuliu")
    for composing in ({"isComposing": True}, {"keyCode": 229}):
        for key in ("Enter", "Escape"):
            await tab.input.dispatch_event("keydown", {"key": key} | composing)
    await tab.ask("物流")
    await expect(tab.questions).to_have_text(["物流"])


async def test_a_button_pressed_twice_sends_once(visitor):
    tab = await visitor.chat("c1")
    await tab.button("My orders").evaluate("(button) => { button.click(); button.click(); }")
    await expect(tab.replies).to_have_count(1)
    # The second half of a double click, after the reply has moved another button under the pointer.
    await tab.button("Refund status").evaluate(
        "(button) => button.dispatchEvent(new MouseEvent('click', { detail: 2, bubbles: true }))"
    )
    await expect(tab.questions).to_have_text(["My orders"])


async def test_an_overlong_message_stays_in_the_box(visitor):
    tab = await visitor.chat()
    await tab.type("x" * 4001)
    await expect(tab.notice).to_contain_text("4000")
    await expect(tab.input).to_have_value("x" * 4001)


async def test_hostile_text_stays_text(visitor):
    markup = '<img src="http://evil.test/a.png" onerror="alert(1)"> ![b](http://evil.test/b.png)'
    unlisted = (
        "[c](javascript:alert(1)) https://help.shop.test.evil.test/ https://help.shop.test@evil.test/ "
        "https://evil.test@help.shop.test/ https://evil.test/?https://help.shop.test ftp://help.shop.test/"
    )
    text = f"{markup} {unlisted} 请看https://help.shop.test/returns。"
    tab = await visitor.chat()
    await tab.script(reply(text, [parcel(markup), HandoffCard(reference=markup, note=unlisted)]))
    await tab.ask(markup)
    await expect(tab.page.locator(".bubble")).to_have_text([markup, text])
    await expect(tab.card("tracking")).to_contain_text(markup)
    await expect(tab.panel.locator("img")).to_have_count(0)
    await expect(tab.panel.locator("a")).to_have_attribute("href", "https://help.shop.test/returns")
    assert await tab.page.evaluate("violations") == []


async def test_a_long_timeline_is_folded(visitor):
    tab = await visitor.chat()
    await tab.script(reply(cards=[parcel("Sorted", scans=8)]))
    await tab.ask()
    await expect(tab.card("tracking").get_by_role("listitem")).to_have_count(3)
    await tab.button("Show 5 earlier").click()
    await expect(tab.card("tracking").get_by_role("listitem")).to_have_count(8)


async def test_a_button_asks_for_its_form_before_it_is_sent(visitor):
    form = [FormField(name="street", label="Street")]
    button = Button(label="Move it", intent="change_address", order_id="1001", values={"a": "b"}, form=form)
    tab = await visitor.chat()
    await tab.script(reply(cards=[ChoicesCard(buttons=[button])]))
    await tab.ask()
    await tab.button("Move it").click()
    await tab.button("Continue").click()
    await tab.page.get_by_label("Street").fill("1 Elm St")
    async with tab.page.expect_request("**/messages") as sent:
        await tab.button("Continue").click()
    assert (await sent.value).post_data_json["button"] == {
        "intent": "change_address",
        "order_id": "1001",
        "values": {"a": "b", "street": "1 Elm St"},
    }


async def test_a_confirm_card_is_pressed_once_and_closes_on_its_receipt_or_expiry(visitor):
    await visitor.context.clock.install()
    tab = await visitor.chat()
    await tab.script(reply(cards=[proposal("a1"), proposal("a2"), proposal("a3")]))
    await tab.ask()
    first, second, third = [card.get_by_role("button") for card in await tab.card("confirm").all()]

    await tab.script(reply(), path="a1/confirm", times=2)
    await first.first.evaluate("(button) => { button.click(); button.click(); }")
    await expect(first).to_have_count(0)
    assert len(tab.sent("/confirm")) == 1

    receipt = ReceiptCard(
        action_id="a2", state="done", status="done", status_text="Done", title="Cancelled", lines=[]
    )
    await tab.script(reply(cards=[receipt]))
    await tab.ask("yes")
    await expect(second).to_have_count(0)
    await expect(third).to_have_text(["Confirm", "Not now"])

    await visitor.context.clock.fast_forward("11:00")
    await expect(third).to_have_count(0)
    await expect(tab.card("confirm").last.get_by_text("expired")).to_be_visible()


async def test_a_card_that_is_shown_again_replaces_the_earlier_one(visitor):
    tab = await visitor.chat()
    await tab.script(reply(cards=[proposal("a1"), proposal("a2")]))
    await tab.ask()
    await tab.script(reply(cards=[proposal("a1")]))
    await tab.ask("yes?")
    await expect(tab.card("confirm")).to_have_count(3)
    assert [await card.is_visible() for card in await tab.card("confirm").all()] == [False, True, True]


async def test_an_unlisted_origin_gets_no_widget_and_one_hint(visitor):
    visitor.site = visitor.site.replace("shop.test", "other.test")
    tab = await visitor.tab()
    async with tab.page.expect_console_message(lambda message: message.text.startswith("Waybill")):
        await tab.page.goto(visitor.url("c1"))
    await tab.page.evaluate("Waybill.ask('hello')")
    [hint] = [line for line in tab.console if line.startswith("Waybill")]
    assert f"add {visitor.site} to WAYBILL_ALLOWED_ORIGINS" in hint
    await expect(tab.page.locator("waybill-chat")).to_have_count(0)


async def test_the_widget_is_under_30_kb_gzipped(visitor):
    answers = [
        await visitor.context.request.get(visitor.server + path) for path in ("/widget.js", "/api/widget")
    ]
    assert all(answer.ok for answer in answers)
    assert sum([len(gzip.compress(await answer.body())) for answer in answers]) < 30_000


async def test_both_languages_have_every_word():
    prompts = Path(__file__).parents[2] / "prompts"
    english, chinese = (
        yaml.safe_load((prompts / name / "widget.yaml").read_bytes()) for name in ("en", "zh")
    )
    assert english.keys() == chinese.keys()
