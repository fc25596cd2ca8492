"""What every shop must do, whatever is behind it."""

import socket
from datetime import timedelta

import httpx
import pytest

from fallbacks.errors import AgentError, BusinessError, NotSent
from tests.tools.shops.fake import FAULTS
from tests.tools.shops.samples import ANN, HOME, NOW, PARCEL, TENT, cancel, move, order, planned, refund, usd
from tools.http import send
from tools.records import Product
from tools.shops.remote import writing
from tools.viewer import Viewer
from tools.writes import shows


async def ids(shop, viewer, since=None, before=None, limit=11):
    return [each.id for each in await shop.orders(viewer, since, before, limit)]


async def ending(shop, write):
    """How a write that raises has ended."""
    with pytest.raises(AgentError) as raised:
        await shop.apply(write)
    return {BusinessError: "refused", NotSent: "not sent"}.get(type(raised.value), "unknown")


async def test_an_order_is_read_by_the_number_that_its_customer_knows(backend):
    found = await backend.shop.order("1001")
    assert (found.id, found.customer_id, found.email, found.status) == (
        "1001",
        "7",
        "ann@example.com",
        "paid",
    )
    assert (found.placed_at, found.address) == (NOW - timedelta(days=1), HOME)
    assert (found.total, found.refundable, found.refunded) == (usd(59), usd(59), usd(0))
    assert [(i.name, i.quantity, i.price) for i in found.items] == [("Salt & pepper mill", 2, usd("29.50"))]


@pytest.mark.parametrize("number", ["100", "9999", "5000", "1001/REFUNDS", '1" OR NAME:"1001', "订单"])
async def test_a_number_that_is_not_exactly_an_orders_finds_nothing(backend, number):
    assert await backend.shop.order(number) is None


async def test_shipped_is_not_delivered(backend):
    found = await backend.shop.order("1002")
    assert (found.status, found.delivered_at) == ("shipped", None)
    assert [each.model_copy(update={"item_ids": []}) for each in found.parcels] == [PARCEL]


async def test_an_unpaid_order_is_not_paid_and_has_nothing_to_refund(backend):
    found = await backend.shop.order("1003")
    assert (found.status, found.refundable) == ("unknown", usd(0))


async def test_orders_are_the_owners_alone_and_newest_first(backend):
    both = Viewer(customer_id="7", verified_email="ann@example.com")
    assert await ids(backend.shop, ANN) == ["1001", "1002", "1003"]
    assert await ids(backend.shop, both) == ["1001", "3001", "1002", "1003"]
    assert await ids(backend.shop, both, limit=2) == ["1001", "3001"]
    assert await ids(backend.shop, Viewer(verified_email="guest@example.com")) == ["3002"]


@pytest.mark.parametrize("viewer", [Viewer(), Viewer(customer_id="0"), Viewer(customer_id="7 OR name:1")])
async def test_nobody_owns_the_guests_orders(backend, viewer):
    assert await ids(backend.shop, viewer) == []
    assert not viewer.owns(await backend.shop.order("3001"))


async def test_a_period_includes_its_start_and_not_its_end(backend):
    assert await ids(backend.shop, ANN, NOW - timedelta(days=5), NOW - timedelta(days=1)) == ["1002"]


async def test_a_long_history_is_read_across_pages(backend):
    await backend.load([order(str(4000 + n), 10 + n / 10) for n in range(60)])
    assert (await ids(backend.shop, ANN, limit=55))[-2:] == ["4050", "4051"]


async def test_a_cancellation_refunds_exactly_what_it_planned_to(backend):
    shop = backend.shop
    write = await cancel(shop)
    assert (await shop.apply(write)).records == ["order:1001"]
    found = await shop.order("1001")
    assert (found.status, await shop.outcome(write)) == ("cancelled", "applied")
    assert found.refunded == sum((each.amount for each in write.transfers), usd(0))
    assert [item.quantity for item in found.items] == [2]


