"""Exactly one reply, whatever goes wrong around the turn."""

import asyncio

import pytest

from fallbacks.errors import RetryableError
from service.agent.runner import TurnRunner
from service.agent.understanding.classifier import Classifier
from service.store import leases
from service.store.tables import Ticket
from tests.console import paused_refund
from tests.site import bugs, eventually


@pytest.mark.parametrize("methods", [["read"], ["read", "language_of"]])
async def test_a_bug_in_reading_a_message_gives_the_canned_reply_and_spares_the_next(
    site, monkeypatch, logs, methods
):
    chat = await site.chat()
    with monkeypatch.context() as broken:
        for method in methods:
            broken.setattr(Classifier, method, lambda *_: 1 / 0)
        reply = await chat.say("cancel order 1001")
    (ticket,) = await site.rows(Ticket)
    assert (reply.level, reply.card("handoff")["reference"], ticket.reason) == (
        "canned",
        ticket.reference,
        "cancel order 1001",
    )
    assert ((await chat.say("where is 1002")).orders, len(bugs(logs))) == (["1002"], len(methods))


@pytest.mark.parametrize("presses_again", [False, True])
async def test_a_receipt_comes_once_when_the_worker_dies_between_the_write_and_the_reply(
    site, monkeypatch, presses_again
):
    chat = await site.chat()
    card, written = await chat.press("cancel_order", "1001"), asyncio.Event()

    async def die(*_arguments):
        written.set()
        await asyncio.Event().wait()

    with monkeypatch.context() as dying:
        dying.setattr(TurnRunner, "_store", die)
        confirming = asyncio.create_task(chat.confirm(card))
        await written.wait()
        confirming.cancel()
        await site.restart()

    site.clock.advance(seconds=10)
    orphans, *other_timers = site.waybill.timers
    for timer in other_timers:  # timers run in no order, and the receipt's may well be first
        await timer()
    if presses_again:
        assert (await chat.confirm(card)).receipt == ("done", "done")
    await orphans()
    await site.waybill.background.close(grace=10)
    await site.wait(seconds=10)
    assert str(await chat.history()).count("Order 1001 is cancelled") == 1


async def test_a_message_that_no_turn_can_answer_holds_back_a_receipt_only_for_a_while(
    site, monkeypatch, logs
):
    chat = await paused_refund(site)
    card = await chat.last()
    monkeypatch.setattr(TurnRunner, "_store", lambda *_: 1 / 0)
    assert (await chat.say("hello")).level == "canned"
    await site.waybill.actions.approve(await site.action(card), "lead")
    site.clock.advance(minutes=6)
    for timer in site.waybill.timers[1:]:  # all but the one that would try that message again
        await timer()
    assert ((await chat.last()).receipt, bugs(logs)) == (("done", "done"), ["ZeroDivisionError"])


async def test_a_card_that_could_not_be_stored_comes_later_and_not_as_a_dead_button(site, monkeypatch):
    def down(*_arguments):
        raise RetryableError("tool", "database_down")

    chat = await site.chat()
    with monkeypatch.context() as outage:
        outage.setattr(leases, "answer", down)
        reply = await chat.press("cancel_order", "1001")
    assert (reply.level, reply.cards) == ("canned", [])

    async def answered():
        return (await chat.history())[-1].get("cards")

    await site.wait(seconds=10)
    await eventually(answered)
    assert (await chat.confirm(await chat.last())).receipt == ("done", "done")
