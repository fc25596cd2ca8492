"""The request that each write becomes, and the evidence that it happened."""

import html
from decimal import Decimal

from fallbacks.errors import BusinessError
from tools.money import Money
from tools.records import Address, Order
from tools.shares import shares_of
from tools.shops.addresses import first_and_last, folded
from tools.shops.remote import Json, has_moved, mark, new_address, note_for
from tools.shops.woocommerce.client import Client
from tools.shops.woocommerce.mapping import (
    destination,
    meta_values,
    order_of,
    quantity_left,
    refunded_lines,
    what_was_paid,
)
from tools.shops.woocommerce.refusals import require_refundable
from tools.writes import Outcome, Write

MARK_KEY = "waybill_action"  # in a replacement's meta data


async def request_for(client: Client, row: Json, refunds: list[Json], write: Write) -> tuple[str, str, Json]:
    """Its method, path and body."""
    path = f"orders/{row['id']}"
    match write.tool:
        case "cancel_order":
            return "PUT", path, {"status": "cancelled"}
        case "change_address":
            shipping = await _shipping(client, destination(row), new_address(write))
            return "PUT", path, {"shipping": shipping, "meta_data": what_was_paid(row)}
        case "request_refund" | "refund_items" | "remove_items":
            await require_refundable(client, row, refunds, write)
            return "POST", f"{path}/refunds", _refund(row, refunds, write)
        case "reship_items":
            return "POST", "orders", _replacement(row, write)
    raise BusinessError("unsupported")


def outcome_of(order: Order, refunds: list[Json], write: Write) -> Outcome:
    """Either "applied" or "unknown": a change that does not show yet may still be running in WordPress."""
    match write.tool:
        case "cancel_order":
            applied = order.status == "cancelled"
        case "change_address":
            applied = has_moved(order, write)
        case _:
            applied = any(
                refund["refunded_payment"] or not write.transfers for refund in marked(refunds, write)
            )
    return "applied" if applied else "unknown"


def marked(refunds: list[Json], write: Write) -> list[Json]:
    return [refund for refund in refunds if mark(write) in refund["reason"]]


async def replacement_of(client: Client, row: Json, write: Write) -> Json | None:
    async for child in client.each("orders", parent=str(row["id"])):
        if write.key in meta_values(child, MARK_KEY):
            return child
    return None


def _quantity(line: Json, refunds: list[Json], units: int) -> float:
    left = quantity_left(line, refunds)
    return float(left) if left % 1 else units


def _refund(row: Json, refunds: list[Json], write: Write) -> Json:
    order = order_of(row, refunds)
    shares = shares_of(order, write.units, [])
    lines = {str(line["id"]): line for line in row["line_items"]}
    return {
        "amount": str(sum((each.amount for each in write.transfers), Money.zero(order.total.currency))),
        # The mark is in the reason because `meta_data` is saved only after the money has gone.
        "reason": note_for(write).replace("<", ""),
        "line_items": [
            {"id": int(item_id), "quantity": _quantity(lines[item_id], refunds, units)}
            | _with_taxes(lines[item_id], refunds, shares[item_id])
            for item_id, units in write.units.items()
        ],
        "api_refund": bool(write.transfers),
        "api_restock": write.tool == "remove_items",
    }


def _with_taxes(line: Json, refunds: list[Json], share: Money) -> Json:
    """WooCommerce wants a line's own amount and each of its taxes apart. They go by what is left of each."""

    def left(parts: list[Json]) -> int:
        return Money.rounded(
            sum((Decimal(each["total"] or 0) for each in parts), Decimal(0)), share.currency
        ).minor

    lines, rates = [line, *refunded_lines(line, refunds)], [tax["id"] for tax in line["taxes"]]
    taxes_left = (
        left([tax for each in lines for tax in each["taxes"] if tax["id"] == rate]) for rate in rates
    )
    net, *taxes = (float(each.amount) for each in share.shared([left(lines), *taxes_left]))
    by_rate = [{"id": rate, "refund_total": tax} for rate, tax in zip(rates, taxes, strict=True)]
    return {"refund_total": net, "refund_tax": by_rate}


def _replacement(row: Json, write: Write) -> Json:
    """An order of its own, which costs nothing."""
    lines = [line for line in row["line_items"] if str(line["id"]) in write.units]
    if not all(line["product_id"] for line in lines):
        raise BusinessError("no_longer_sold")
    if any(line["quantity"] % 1 for line in lines):  # the API takes only whole ones
        raise BusinessError("fractional_quantity")
    return {
        "parent_id": row["id"],
        "customer_id": row["customer_id"],
        "currency": row["currency"],
        "billing": {name: value for name, value in row["billing"].items() if value},  # "" is no valid email
        "shipping": {name: value for name, value in destination(row).items() if name != "email"},
        "line_items": [
            {
                "product_id": line["product_id"],
                "variation_id": line["variation_id"],
                "quantity": write.units[str(line["id"])],
                "subtotal": "0",
                "total": "0",
            }
            for line in lines
        ],
        "meta_data": [{"key": MARK_KEY, "value": write.key}],
        "set_paid": True,
    }


async def _shipping(client: Client, old: Json, new: Address) -> Json:
    first, last = first_and_last(new.name, old["first_name"], old["last_name"])
    return {
        "first_name": first,
        "last_name": last,
        "company": new.company,
        "phone": new.phone,
        "address_1": new.line1,
        "address_2": new.line2,
        "city": new.city,
        "state": await _state_code(client, new),
        "postcode": new.postcode,
        "country": new.country,
    }


async def _state_code(client: Client, address: Address) -> str:
    """WooCommerce stores whatever it is sent, but labels and taxes need the code."""
    country = await client.call("GET", f"data/countries/{address.country.lower()}")
    region = address.region or (address.city if address.country == "CN" else "")  # 上海市 is both
    for state in country["states"]:
        names = (str(state["code"]), *html.unescape(state["name"]).split("/"))  # "Zhejiang / 浙江"
        if folded(region).rstrip("省市") in map(folded, names):
            return str(state["code"])
    if country["states"] and address.country in ("US", "CA"):  # it would find no tax for it
        raise BusinessError("unknown_region")
    return address.region
