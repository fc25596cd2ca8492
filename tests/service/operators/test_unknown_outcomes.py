"""An operator says how an unknown outcome ended."""

import re

import pytest

from fallbacks.errors import RetryableError
from service.store.tables import Rollback, Ticket
from tests.console import paused_refund
from tests.service.actions.conftest import NEW_ADDRESS
from tools.writes import Applied


async def open_kinds(site):
    return [ticket.kind for ticket in await site.rows(Ticket) if not ticket.closed_at]


@pytest.fixture
def silent_shop(site, monkeypatch):
    """From now on the shop answers no write and no look-up. `lands` says whether its writes take effect."""

    def silence(*, lands):
        real = site.demo.shop.apply

        async def apply(write):
            if lands:
                await real(write)
            raise RetryableError("tool", "connection")

        async def outcome(write):
            return "unknown"

        monkeypatch.setattr(site.demo.shop, "apply", apply)
        monkeypatch.setattr(site.demo.shop, "outcome", outcome)

    return silence


@pytest.mark.parametrize("shop_shows_it", [True, False])
async def test_it_went_through_gives_a_receipt_and_counts(site, lead, silent_shop, shop_shows_it):
    chat = await paused_refund(site, "25")
    silent_shop(lands=shop_shows_it)
    page = await lead.decide("continue")
    assert re.findall(r'name="choice" value="(\w+)"', page) == [
        "went_through",
        "did_not_go_through",
        "handled",
    ]

    await site.wait(seconds=5)  # a look-up that finds nothing leaves the open page good
    await lead.decide("went_through")
    await site.wait()
    assert (await chat.last()).text.startswith("$25.00 has been refunded")
    assert await open_kinds(site) == []
    assert "already made" in (await chat.press("request_refund", "1003", amount="25")).text
    assert "which is 104.00 USD" in (await chat.press("request_refund", "1003", amount="105")).text
    assert "$25.00 for order 1003 was refunded" in (await chat.press("refund_status", "1003")).text


async def test_it_did_not_go_through_is_told_as_failed_and_may_be_asked_for_again(site, lead, silent_shop):
    chat = await paused_refund(site, "25")
    silent_shop(lands=False)
    await lead.decide("continue")
    await lead.decide("did_not_go_through")
    await site.wait()
    assert ((await chat.last()).receipt, await open_kinds(site)) == (("failed", "failed"), [])
    assert (await chat.press("request_refund", "1003", amount="25")).all("confirm")


async def test_it_did_not_is_refused_once_the_shop_says_that_it_did(site, lead):
    await paused_refund(site, "25")
    await site.faults(shop="drop_after_write")
    await lead.decide("continue")
    await site.faults(shop="none")
    assert "The shop now says that this change went through" in await lead.decide("did_not_go_through")
    assert await open_kinds(site) == ["unknown_outcome"]


@pytest.mark.parametrize(
    ("choice", "told", "outcome", "still_open"),
    [
        ("went_through", "rolled_back", "undone", []),
        ("did_not_go_through", "done", "failed", ["failed_rollback"]),
        ("handled", "handled", "handled", []),
    ],
)
async def test_an_undo_is_settled_the_same_way(site, lead, silent_shop, choice, told, outcome, still_open):
    chat = await site.chat()
    receipt = await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS))
    silent_shop(lands=choice == "went_through")
    await site.waybill.rollbacks.start([receipt.action_id], "lead")
    await lead.decide(choice)
    await site.wait(seconds=2)
    (rollback,) = await site.rows(Rollback)
    assert ((await chat.last()).receipt[1], rollback.steps[0].outcome) == (told, outcome)
    assert await open_kinds(site) == still_open


async def test_a_refund_that_the_shop_accepted_and_does_not_show_can_be_counted(site, lead, monkeypatch):
    async def accepts(write):
        return Applied(records=[write.record], stored={})

    chat = await paused_refund(site, "25")
    monkeypatch.setattr(site.demo.shop, "apply", accepts)
    await lead.decide("continue")
    assert await open_kinds(site) == ["mismatch"]
    await lead.decide("went_through")
    assert (
        "already made" in (await chat.press("request_refund", "1003", amount="25")).text,
        await open_kinds(site),
    ) == (True, [])


async def test_a_change_that_cannot_be_read_back_is_not_called_unanswered(site, monkeypatch):
    real = site.demo.shop.apply

    async def and_then_goes_down(write):
        site.demo.faults.shop = "error"
        return await real(write)

    monkeypatch.setattr(site.demo.shop, "apply", and_then_goes_down)
    chat = await site.chat()
    receipt = await chat.confirm(await chat.press("cancel_order", "1001"))
    assert (receipt.receipt[1], "accepted this change, but I could not check" in receipt.text) == (
        "unknown",
        True,
    )


async def test_a_wrong_it_did_not_is_put_right_when_the_shop_is_back(site, lead):
    chat = await paused_refund(site, "25")
    await site.faults(shop="drop_after_write")
    await lead.decide("continue")
    await lead.decide("did_not_go_through")
    await site.wait(seconds=5)
    assert (await chat.last()).receipt == ("failed", "failed")

    await site.faults(shop="none")
    await site.wait(seconds=5)
    assert (await chat.last()).text.startswith("$25.00 has been refunded")
    assert "already made" in (await chat.press("request_refund", "1003", amount="25")).text


async def test_asking_again_while_the_shop_is_down_gets_the_same_receipt_and_no_second_ticket(site, lead):
    chat = await paused_refund(site, "25")
    await chat.press("list_orders")
    await site.faults(shop="drop_after_write")
    await lead.decide("continue")
    assert (await chat.press("request_refund", "1003", amount="25")).receipt == ("pending", "unknown")
    assert await open_kinds(site) == ["unknown_outcome"]
