import asyncio

import pytest

from fallbacks.errors import BusinessError, RetryableError
from service.store.tables import Action, Ticket
from tests.service.actions.conftest import NEW_ADDRESS
from tests.site import eventually
from tests.vendors import HANG, Vendor, call, lie

ONCE = {"status": "cancelled", "refunded": 59, "write_calls": 1}


async def test_double_clicks_two_tabs_and_two_conversations_cancel_once(site):
    one, two = await site.chat(), await site.chat()
    cards = await asyncio.gather(one.press("cancel_order", "1001"), two.press("cancel_order", "#1001"))
    await asyncio.gather(
        *(chat.confirm(card) for chat, card in zip((one, two), cards, strict=True) for _ in range(3))
    )
    await site.wait(seconds=5)
    assert await site.order("1001") == ONCE
    assert [(await chat.last()).receipt for chat in (one, two)] == [("done", "done")] * 2


async def test_a_refund_whose_reply_is_lost_pays_once_however_often_it_is_asked_for(launch, delegating):
    again = call("request_refund", order_id="#1003", amount=20.00, reason="once more")
    site = await launch(
        primary=Vendor(call("request_refund", order_id="1003", amount=20, reason="scuffed"), again),
        tool_timeout=1,
    )
    chat = await site.chat()
    proposal = await chat.say("refund 20 on the boots")
    await site.faults(shop="lose_reply")
    replies = [
        await chat.confirm(proposal),
        await chat.say("do it again"),
        await site.ask("refund 20 on the boots"),
    ]
    assert {(reply.action_id, reply.receipt) for reply in replies} == {(proposal.action_id, ("done", "done"))}
    assert await site.order("1003") == {"status": "delivered", "refunded": 20, "write_calls": 1}


async def test_refunds_never_add_up_to_more_than_was_paid(site):
    chat = await site.chat()
    cards = [
        await chat.press("request_refund", "1003", amount=amount, reason="x") for amount in ("100", "90")
    ]
    for card in cards:
        await chat.confirm(card)
    await asyncio.gather(*[site.waybill.actions.approve(await site.action(card), "lead") for card in cards])
    await site.wait(seconds=5)
    assert sorted(action.state for action in await site.rows(Action)) == ["done", "rejected"]
    assert (await site.order("1003"))["write_calls"] == 1


@pytest.mark.parametrize(
    ("intent", "values", "sent"), [("cancel_order", {}, 1), ("change_address", NEW_ADDRESS, 3)]
)
async def test_only_an_idempotent_write_is_sent_again(site, monkeypatch, intent, values, sent):
    async def fail(write):
        raise RetryableError("tool", "server_error")

    monkeypatch.setattr(site.demo.shop, "apply", fail)
    chat = await site.chat()
    assert (await chat.confirm(await chat.press(intent, "1001", **values))).receipt == ("failed", "failed")
    assert (await site.order("1001"))["write_calls"] == sent


async def test_failed_is_said_only_once_a_late_write_can_no_longer_land(site, monkeypatch):
    real = site.demo.shop.apply

    async def fail(write):
        raise RetryableError("tool", "connection")

    monkeypatch.setattr(site.demo.shop, "apply", fail)
    chat = await site.chat()
    receipt = await chat.confirm(await chat.press("cancel_order", "1001"))
    with pytest.raises(BusinessError):
        await real((await site.action(receipt)).write)


async def test_not_there_yet_is_unknown_holds_the_order_and_is_settled_later(site, monkeypatch):
    real, in_flight = site.demo.shop.apply, []

    async def slow(write):
        in_flight.append(write)
        raise RetryableError("tool", "connection")

    async def not_there_yet(write):
        return "unknown"

    chat = await site.chat()
    with monkeypatch.context() as remote:
        remote.setattr(site.demo.shop, "apply", slow)
        remote.setattr(site.demo.shop, "outcome", not_there_yet)
        receipt = await chat.confirm(await chat.press("cancel_order", "1001"))
        assert (receipt.receipt, "has not told me whether" in receipt.text) == (("pending", "unknown"), True)
        assert [(ticket.kind, ticket.closed_at) for ticket in await site.rows(Ticket)] == [
            ("unknown_outcome", None)
        ]
        assert (await chat.press("cancel_order", "1001")).receipt == ("pending", "unknown")
        assert (
            "has to finish first"
            in (await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS))).text
        )
        await site.wait(hours=1)
    await real(*in_flight)
    await site.wait(minutes=6)
    assert ((await site.action(receipt)).state, await site.order("1001")) == ("done", ONCE)
    assert {each.kind: bool(each.closed_at) for each in await site.rows(Ticket)}["unknown_outcome"]
    assert "Order 1001 is cancelled" in str(await chat.history())


