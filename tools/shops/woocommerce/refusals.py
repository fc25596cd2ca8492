"""Telling a refund that WooCommerce refuses from one that its gateway may have paid.

Both are the same HTTP 500 with the same code, in the shop's language, and neither leaves a record.
So what WooCommerce checks before it asks the gateway is checked here too.
"""

from decimal import Decimal
from urllib.parse import quote

from fallbacks.errors import BusinessError
from tools.shops.remote import Json
from tools.shops.woocommerce.client import Client, Refused
from tools.writes import Write

CODES = ("woocommerce_rest_invalid_order_id", "woocommerce_rest_invalid_order_refund")
# A gateway can decline to refund one order, though it says that it supports refunds.
IN_ENGLISH = ("The payment gateway for this order does not support automatic refunds.",)


async def require_refundable(client: Client, row: Json, refunds: list[Json], write: Write) -> None:
    if _is_over_the_total(row, refunds, write):
        raise BusinessError("more_than_the_total")
    if write.transfers and not await _may_refund(client, row["payment_method"]):
        raise BusinessError("gateway_cannot_refund")


def was_overtaken(row: Json, refunds: list[Json], write: Write) -> bool:
    """Whether another refund has left too little. One of the same amount may be ours, added by a webhook."""
    may_be_there = any(Decimal(each["amount"]) == _amount(write) for each in refunds)
    return not may_be_there and _is_over_the_total(row, refunds, write)


def came_before_the_gateway(error: Refused) -> bool:
    return error.reason in CODES or error.message in IN_ENGLISH


def _is_over_the_total(row: Json, refunds: list[Json], write: Write) -> bool:
    return _amount(write) > Decimal(row["total"]) - sum(Decimal(each["amount"]) for each in refunds)


def _amount(write: Write) -> Decimal:
    return sum((each.amount.amount for each in write.transfers), Decimal(0))


async def _may_refund(client: Client, gateway: str) -> bool:
    only = {"_fields": "method_supports"}  # the rest has the gateway's secret keys
    try:
        answer = await client.call("GET", f"payment_gateways/{quote(gateway, safe='')}", params=only)
    except Refused as error:  # a key that may not look can still refund
        return error.reason != "woocommerce_rest_payment_gateway_invalid"
    supports = answer["method_supports"]
    return "refunds" in (supports.values() if isinstance(supports, dict) else supports)
