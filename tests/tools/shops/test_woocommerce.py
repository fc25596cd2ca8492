import json
from decimal import Decimal

import pytest

from fallbacks.errors import AgentError, BusinessError
from tests.tools.shops.fake import published
from tests.tools.shops.samples import ANN, HOME, cancel, move, order, planned, refund, usd
from tests.tools.shops.test_contract import ending, ids
from tools.shops.woocommerce.mapping import order_of


def test_the_order_and_refunds_in_woocommerces_documents_are_read():
    row = json.loads(published("woocommerce/orders.json").read_text())["Retrieve an order"]
    refunds = json.loads(published("woocommerce/order-refunds.json").read_text())["List all refunds"]
    found = order_of(row, refunds)
    assert (found.id, found.customer_id, found.status) == ("727", None, "paid")
    assert found.placed_at.isoformat() == "2017-03-22T19:28:02+00:00"
    assert (found.total, found.refunded, found.items[1].price) == (usd("29.35"), usd(19), usd("12.90"))
    assert found.items[1].name == "Ship Your Idea – Color: Black, Size: M Test"


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"status": "pending"}, "unknown"),
        ({"status": "on-hold"}, "unknown"),
        ({"status": "a-plugins-own"}, "unknown"),
        ({"payment_method": "cod", "date_paid_gmt": None}, "unknown"),
        ({"status": "completed"}, "shipped"),
        ({"status": "refunded"}, "cancelled"),
        ({"status": "refunded", "date_completed_gmt": "2026-03-18T09:00:00"}, "shipped"),
    ],
)
async def test_statuses(woocommerce, fields, status):
    woocommerce.fake.orders["1001"] |= fields
    assert (await woocommerce.shop.order("1001")).status == status


async def test_a_draft_is_no_order(woocommerce):
    woocommerce.fake.orders["1001"]["status"] = "checkout-draft"
    assert (await woocommerce.shop.order("1001"), await ids(woocommerce.shop, ANN)) == (
        None,
        ["1002", "1003"],
    )


async def test_a_renumbered_order_is_changed_and_not_the_one_that_has_its_number_for_an_id(woocommerce):
    fake = woocommerce.fake
    fake.orders, fake.renumbered = {}, True
    await woocommerce.load([order("wb-77"), order("1001")])
    assert (await woocommerce.shop.order("WB-77")).id == "WB-77"
    await woocommerce.shop.apply(await cancel(woocommerce.shop))
    assert [(r["id"], r["status"]) for r in fake.orders.values()] == [
        (1001, "processing"),
        (1002, "cancelled"),
    ]


async def test_a_search_that_matches_the_whole_shop_is_given_up(woocommerce):
    await woocommerce.load([order(str(20000 + n)) for n in range(501)])
    with pytest.raises(AgentError, match="too_many_results"):
        await woocommerce.shop.order("2")


async def test_an_order_with_no_shipping_address_goes_to_its_billing_address(woocommerce):
    woocommerce.fake.orders["1001"]["shipping"]["address_1"] = ""
    assert (await woocommerce.shop.order("1001")).address == HOME


async def test_a_chinese_address_is_stored_with_woocommerces_codes(woocommerce):
    await woocommerce.shop.apply(await move(woocommerce.shop, name="王芳", region="浙江省", country="中国"))
    stored = woocommerce.fake.orders["1001"]["shipping"]
    assert (stored["last_name"], stored["state"], stored["country"]) == ("王芳", "CN12", "CN")


async def test_a_refund_that_the_gateway_has_not_answered_is_pending_and_not_sent_again(woocommerce):
    shop, woocommerce.fake.gateway = woocommerce.shop, "slow"
    write = await refund(shop)
    assert [await ending(shop, write), await ending(shop, write)] == ["unknown"] * 2
    found = await shop.order("1002")
    assert (await shop.outcome(write), found.refunded, found.refundable) == ("unknown", usd(0), usd(39))
    woocommerce.fake.refunds["1002"][0]["refunded_payment"] = True
    assert (await shop.outcome(write), len(woocommerce.fake.writes)) == ("applied", 1)


@pytest.mark.parametrize(
    ("message", "ends"),
    [
        ("The payment gateway for this order does not support automatic refunds.", "refused"),
        ("cURL error 28: Operation timed out", "unknown"),
    ],
)
async def test_a_500_is_a_refusal_only_if_the_gateway_was_not_asked(woocommerce, message, ends):
    woocommerce.fake.gateway = message
    assert await ending(woocommerce.shop, await refund(woocommerce.shop)) == ends
    assert len(woocommerce.fake.writes) == 1


async def test_a_bank_transfer_is_left_for_a_person_to_refund(woocommerce):
    woocommerce.fake.orders["1002"]["payment_method"] = "bacs"
    with pytest.raises(BusinessError, match="unsupported"):
        await refund(woocommerce.shop)


async def test_a_refunded_unit_has_its_lines_discount_and_tax(woocommerce):
    row = woocommerce.fake.orders["1002"]
    row["line_items"][0] |= {"total": "40.00", "total_tax": "4.01", "taxes": [{"id": 75, "total": "4.01"}]}
    for _ in range(2):
        await woocommerce.shop.apply(await planned(woocommerce.shop, "refund_items", "1002", item_ids=["11"]))
    refunds = woocommerce.fake.refunds["1002"]
    assert [each["amount"] for each in refunds] == ["22.00", "22.01"]
    assert sum(Decimal(each["line_items"][0]["total_tax"]) for each in refunds) == Decimal("-4.01")
