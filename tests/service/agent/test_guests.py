"""A guest who types."""

import re

import pytest

from service.customers.limits import WRONG_GUESSES_EACH
from service.store.tables import Action, Ticket
from tests.service.actions.conftest import NEW_ADDRESS
from tests.vendors import Vendor, call


async def proven(site, order_id="1001"):
    chat = await site.chat(None)
    await chat.post("verify", order_id=order_id, contact="c1@example.com")
    return chat


@pytest.mark.parametrize(
    "texts",
    [
        ["where is my order", "1002 c1@example.com"],
        ["where is my order", "order 1002, phone is 202-555-0101"],
        ["where is 1002", "c9@example.com", "c1@example.com"],
        ["where is my order", "c1@example.com", "1002"],
        ["Where is order 1002? My email is c1@example.com"],
    ],
)
async def test_the_proof_can_be_typed(site, texts):
    chat = await site.chat(None)
    *earlier, last = [await chat.say(text) for text in texts]
    assert ([reply.orders for reply in earlier], last.orders) == ([[]] * len(earlier), ["1002"])
    assert await site.rows(Ticket) == []


async def test_typed_guesses_and_the_form_share_one_limit(launch):
    site = await launch(rate_limit=100)
    chat = await site.chat(None)
    for number in range(WRONG_GUESSES_EACH):
        await chat.say(f"1002 guess{number}@example.com")
    reply = await chat.say("1002 c1@example.com")
    assert (reply.orders, "Too many attempts" in reply.text) == ([], True)
    assert (await chat.post("verify", order_id="1002", contact="c1@example.com")).status_code == 429


async def test_a_change_is_confirmed_first_is_named_and_can_be_withdrawn(site):
    chat = await site.chat(None)
    await chat.say("cancel my order")
    assert (await chat.say("1001 c1@example.com")).card("confirm")["order_id"] == "1001"
    assert await site.rows(Ticket) == []

    reply = await chat.say("yes")
    (ticket,) = await site.rows(Ticket)
    assert (ticket.kind, reply.card("handoff")["reference"]) == ("unverified", ticket.reference)
    assert "Cancel order 1001" in reply.text

    await chat.say("actually withdraw that")
    await site.wait(minutes=20)
    assert ((await site.rows(Ticket))[0].closed_by, (await site.order("1001"))["write_calls"]) == (
        "customer",
        0,
    )


async def test_only_an_operator_can_start_it(site, lead):
    chat = await proven(site)
    await chat.confirm(await chat.say("cancel it"))
    await site.wait(hours=1)
    assert (await site.order("1001"))["write_calls"] == 0
    await lead.decide("afresh")
    await lead.decide("continue")
    assert (await site.order("1001"))["status"] == "cancelled"


@pytest.mark.parametrize("first_is_proven", [True, False])
async def test_proving_another_order_only_looks_it_up(site, first_is_proven):
    chat = await site.chat(None)
    await chat.say("cancel 1002")
    if first_is_proven:
        await chat.post("verify", order_id="1002", contact="c1@example.com")
    reply = (await chat.post("verify", order_id="1001", contact="c1@example.com")).json()
    assert ([card["type"] for card in reply["cards"]], await site.rows(Ticket)) == (["order"], [])


async def test_a_guests_card_shows_nothing_that_was_masked(site):
    old = (await site.demo.shop.order("1001")).address
    await site.edit_order("1001", address=old.model_copy(update={"name": "Secret Name"}))
    chat = await proven(site)
    await chat.confirm(await chat.say("send it to 5 Birch Road, Reno NV"))
    shown = str(await chat.history())
    assert ("5 Birch Road, Reno, NV" in shown, old.line1 in shown, "Secret" in shown) == (True, False, False)


async def test_a_guest_neither_sees_nor_replaces_nor_blocks_the_owners_request(site):
    owner, guest = await site.chat(), await proven(site)
    await site.waybill.takeover.pause(owner.id, "lead", paused=True)
    waiting = await owner.confirm(await owner.press("change_address", "1001", **NEW_ADDRESS))
    for address in (NEW_ADDRESS, NEW_ADDRESS | {"city": "Reno"}):
        card = await guest.press("change_address", "1001", **address)
        assert "Replaces" not in card.raw
        await guest.confirm(card)
    assert (await site.action(waiting)).state == "waiting"
    assert sorted(action.state for action in await site.rows(Action)) == [
        "unverified",
        "unverified",
        "waiting",
    ]


async def test_after_the_form_the_model_goes_on_with_the_whole_request(launch):
    model = Vendor(call("list_orders"), "Please fill in the form.", "Your invoice comes by email.")
    chat = await (await launch(primary=model)).chat(None)
    await chat.say("I need my invoice and to change my address")
    reply = (await chat.post("verify", order_id="1001", contact="c1@example.com")).json()
    assert (reply["level"], reply["text"].startswith("Your invoice comes by email.")) == ("primary", True)
    latest = model.requests[-1]["messages"][-1]["content"]
    assert "Go on now" in latest and "I need my invoice" in latest and "change my address" in latest


async def test_a_guess_at_the_masked_street_is_answered_like_any_other_address(site):
    home = (await site.demo.shop.order("1001")).address.model_dump(exclude={"name", "line2"})
    right, wrong = [
        await (await proven(site)).press("change_address", "1001", **home | {"line1": street})
        for street in (home["line1"], "99 Other Way")
    ]
    assert (right.text, right.card("confirm")["lines"][1:]) == (
        wrong.text,
        wrong.card("confirm")["lines"][1:],
    )


@pytest.mark.parametrize(
    "edit", [None, {"line1": "18 ALDER LN", "postcode": "60615"}, {"line1": "9 Birch Street"}]
)
async def test_what_an_operator_starts_shows_a_guest_nothing_that_is_masked(site, lead, edit):
    home, chat = (await site.demo.shop.order("1001")).address, await proven(site)
    await site.edit_order("1001", address=home.model_copy(update={"name": "Wilhelmina"}))
    if edit:
        address = home.model_dump() | {"name": "Wilhelmina"} | edit
        await site.waybill.actions.start(
            chat.id, "change_address", {"order_id": "1001", "address": address}, "lead"
        )
    else:
        await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS))
        await lead.decide("afresh")
    await site.wait()
    await lead.decide("continue")
    await site.wait()
    done = await chat.last()
    assert done.receipt == ("done", "done")
    await site.waybill.actions.roll_back(await site.action(done), "lead")
    await site.wait()
    assert not re.search("alder|wilhelmina", str(await chat.history()), re.IGNORECASE)