async def test_a_refund_sent_twice_pays_once_and_another_like_it_is_told_apart(backend):
    shop = backend.shop
    write, other = await refund(shop), await refund(shop)
    await shop.apply(write)
    await shop.apply(write)
    found = await shop.order("1002")
    assert (found.refunded, found.refundable) == (usd(20), usd(39))
    assert await shop.outcome(write) == "applied" != await shop.outcome(other)


async def test_a_write_that_took_effect_is_not_called_refused_when_it_comes_again(backend):
    write = await cancel(backend.shop)
    assert await backend.shop.apply(write) == await backend.shop.apply(write)


async def test_refunds_cannot_add_up_to_more_than_was_paid(backend):
    shop = backend.shop
    first, second = await refund(shop, 40), await refund(shop, 30)
    await shop.apply(first)
    with pytest.raises(BusinessError):
        await shop.apply(second)
    assert (await shop.order("1002")).refunded == usd(40)


async def test_an_address_reads_back_however_the_shop_spells_it(backend):
    write = await move(backend.shop)
    await backend.shop.apply(write)
    found = await backend.shop.order("1001")
    assert (found.address.name, found.address.line1) == ("Ann Lee", "9 Birch Street")
    assert shows(found, write.changes) and await backend.shop.outcome(write) == "applied"


@pytest.mark.parametrize("plan", [cancel, move])
async def test_a_write_is_refused_once_the_order_has_shipped(backend, plan):
    write = await plan(backend.shop)
    await backend.load([order("1001", status="shipped", parcels=[PARCEL])])
    with pytest.raises(BusinessError):
        await backend.shop.apply(write)


async def test_never_is_said_only_of_a_write_that_can_no_longer_land(backend):
    write = await refund(backend.shop)
    if (outcome := await backend.shop.outcome(write)) == "never":
        with pytest.raises(BusinessError):
            await backend.shop.apply(write)
    assert outcome != "applied"


async def test_an_address_has_its_recipients_phone_and_loses_the_old_company(backend):
    shop, at_work = backend.shop, HOME.model_copy(update={"company": "Salem Mills", "phone": "+15035550100"})
    await backend.load([order("1001", address=at_work)])
    await shop.apply(await move(shop, name="Bo Lee", phone="+16085550123"))
    found = (await shop.order("1001")).address
    assert (found.name, found.company, found.phone) == ("Bo Lee", "", "+16085550123")


async def test_two_like_units_are_two_returns_and_each_is_refunded_once(backend):
    shop = backend.shop
    for refunded in ("27.50", "55.00"):  # 29.50 each, less a fee of 2
        opening = await planned(shop, "return_items", "1002", item_ids=["11"])
        await shop.apply(opening)
        await shop.apply(opening)
        found = await shop.order("1002")
        assert (found.status, found.expected_back) == ("return_requested", {"11": 1})
        receiving = await planned(shop, "receive_return", "1002", return_id=opening.key)
        assert await shop.outcome(opening) == "applied"
        await shop.apply(receiving)
        await shop.apply(receiving)
        found = await shop.order("1002")
        assert (found.status, found.refunded, found.expected_back) == ("shipped", usd(refunded), {})
    assert (found.units, found.free_units) == ({"11": 2}, {})


async def test_products_and_what_a_write_created_have_the_right_shape(backend):
    assert all(isinstance(each, Product) for each in await backend.shop.search_products(["a", "mill"]))
    await backend.shop.apply(write := await planned(backend.shop, "return_items", "1002", item_ids=["11"]))
    assert all(isinstance(each, str) for each in (await backend.shop.created(write)).values())


async def test_two_returns_cannot_have_the_same_units(backend):
    both = [await planned(backend.shop, "return_items", "1002", item_ids=["11", "11"]) for _ in range(2)]
    await backend.shop.apply(both[0])
    with pytest.raises(BusinessError):
        await backend.shop.apply(both[1])


async def test_a_removed_unit_is_refunded_and_is_off_the_order(backend):
    write = await planned(backend.shop, "remove_items", "1001", item_ids=["11"])
    await backend.shop.apply(write)
    await backend.shop.apply(write)
    found = await backend.shop.order("1001")
    assert (found.status, found.units, found.refunded) == ("paid", {"11": 1}, usd("29.50"))


