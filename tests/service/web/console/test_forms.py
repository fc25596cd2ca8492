"""What holds for every form, and the drafts that an operator starts."""

import asyncio
import re

import pytest

from prompts.catalog import Catalog
from service.ops.alerts import alerts
from service.store import action_rows, conversations
from service.store.state import State
from service.store.tables import Action, Ticket
from service.web.console import item_picker
from tests.console import paused_refund
from tests.service.actions.conftest import NEW_ADDRESS


def tokens(page):
    return dict(re.findall(r'name="(once|seen)" value="(\w*)"', page))


async def test_a_form_that_is_sent_twice_is_done_once_and_both_get_the_true_answer(site, lead):
    chat = await paused_refund(site)
    ticket = await lead.ticket()
    shown = tokens(await lead.get(f"/items/{ticket.reference}"))
    await asyncio.gather(*(lead.decide("continue", ticket, **shown) for _ in range(2)))
    assert "Refund on order 1003: Done" in await lead.decide("continue", ticket, **shown)
    assert (await site.order("1003"))["write_calls"] == 1

    await lead.post(f"/conversations/{chat.id}/take")
    for _ in range(2):  # the same words, on purpose, from the page that follows
        shown = tokens(await lead.get(f"/conversations/{chat.id}"))
        await asyncio.gather(
            *(lead.post(f"/conversations/{chat.id}/write", text="OK", **shown) for _ in range(3))
        )
    assert [each["text"] for each in await chat.history() if each["role"] == "operator"] == ["OK", "OK"]


async def test_a_form_that_was_refused_can_be_sent_again(site, lead):
    chat = await site.chat()
    form = {"tool": "cancel_order", "order_id": "1001", "once": "a"}
    await site.faults(shop="error")
    assert "not answering" in (await lead.post(f"/conversations/{chat.id}/start", **form)).text
    await site.faults(shop="none")
    assert "This is a draft" in (await lead.post(f"/conversations/{chat.id}/start", **form)).text


async def test_a_switch_is_not_set_from_a_page_that_showed_others(site, lead):
    shown = tokens(await lead.get("/health"))
    await site.switch("level", "", "faq")
    assert "out of date" in (await lead.post("/health/switch", kind="level", value="canned", **shown)).text
    assert site.waybill.switches.get("level") == "faq"


@pytest.mark.parametrize("ending", ["abort", "handled", "left", "continue"])
async def test_the_customer_hears_of_a_draft_only_if_it_is_made(site, lead, ending):
    chat = await site.chat()
    await lead.post(f"/conversations/{chat.id}/start", tool="request_refund", order_id="1003", amount="75")
    assert "Refund $70.00" in await lead.decide("edit", amount="70")
    assert (await chat.say("where is my refund for 1003?")).all("receipt") == []
    if ending != "left":
        await lead.decide(ending)
    await site.wait(hours=25)
    told = [
        card["state"]
        for each in await chat.history()
        for card in each.get("cards", [])
        if "action_id" in card
    ]
    assert told == (["done"] if ending == "continue" else [])


async def test_a_customers_own_request_does_not_reveal_a_draft(site, lead):
    chat = await site.chat()
    typed = {f"address.{name}": value for name, value in NEW_ADDRESS.items()} | {
        "address.line1": "1 Draft Road"
    }
    await lead.post(f"/conversations/{chat.id}/start", tool="change_address", order_id="1001", **typed)
    assert "already have a request" not in (await chat.press("change_address", "1001", **NEW_ADDRESS)).text


async def test_a_guests_request_is_a_filled_in_form(site, lead):
    chat = await site.chat(None)
    await chat.post("verify", order_id="1001", contact="2025550101")
    await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS))
    page = await lead.get(f"/items/{(await lead.ticket()).reference}")
    form = dict(re.findall(r'name="(address\.\w+)" value="(.*?)"', page))
    assert form["address.line1"] == NEW_ADDRESS["line1"] and "{&#39;" not in page
    assert "You changed a field" in await lead.decide("afresh", **form | {"address.city": "Beloit"})
    await lead.decide("edit", **form | {"address.city": "Beloit"})
    await site.wait()
    assert (await chat.confirm(await chat.last())).receipt == ("done", "done")


