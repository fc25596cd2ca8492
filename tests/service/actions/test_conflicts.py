"""Two requests that cannot both stand."""

import pytest

from fallbacks.errors import BusinessError
from service.store.tables import Ticket
from tests.service.actions.conftest import NEW_ADDRESS

RETURN = {"item_id": "boots-1"}
EXCHANGE = {"item_id": "boots-1", "new_item_id": "boots-2"}


async def states(site, *replies):
    return [(await site.action(reply)).state for reply in replies]


async def test_a_change_that_conflicts_with_a_waiting_one_says_so_and_replaces_it(site):
    chat = await site.chat()
    returning = await chat.confirm(await chat.press("return_or_exchange", "1003", **RETURN))
    exchange = await chat.press("return_or_exchange", "1003", **EXCHANGE)
    assert "this one replaces it" in exchange.text
    assert {"label": "Replaces", "value": "Return items from order 1003"} in exchange.card("confirm")["lines"]
    assert await states(site, returning) == ["paused"]

    await chat.confirm(exchange)
    await site.wait()
    assert await states(site, returning, exchange) == ["replaced", "done"]
    assert "Your newer one has replaced it" in (await chat.last()).text
    assert [ticket.kind for ticket in await site.rows(Ticket) if not ticket.closed_at] == ["return"]


async def test_declining_the_new_one_keeps_the_old(site):
    chat = await site.chat()
    returning = await chat.confirm(await chat.press("return_or_exchange", "1003", **RETURN))
    await chat.confirm(await chat.press("return_or_exchange", "1003", **EXCHANGE), "decline")
    assert await states(site, returning) == ["paused"]


async def test_a_conflict_that_the_card_did_not_show_is_asked_about_first(site):
    chat = await site.chat()
    returning, exchange = [
        await chat.press("return_or_exchange", "1003", **each) for each in (RETURN, EXCHANGE)
    ]
    await chat.confirm(returning)
    asked_again = await chat.confirm(exchange)
    assert ("replaces it" in asked_again.text, await states(site, returning, exchange)) == (
        True,
        ["paused", "proposed"],
    )
    await chat.say("yes")
    assert await states(site, returning, exchange) == ["replaced", "done"]


async def test_the_later_of_two_held_addresses_is_the_one_that_is_made(site):
    await site.switch("writes", "", "off")
    for street in ("1 First Street", "2 Second Street"):
        chat = await site.chat()
        await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS | {"line1": street}))
    await site.switch("writes", "", None)
    await site.wait(seconds=5)
    assert (await site.demo.shop.order("1001")).address.line1 == "2 Second Street"
    assert (await site.order("1001"))["write_calls"] == 1


async def test_changes_to_different_things_both_stand(site):
    chat = await site.chat()
    refund = await chat.confirm(await chat.press("request_refund", "1001", amount="5"))
    address = await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS))
    assert await states(site, refund, address) == ["paused", "done"]


async def test_an_operators_own_change_does_not_push_the_customers_aside(site):
    chat = await site.chat()
    returning = await chat.confirm(await chat.press("return_or_exchange", "1003", **RETURN))
    with pytest.raises(BusinessError, match="conflict"):
        await site.waybill.actions.start(
            chat.id, "exchange_items", {"order_id": "1003", "swaps": [EXCHANGE]}, "lead"
        )
    assert (await states(site, returning), len(await site.rows(Ticket))) == (["paused"], 1)


async def test_a_yes_that_is_replayed_after_a_crash_replaces_nothing_unseen(site):
    chat, waybill = await site.chat(), site.waybill
    returning, exchange = [
        await chat.press("return_or_exchange", "1003", **each) for each in (RETURN, EXCHANGE)
    ]
    await chat.confirm(returning)
    for _ in range(2):  # neither time is the reply, with the new card, stored
        await waybill.actions.confirm(exchange.action_id, chat.id, waybill.runner.deadline())
    assert await states(site, returning, exchange) == ["paused", "proposed"]
