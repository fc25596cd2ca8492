import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.harness import QUESTION, identity
from tests.workers import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_guest_proves_one_order(visitor):
    tab = await visitor.chat()
    await tab.ask("where is order 1002?")
    form = tab.card("verify")
    await form.get_by_label("Order number").fill("#1002")
    await form.get_by_label("Email or phone").fill("c2@example.com")
    async with tab.page.expect_response("**/verify") as refusal:
        await tab.button("Find order").click()
    await expect(form.get_by_role("alert")).to_have_text((await (await refusal.value).json())["detail"])
    await expect(tab.card("tracking")).to_have_count(0)

    await form.get_by_label("Email or phone").fill("c1@example.com")
    await tab.page.keyboard.press("Enter")
    await expect(tab.card("tracking")).to_contain_text("WB1002003004")
    await expect(form).to_be_hidden()


@pytest.mark.parametrize("call", ["Waybill.logout()", "(jwt) => Waybill.identify(jwt)"])
async def test_leaving_clears_every_tab_and_revokes_the_token(visitor, call):
    tab = await visitor.chat("c1")
    await tab.ask()
    url, headers = tab.conversation()
    other = await visitor.chat("c1")
    await expect(other.replies).to_have_count(1)
    await other.input.fill("a private draft")
    await other.set_hidden(True)  # no stream, so the server cannot be what tells it

    async with tab.page.expect_response(lambda answer: answer.request.method == "DELETE"):
        await tab.page.evaluate(call, identity("c2"))
    for each in (tab, other):
        await expect(each.messages).to_have_count(0)
        await expect(each.spoken).to_have_count(0)
        await expect(each.input).to_have_value("")
    assert headers["Authorization"].split()[1] not in await tab.page.evaluate("JSON.stringify(localStorage)")
    body = {"client_id": "late", "text": "hello"}
    assert (await tab.page.request.post(f"{url}/messages", headers=headers, data=body)).status == 401

    # The other tab still has c1's JWT in its script tag, and must not use it.
    await other.ask()
    await expect(other.card("verify")).to_be_visible()


async def test_a_reply_in_flight_does_not_reach_the_next_customer(visitor):
    tab = await visitor.chat("c1")
    held = asyncio.Queue()
    await tab.page.route("**/events", lambda route: route.abort())
    await tab.page.route("**/messages", held.put, times=1)
    await tab.type(QUESTION)
    route = await held.get()
    answer = await route.fetch()

    await tab.page.evaluate("(jwt) => Waybill.identify(jwt)", identity("c2"))
    async with tab.page.expect_request_finished(lambda request: request.url.endswith("/messages")):
        await route.fulfill(response=answer)
    await tab.ask("where is order 2001?")
    await expect(tab.card("tracking")).to_contain_text("WB2001009009")
    await expect(tab.panel).not_to_contain_text("1002")
    assert await tab.page.evaluate("heard.length") == 1


async def test_history_is_shown_only_while_the_page_names_its_customer(visitor):
    tab = await visitor.chat("c1")
    await tab.ask()
    await tab.page.goto(visitor.url())
    await tab.launcher.click()
    await tab.ask("hello")
    await expect(tab.questions).to_have_text(["hello"])

    await tab.page.evaluate("(jwt) => Waybill.identify(jwt)", identity("c1", lifetime=60))
    await expect(tab.questions).to_have_text([QUESTION])

    await tab.page.goto(visitor.url("c2"))
    await tab.page.goto(visitor.url("c1"))
    await tab.launcher.click()
    await tab.ask("hello again")
    await expect(tab.questions).to_have_text(["hello again"])


async def test_an_expired_conversation_starts_afresh_with_the_typed_message(visitor):
    tab = await visitor.chat("c1")
    await tab.ask("hello")
    await tab.set_hidden(True)  # no stream, so the message is the first to find out
    url, headers = tab.conversation()
    await tab.page.request.delete(url, headers=headers)
    await tab.type(QUESTION)
    await expect(tab.card("tracking")).to_be_visible()
    await expect(tab.questions).to_have_text([QUESTION])
    await expect(tab.notice).to_contain_text("has ended")


async def test_a_message_waits_for_an_expired_sign_in_to_be_renewed(visitor):
    tab = await visitor.chat(identity=identity("c1", lifetime=-3600))
    await tab.type(QUESTION)
    await expect(tab.messages).to_contain_text("sign-in has expired")
    await tab.page.evaluate("(jwt) => Waybill.identify(jwt)", identity("c1"))
    await expect(tab.card("tracking")).to_be_visible()
    await expect(tab.questions).to_have_text([QUESTION])


@pytest.mark.parametrize("manual", ["shopify", "woocommerce"])
async def test_a_shops_snippet_signs_the_customer_out_and_leaves_a_guest_alone(visitor, manual):
    call = re.search(r"Waybill\.logout\(.*?\)", (ROOT / f"docs/{manual}.md").read_text())[0]
    tab = await visitor.chat("c1")
    await tab.ask()
    _, headers = tab.conversation()
    await tab.page.goto(visitor.url())
    async with tab.page.expect_response(lambda answer: answer.request.method == "DELETE"):
        await tab.page.evaluate(call)
    assert headers["Authorization"].split()[1] not in await tab.page.evaluate("JSON.stringify(localStorage)")

    await tab.page.evaluate("Waybill.open()")
    await tab.ask()
    await tab.reload()
    await tab.page.evaluate(call)
    await expect(tab.replies).to_have_count(1)
