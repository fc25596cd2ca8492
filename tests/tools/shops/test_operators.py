"""What an operator settles or undoes in the console, on a remote shop."""

import pytest

from service.store.tables import Action, Rollback, Ticket
from tests.console import paused_refund
from tests.tools.shops.samples import HOME, TYPED, order


@pytest.fixture
async def site(launch, remote):
    return await launch(demo=False, **remote.settings)


async def open_kinds(site):
    return [ticket.kind for ticket in await site.rows(Ticket) if not ticket.closed_at]


@pytest.fixture
async def unknown_refund(site, lead, remote, monkeypatch):
    """The chat about a refund that the shop paid. Its answer was lost, and the shop has been down since."""
    fake, answer = remote.fake, remote.fake.answer

    def answer_and_go_down(request):
        if fake.is_write(request):
            fake.read_fault = "error"
        return answer(request)

    monkeypatch.setattr(fake, "answer", answer_and_go_down)
    fake.write_fault = "lose_reply"
    chat = await paused_refund(site, "20", "1002", customer="7")
    await lead.decide("continue")
    await site.wait()
    assert (await chat.last()).receipt == ("pending", "unknown")
    assert await open_kinds(site) == ["unknown_outcome"]
    return chat


async def test_it_went_through_gives_the_receipt_and_pays_no_more(site, lead, remote, unknown_refund):
    await lead.decide("went_through")
    await site.wait()
    receipt = await unknown_refund.last()
    assert (receipt.receipt, await open_kinds(site)) == (("done", "done"), [])
    assert receipt.text.startswith("$20.00 has been refunded")

    remote.fake.read_fault = remote.fake.write_fault = None
    await site.wait(minutes=10)
    again = await unknown_refund.press("request_refund", "1002", amount="20")
    assert (again.action_id, again.receipt) == (receipt.action_id, ("done", "done"))
    assert (remote.fake.paid_back("1002"), len(remote.fake.writes)) == (20, 1)


async def test_it_did_not_go_through_is_refused_if_the_shop_has_it(site, lead, remote, unknown_refund):
    remote.fake.read_fault = remote.fake.write_fault = None
    await site.waybill.sources.shop_dependency.breaker.close()  # as its probes would
    await lead.decide("did_not_go_through")
    (refund,) = await site.rows(Action)
    assert (refund.state, await open_kinds(site)) == ("unknown", ["unknown_outcome"])

    await lead.decide("went_through")
    await site.wait()
    assert (await unknown_refund.last()).text.startswith("$20.00 has been refunded")
    assert (remote.fake.paid_back("1002"), len(remote.fake.writes), await open_kinds(site)) == (20, 1, [])


@pytest.fixture
async def moved(site, remote):
    """The chat in which order 1001 got a new address."""
    chat = await site.chat("7")
    await chat.confirm(await chat.press("change_address", "1001", **TYPED))
    assert (await remote.shop.order("1001")).address.line1 == TYPED["line1"]
    return chat


async def roll_back(site, lead, chat):
    """The outcome of undoing the chat's latest change, and the rollback's closing check."""
    await lead.post("/rollbacks/start", undo=(await chat.last()).action_id)
    await site.wait()
    (rollback,) = await site.rows(Rollback)
    return [step.outcome for step in rollback.steps], rollback.consistent


async def test_a_rollback_restores_the_address_and_tells_the_customer(site, lead, remote, moved):
    assert await roll_back(site, lead, moved) == (["undone"], True)
    assert ((await remote.shop.order("1001")).address, len(remote.fake.writes)) == (HOME, 2)
    assert ((await moved.last()).receipt, await open_kinds(site)) == (("rejected", "rolled_back"), [])


async def test_a_rollback_leaves_an_address_that_was_edited_in_the_shop_since(site, lead, remote, moved):
    edited = (await remote.shop.order("1001")).address.model_copy(update={"line1": "11 Birch Street"})
    await remote.load([order("1001", address=edited)])
    assert await roll_back(site, lead, moved) == (["failed"], False)
    assert ((await remote.shop.order("1001")).address, len(remote.fake.writes)) == (edited, 1)
    assert ((await moved.last()).receipt, await open_kinds(site)) == (("done", "done"), ["failed_rollback"])