async def test_a_colleagues_open_suggestion_is_shown_and_cannot_be_overtaken(site, lead):
    chat = await site.chat()
    opened = await chat.confirm(await chat.press("return_or_exchange", "1003", all=""))
    await lead.decide("continue")
    received = {"tool": "receive_return", "order_id": "1003", "return_id": opened.action_id}
    await lead.post(f"/conversations/{chat.id}/start", **received)
    (review,) = (each for each in await site.rows(Ticket) if each.kind == "approval" and not each.closed_at)
    await lead.decide("edit", review, amount="50", return_id=opened.action_id)
    (listed,) = (each for each in await site.rows(Ticket) if each.kind == "return")
    assert re.search("has not answered: .*\\$50.00", await lead.get(f"/items/{listed.reference}"))
    assert "has not answered yet" in (await lead.post(f"/conversations/{chat.id}/start", **received)).text


def test_a_picker_counts_as_edited_only_if_it_differs_from_what_it_showed():
    asked = {"swaps": [{"item_id": "a", "new_item_id": "b"}, {"item_id": "a", "new_item_id": "c"}]}
    shown = {"units.a": "2", "new.a": "c", "units.z": "0", "new.z": "y"}
    edits = [{}, {"units.a": "1"}, {"new.a": "b"}, {"units.z": "1"}]
    assert [item_picker.was_edited(asked, shown | each) for each in edits] == [False, True, True, True]


async def test_an_item_shows_its_order_as_it_is_now(site, lead):
    await paused_refund(site)
    path = f"/items/{(await lead.ticket()).reference}"
    assert "has changed since this was checked" not in await lead.get(path)
    await site.edit_order("1003", status="cancelled")
    assert "has changed since this was checked" in (page := await lead.get(path)) and "Cancelled" in page


async def test_a_form_shows_no_order_of_somebody_else(site, lead):
    chat = await site.chat()
    shown = await lead.http.get(f"/console/conversations/{chat.id}/start?tool=change_address&order_id=2001")
    assert (shown.status_code, "no such order" in shown.text) == (404, True)


async def test_trying_again_above_the_limit_opens_no_second_item(site):
    chat = await site.chat()
    for amount in ("6000", "6001"):
        await chat.press("request_refund", "1004", amount=amount)
    (ticket,) = await site.rows(Ticket)
    assert (await site.waybill.actions.get(ticket.action_id)).arguments["amount"] == 6001


async def test_a_refund_that_waits_is_known_on_a_second_device_and_its_outcome_follows(site, lead):
    await paused_refund(site)
    phone, stranger = await site.chat(), await site.chat("c2")
    assert (await phone.say("hello")).all("receipt") == []
    reply = await phone.say("where is my refund?")
    assert (reply.receipt, "No refund" in reply.text) == (("pending", "paused"), False)
    conversation = await site.waybill.database.read(conversations.get, stranger.id)
    assert await site.waybill.database.read(action_rows.known_to, conversation) == []
    await lead.decide("continue")
    await site.wait()
    assert ((await phone.last()).receipt, len(await site.rows(Action))) == (("done", "done"), 1)


async def test_every_step_alert_and_shipped_rule_has_words(site):
    steps = [
        *State,
        "forgot",
        "moved_on",
        "handed_back",
        "takeover",
        "wrote",
        "assigned",
        "rollback",
        "switch",
    ]
    rules = (await site.waybill.rulebook.current()).rules
    needed = {
        *(f"step.{each}" for each in steps),
        *(f"alert.{each.name}{part}" for each in alerts(site.settings) for part in ("", ".means")),
        *(f"why.{name}" for name, rule in rules.items() if rule.severity != "warning"),
        *(f"do.{name}" for name in site.waybill.write_tools),
    }
    assert needed - Catalog([]).console["en"].keys() == {"why.needs_approval"}  # it has two of its own
