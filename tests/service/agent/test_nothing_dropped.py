"""Every request is answered, proposed, asked about or given to a person, and nothing is a dead end."""

import asyncio

import pytest

from service.store.tables import Action, Conversation, Ticket
from tests.service.actions.conftest import NEW_ADDRESS
from tests.site import eventually
from tests.vendors import Fail, Say, Vendor, call

CANCEL = call("cancel_order", order_id="1001", reason="changed my mind")
REFUND_FIRST = call("request_refund", order_id="1003", amount=20, reason="scuffed", more_to_do=True)
MOVE = call("change_account_address", address=NEW_ADDRESS)
TWO_THINGS = "Please cancel 1001. Also, how long do refunds take?"


def kinds(reply):
    return [card["type"] for card in reply.cards if card["type"] != "article"]


@pytest.mark.parametrize(
    ("customer", "text", "tracked", "cancelled"),
    [
        ("c1", "cancel 1001 and where is 1002", "1002", "1001"),
        ("c3", "3001到哪了，顺便把3003取消", "3001", "3003"),
    ],
)
async def test_two_requests_get_a_card_and_the_tracking(site, customer, text, tracked, cancelled):
    reply = await site.ask(text, customer)
    assert (reply.card("tracking")["order_id"], reply.cards[-1]["order_id"]) == (tracked, cancelled)


async def test_messages_that_are_answered_together_each_get_their_answer(launch):
    site = await launch(primary=Vendor(Say("Hello!", wait=(go := asyncio.Event())), Fail(401)))
    chat, sending = await site.chat(), []

    async def stored():
        return len(await chat.history()) == len(sending)

    for text in ("hi", "where is 1002", "cancel 1001", "also what is your return policy"):
        sending.append(asyncio.create_task(chat.say(text)))
        await eventually(stored)
    go.set()
    reply = (await asyncio.gather(*sending))[-1]
    assert (kinds(reply), "within 30 days of delivery" in reply.text) == (
        ["order", "tracking", "choices", "confirm"],
        True,
    )


@pytest.mark.parametrize("answer", ["yes", "no"])
async def test_a_second_change_waits_for_the_answer_to_the_first(site, answer):
    chat = await site.chat()
    first = await chat.say("cancel 1001 and return the boots")
    assert (first.card("confirm")["order_id"], "1003" in first.text) == ("1001", True)
    assert (await chat.say(answer)).card("confirm")["order_id"] == "1003"


async def test_a_part_that_is_not_understood_is_named(site):
    reply = await site.ask("cancel 1001 and do you sponsor climbers?")
    assert ("do you sponsor climbers" in reply.text, kinds(reply)) == (True, ["choices", "confirm"])


async def test_a_models_text_beside_a_write_is_kept(launch):
    model = Vendor(Say("Refunds go to the original payment method.", CANCEL.calls))
    reply = await (await launch(primary=model)).ask(TWO_THINGS)
    assert reply.text.startswith("Refunds go to the original payment method.\n\nPlease check this")
    assert (kinds(reply), len(model.requests)) == (["confirm"], 1)


@pytest.mark.parametrize("then", ["Refunds go to the original payment method.", Fail(401)])
async def test_a_question_that_a_model_passed_over_for_a_write_is_still_answered(launch, then):
    reply = await (await launch(primary=Vendor(CANCEL, then))).ask(TWO_THINGS)
    assert ("go to the original payment method" in reply.text, kinds(reply)[-1]) == (True, "confirm")


async def test_proposals_do_not_count_as_steps(launch):
    reads = Say(calls=[("search_help", {"query": f"question {number}"}) for number in range(6)])
    exchange = (
        "exchange_items",
        {"order_id": "1003", "swaps": [{"item_id": "boots-1", "new_item_id": "boots-2"}]},
    )
    site = await launch(primary=Vendor(reads, Say(calls=[exchange, *CANCEL.calls])))
    assert [card["tool"] for card in (await site.ask("two things")).all("confirm")] == [
        "exchange_items",
        "cancel_order",
    ]


async def test_the_customer_is_told_of_calls_past_the_cap(launch):
    many = Say(calls=[("search_help", {"query": f"question {number}"}) for number in range(9)])
    reply = await (await launch(primary=Vendor(many, "That is what I found."))).ask("many things")
    assert ("could not get through all" in reply.text, reply.buttons[-1]["intent"]) == (True, "human")