async def test_the_deadline_never_cancels_a_write_and_the_receipt_follows_as_an_event(launch, monkeypatch):
    site = await launch(deadline=2, tool_timeout=30)
    real, go = site.demo.shop.apply, asyncio.Event()

    async def slow(write):
        await go.wait()
        return await real(write)

    monkeypatch.setattr(site.demo.shop, "apply", slow)
    chat = await site.chat()
    proposal = await chat.press("cancel_order", "1001")
    assert (await chat.confirm(proposal)).receipt == ("pending", "waiting")
    go.set()

    async def announced():
        await site.wait()
        return (await chat.last()).receipt == ("done", "done")

    await eventually(announced)
    await site.wait(minutes=5)
    assert (str(await chat.history()).count("Order 1001 is cancelled"), await site.order("1001")) == (1, ONCE)


@pytest.mark.parametrize(
    ("dies_in", "takes_effect", "ends"),
    [("order", False, "done"), ("apply", False, "failed"), ("apply", True, "done")],
)
async def test_after_a_restart_a_write_that_may_have_been_sent_is_only_looked_up(
    site, dies_in, takes_effect, ends
):
    chat = await site.chat()
    proposal = await chat.press("cancel_order", "1001")
    real, reached = getattr(site.demo.shop, dies_in), asyncio.Event()

    async def die(argument):
        if takes_effect:
            await real(argument)
        reached.set()
        await asyncio.Event().wait()

    setattr(site.demo.shop, dies_in, die)
    confirming = asyncio.create_task(chat.post(f"actions/{proposal.action_id}/confirm"))
    await reached.wait()
    confirming.cancel()
    await site.restart()

    async def settled():
        await site.wait(seconds=30)
        return any(card.get("state") == ends for card in (await chat.history())[-1].get("cards", []))

    await eventually(settled)
    order = await site.order("1001")
    assert ((await chat.last()).receipt, order["refunded"]) == ((ends, ends), 59 if ends == "done" else 0)
    assert order["write_calls"] == (dies_in == "order")


async def test_with_the_shop_down_a_confirmed_change_waits_and_resumes_by_itself(site):
    chat = await site.chat()
    proposal = await chat.press("cancel_order", "1001")
    await site.faults(shop="error")
    assert (await chat.confirm(proposal)).receipt == ("pending", "waiting")
    await site.faults(shop="none")
    await site.wait(seconds=5)
    assert ((await chat.last()).receipt, await site.order("1001")) == (("done", "done"), ONCE)


async def test_the_incident_a_carrier_times_out_and_the_model_says_please_wait(launch, clock):
    """It ends with the order, the last known tracking and its age, and nothing written."""
    model = Vendor("订单 1002 正在运输中。", lie("请稍等，我正在为您查询。"))
    site = await launch(primary=model, backup=Vendor(HANG), tool_timeout=1)
    await site.ask("帮我查一下上个月的订单物流")
    clock.advance(hours=3)
    await site.faults(carrier="hang")
    reply = await site.ask("帮我查一下上个月的订单物流")
    assert (reply.level, reply.orders, reply.card("tracking")["stale"]) == ("self_service", ["1002"], True)
    assert "3小时前" in reply.text and "稍等" not in reply.text
    await site.wait(days=2)
    assert (await site.rows(Action), (await site.order("1002"))["write_calls"]) == ([], 0)


async def test_the_same_change_spelt_differently_is_reported_as_old_news(site):
    chat = await site.chat()
    first = await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS))
    again = await chat.press(
        "change_address", "1001", **NEW_ADDRESS | {"line1": " 9  BIRCH street", "line2": ""}
    )
    assert (again.action_id, "already made on Mar 18, 2026" in again.text) == (first.action_id, True)


async def test_a_write_that_landed_and_was_refused_when_resent_is_not_called_failed(site, monkeypatch):
    real, errors = site.demo.shop.apply, [RetryableError("tool", "connection"), BusinessError("no")]

    async def apply(write):
        await real(write)
        raise errors.pop(0)

    monkeypatch.setattr(site.demo.shop, "apply", apply)
    chat = await site.chat()
    assert (await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS))).receipt == (
        "done",
        "done",
    )


async def test_a_change_that_waits_for_minutes_reaches_a_person_until_it_is_made(site):
    chat = await site.chat()
    proposal = await chat.press("cancel_order", "1001")
    await site.switch("writes", "", "off")
    await chat.confirm(proposal)
    await site.wait(minutes=6)
    assert [(ticket.kind, ticket.urgent, ticket.closed_at) for ticket in await site.rows(Ticket)] == [
        ("waiting", True, None)
    ]
    await site.switch("writes", "", None)
    await site.wait(seconds=5)
    assert (await site.order("1001"), bool((await site.rows(Ticket))[0].closed_at)) == (ONCE, True)
