"""A change that the customer has not agreed to is never made in their name."""

import pytest

from service.store.tables import Action, Ticket
from tests.console import paused_refund
from tests.service.actions.conftest import NEW_ADDRESS


@pytest.fixture(params=["declined", "ignored"])
async def not_accepted(request, site, sign_in):
    """A request for $43 that an operator edited to $5."""
    chat = await paused_refund(site, "43")
    await (await sign_in(site)).decide("edit", amount="5", reason="scuffed")
    await site.wait()
    if request.param == "declined":
        assert "back with our team" in (await chat.confirm(await chat.last(), "decline")).text
    else:
        await site.wait(hours=25)
    return chat, await sign_in(site)


async def test_proposing_afresh_asks_the_customer_again(site, not_accepted):
    chat, lead = not_accepted
    await lead.decide("afresh")
    await site.wait()
    assert "paused" not in [action.state for action in await site.rows(Action)]
    assert (await site.order("1003"))["write_calls"] == 0
    assert (await chat.confirm(await chat.last())).text.startswith("$5.00 has been refunded")


async def test_the_original_can_be_approved_even_after_a_second_no(site, not_accepted):
    chat, lead = not_accepted
    await lead.decide("afresh")
    await site.wait()
    await chat.confirm(await chat.last(), "decline")
    assert "$43.00" in await lead.get(f"/items/{(await lead.ticket()).reference}")
    await lead.decide("original")
    await site.wait()
    assert (await chat.last()).text.startswith("$43.00 has been refunded")
    assert await site.order("1003") == {"status": "delivered", "refunded": 43, "write_calls": 1}


async def test_the_original_pauses_again_for_what_is_new_since(site, not_accepted):
    _, lead = not_accepted
    ticket = await lead.ticket()
    await paused_refund(site, "10")
    await lead.decide("continue")
    assert "further_refund" in await lead.decide("original", ticket)
    assert (await site.order("1003"))["refunded"] == 10


async def test_a_declined_address_is_not_applied_either(site, lead, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/rules.yaml").write_text("rules: {always: {severity: soft, when: 'true'}}")
    chat = await site.chat()
    await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS))
    await lead.decide(
        "edit",
        **{f"address.{name}": value for name, value in (NEW_ADDRESS | {"line1": "1 Other Road"}).items()},
    )
    await site.wait()
    await chat.confirm(await chat.last(), "decline")
    await lead.decide("afresh")
    await site.wait()
    assert ((await chat.last()).card("confirm")["title"], (await site.order("1001"))["write_calls"]) == (
        "Change the address of order 1001",
        0,
    )


async def test_an_abandoned_request_whose_money_has_changed_needs_a_new_yes(site, sign_in):
    chat = await site.chat()
    await site.switch("writes", "", "off")
    await chat.confirm(await chat.press("cancel_order", "1001"))
    await site.wait(hours=24)
    (paid,) = (await site.demo.shop.order("1001")).payments
    refund = paid.model_copy(
        update={"kind": "refund", "amount": paid.amount.model_copy(update={"minor": 900})}
    )
    await site.edit_order("1001", payments=[paid, refund])
    await (await sign_in(site)).decide("afresh")
    assert sorted(action.state for action in await site.rows(Action)) == ["proposed", "replaced"]


async def test_an_edit_approves_no_verdict_about_the_order_that_was_not_on_the_screen(site, lead):
    await paused_refund(site, "5")
    await lead.decide("continue")
    chat = await paused_refund(site, "50")
    ticket = await lead.ticket()
    await paused_refund(site, "49")
    await lead.decide(
        "continue", next(each for each in await site.rows(Ticket) if not each.closed_at and each != ticket)
    )
    await lead.decide("edit", ticket, amount="45", reason="scuffed")
    await site.wait()
    assert (await chat.confirm(await chat.last())).receipt == ("pending", "paused")


async def test_an_abandoned_request_that_was_asked_for_again_and_paid_is_not_started_afresh(site, sign_in):
    await paused_refund(site, "20")
    await site.wait(hours=24)
    lead = await sign_in(site)
    abandoned = await lead.ticket()
    chat = await paused_refund(site, "20")
    await site.waybill.actions.approve(await site.action(await chat.last()), "lead")
    assert "already under way, or done" in await lead.decide("afresh", abandoned)