async def test_a_refunded_unit_is_no_longer_free_to_return(backend):
    for free, refunded in (({"11": 1}, "29.50"), ({}, "59.00")):
        await backend.shop.apply(await planned(backend.shop, "refund_items", "1002", item_ids=["11"]))
        found = await backend.shop.order("1002")
        assert (found.free_units, found.refunded, len(found.items)) == (free, usd(refunded), 1)


async def test_a_replacement_moves_no_money(backend):
    write = await planned(backend.shop, "reship_items", "1002", item_ids=["11"])
    await backend.shop.apply(write)
    found = await backend.shop.order("1002")
    assert (found.refundable, await backend.shop.outcome(write)) == (usd(59), "applied")


async def test_a_replacement_is_one_free_order_even_if_its_reply_is_lost(remote):
    write = await planned(remote.shop, "reship_items", "1002", item_ids=["11"], quantities=[2])
    remote.fake.write_fault = "lose_reply"
    assert (await ending(remote.shop, write), await remote.shop.outcome(write)) == ("unknown", "applied")
    await remote.shop.apply(write)
    made = await remote.shop.order((await remote.shop.created(write))["new_order"].lstrip("#"))
    assert (made.total, made.units, made.address, made.email) == (usd(0), {"11": 2}, HOME, "ann@example.com")
    assert (len(remote.fake.writes), await remote.shop.has_mark_of(write)) == (1, True)


async def test_only_products_on_sale_are_found_with_their_stock(remote):
    remote.fake.add_product(TENT)
    remote.fake.add_product(TENT.model_copy(update={"id": "50", "name": "Next year's tent"}), on_sale=False)
    assert await remote.shop.search_products(["stock", "tent"]) == [TENT]
    assert await remote.shop.search_products(["stove"]) == []


async def test_the_owner_is_compared_even_if_the_filter_is_ignored(remote):
    remote.fake.ignores_filters = True
    assert await ids(remote.shop, ANN) == ["1001", "1002", "1003"]
    assert await remote.shop.order("9999") is None


async def test_addresses_are_stored_with_codes(remote):
    await remote.shop.apply(await move(remote.shop))
    assert str((await remote.shop.order("1001")).address) == "Ann Lee, 9 Birch Street, Madison, WI, 53703, US"
    with pytest.raises(BusinessError, match="unknown_country"):
        await remote.shop.apply(await move(remote.shop, country="Narnia"))


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_failed_read_is_an_outage_and_stops_a_write_before_it_is_sent(remote, fault):
    write = await refund(remote.shop)
    remote.fake.read_fault = fault
    for read in (remote.shop.order("1001"), ids(remote.shop, ANN), remote.shop.outcome(write)):
        with pytest.raises(AgentError) as raised:
            await read
        assert raised.value.outage
    assert (await ending(remote.shop, write), remote.fake.writes) == ("not sent", [])


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_failed_write_is_not_sent_only_if_it_was_turned_away(remote, fault):
    write = await refund(remote.shop)
    remote.fake.write_fault = fault
    assert await ending(remote.shop, write) == ("not sent" if fault in ("key", "rate_limit") else "unknown")
    assert (len(remote.fake.writes), await remote.shop.outcome(write)) == (1, "unknown")


@pytest.mark.parametrize("plan", [refund, move])
async def test_a_write_whose_reply_is_lost_is_found(remote, plan):
    write = await plan(remote.shop)
    remote.fake.write_fault = "lose_reply"
    assert await ending(remote.shop, write) == "unknown"
    assert (await remote.shop.outcome(write), len(remote.fake.writes)) == ("applied", 1)


async def test_the_old_address_is_not_taken_for_a_new_one_that_differs_only_in_its_region(remote):
    write = await move(remote.shop, **HOME.model_dump() | {"region": "Wisconsin"})
    assert await remote.shop.outcome(write) == "unknown"


async def test_a_write_that_could_not_connect_has_done_nothing():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        async with httpx.AsyncClient(verify=False, trust_env=False) as http:
            with pytest.raises(NotSent), writing():
                await send(http, "POST", f"http://127.0.0.1:{closed.getsockname()[1]}")