async def test_the_rest_of_a_request_is_taken_up_after_an_approval_once(launch):
    site = await launch(primary=(model := Vendor(REFUND_FIRST, MOVE)))
    chat = await site.chat()
    paused = await chat.confirm(await chat.say("sort out the boots, and after that my account"))
    await site.wait(minutes=1)
    assert (kinds(paused), len(model.requests)) == (["receipt"], 1)

    await site.waybill.actions.approve(await site.action(paused), "lead")
    await site.restart()
    for _ in range(3):
        await site.wait(minutes=1)
    assert ((await chat.last()).card("confirm")["tool"], len(model.requests)) == ("change_account_address", 2)
    assert (await chat.say("yes")).receipt == ("done", "done")


async def test_if_no_model_is_left_to_take_it_up_a_person_gets_it(launch):
    site = await launch(
        primary=Vendor(
            call("change_address", order_id="1001", address=NEW_ADDRESS, more_to_do=True), Fail(401)
        )
    )
    chat = await site.chat()
    reply = await chat.confirm(await chat.say("sort out 1001, and then the gift note"))
    (ticket,) = await site.rows(Ticket)
    assert (kinds(reply), "gift note" in ticket.reason) == (["receipt", "handoff"], True)


async def test_second_thoughts_do_not_keep_a_model_from_the_rest_of_the_message(launch):
    site = await launch(primary=Vendor("Order 1002 is on its way."))
    chat = await site.chat()
    await chat.confirm(await chat.press("request_refund", "1003", amount="20"))
    reply = await chat.say("I don't need a refund, just tell me where order 1002 is")
    assert (reply.level, reply.orders, reply.receipt) == ("primary", ["1002"], ("pending", "paused"))
    assert "on its way" in reply.text and "withdraw" in reply.text


@pytest.mark.parametrize("model", [None, "I can't see orders just now."])
async def test_a_question_from_an_outage_keeps_its_ticket_until_it_is_answered(launch, model):
    site = await launch(primary=model and Vendor(model))
    chat = await site.chat()
    await site.faults(shop="error", carrier="error")
    reply = await chat.say("where is 1002, and what is your return policy?")
    assert model or "within 30 days of delivery" in reply.text

    await site.faults(shop="none")
    await site.wait(minutes=1)
    (ticket,) = await site.rows(Ticket)
    assert (ticket.closed_at, len(await chat.history())) == (None, 2)
    await site.faults(carrier="none")
    await site.wait(minutes=6)
    assert (await chat.last()).card("tracking")["situation"] == "in_transit"


async def test_every_question_from_an_outage_is_answered_though_a_summary_has_replaced_it(site):
    chat = await site.chat()
    await site.faults(shop="error")
    for order_id in ("1001", "1002", "1003", "1004"):
        await chat.say(f"where is {order_id}")
    await site.waybill.database.write(
        lambda session: setattr(session.get_one(Conversation, chat.id), "summary_through", 8)
    )
    await site.faults(shop="none")
    await site.wait(minutes=6)
    late = (await chat.history())[8:]
    assert [each["cards"][0]["order_id"] for each in late] == ["1001", "1002", "1003", "1004"]


async def test_two_outages_are_one_notice_with_a_next_step(site, clock):
    await site.ask("where is 1002")
    await site.faults(shop="error", carrier="error")
    clock.advance(hours=2)
    reply = await site.ask("where is 1002")
    assert (reply.text.count("can't reach"), "2 hours ago" in reply.text) == (1, True)
    assert reply.buttons[-1]["intent"] == "human"


@pytest.mark.parametrize(
    ("status", "text", "why", "next_steps"),
    [
        ("return_requested", "return 1003", "already has a return under way", ["human"]),
        ("delivered", "cancel 1003", "already been delivered", ["return_or_exchange", "human"]),
        ("paid", "return 1003", "has not shipped yet", ["cancel_order", "human"]),
        ("cancelled", "change the address of 1003", "already cancelled", ["human"]),
    ],
)
async def test_a_refusal_says_why_and_offers_a_next_step(site, status, text, why, next_steps):
    await site.edit_order("1003", status=status)
    reply = await site.ask(text)
    assert (why in reply.text, [button["intent"] for button in reply.buttons]) == (True, next_steps)
    assert not any(action.state == "proposed" for action in await site.rows(Action))


async def test_a_waiting_request_that_meets_an_outage_gets_a_ticket_beside_the_receipt(site):
    chat = await site.chat()
    await chat.say("cancel 1001 and return the boots")
    await site.switch("tool", "get_order", "off")
    reply = await chat.say("yes")
    (ticket,) = await site.rows(Ticket)
    assert (kinds(reply), ticket.reason) == (["receipt", "handoff"], "return the boots")


async def test_a_question_is_answered_after_a_model_has_tried_a_change_in_vain_and_failed(launch):
    site = await launch(primary=Vendor(call("cancel_order", order_id="1002", reason="x"), Fail(401)))
    assert (await site.ask("where is order 1002?")).card("tracking")["tracking_number"] == "WB1002003004"
