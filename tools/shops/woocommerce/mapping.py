"""WooCommerce's orders as Waybill's records."""

import html
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from tools.money import Money
from tools.order_numbers import normalize
from tools.records import Address, Item, Order, Parcel, Payment, Status
from tools.shops.remote import MARK, Json, with_nothing_left

HIDDEN = ("trash", "checkout-draft", "auto-draft")
# Plugins' statuses, and the values of WooCommerce's own `_fulfillment_status`.
PARTLY_SENT = {"partial-shipped", "partially-shipped", "partially_fulfilled"}
ALL_SENT = {"shipped", "delivered", "updated-tracking", "fulfilled"}
# WooCommerce keeps no record of what was paid, and a new address can change the total. So it is noted first.
PAID_KEY, PAID_BY_LINE_KEY = "_waybill_paid", "_waybill_paid_by_line"
MANUAL = ("bacs", "cheque", "cod", "")  # WooCommerce's own offline methods, and none at all


def order_of(row: Json, refunds: list[Json]) -> Order:
    currency = row["currency"]
    parcels = _parcels(row)
    left = [_item(line, refunds, row) for line in row["line_items"]]
    left = [item for item in left if item.quantity > 0]
    order = Order(
        id=normalize(str(row["number"])),
        customer_id=_customer_id(row),
        email=row["billing"]["email"] or "",
        placed_at=_moment(row["date_created_gmt"]),
        phone=row["billing"]["phone"] or "",
        status=_status(row, parcels),
        partly_shipped=row["status"] != "completed" and bool(_progress(row) & PARTLY_SENT),
        total=Money.rounded(Decimal(row["total"]), currency),
        items=left or [_item(line, [], row) for line in row["line_items"] if line["quantity"]],
        address=_address(destination(row)),
        parcels=parcels,
        payments=_payments(row, refunds),
        cancel_refunds=False,
    )
    return order if left else with_nothing_left(order)


def unreadable(row: Json) -> Order:
    """From the little that even a broken order has."""
    email, placed = (row["billing"] or {}).get("email") or "", row["date_created_gmt"]
    return Order.unreadable(
        normalize(str(row["number"])), _customer_id(row), email, placed and _moment(placed)
    )


def what_was_paid(row: Json) -> list[Json]:
    """Meta data that notes what was paid. It is empty if nothing was, or if that is noted already."""
    if not row["date_paid_gmt"] or meta_values(row, PAID_KEY):
        return []
    lines = {str(line["id"]): str(_with_tax(line)) for line in row["line_items"]}
    return [{"key": PAID_KEY, "value": row["total"]}, {"key": PAID_BY_LINE_KEY, "value": lines}]


def meta_values(row: Json, key: str) -> list[Any]:
    return [meta["value"] for meta in row["meta_data"] if meta["key"] == key and meta["value"]]


def _customer_id(row: Json) -> str | None:
    return str(row["customer_id"]) if row["customer_id"] else None  # every guest is customer 0


def _progress(row: Json) -> set[str]:
    return {row["status"], *map(str, meta_values(row, "_fulfillment_status"))}


def destination(row: Json) -> Json:
    """An order that has no shipping address goes to its billing address."""
    return dict(row["shipping"] if row["shipping"]["address_1"] else row["billing"])


def _status(row: Json, parcels: list[Parcel]) -> Status:
    match row["status"]:
        case "cancelled":
            return "cancelled"
        case "completed":  # the shop is done with it, which says nothing of its arrival
            return "shipped"
        case "refunded":
            return "shipped" if parcels or row["date_completed_gmt"] else "cancelled"
        case _ if parcels or _progress(row) & (PARTLY_SENT | ALL_SENT):
            return "shipped"
        case "processing" if row["date_paid_gmt"]:  # cash on delivery is "processing" too, and unpaid
            return "paid"
    return "unknown"


def refunded_lines(line: Json, refunds: list[Json]) -> list[Json]:
    """The refunds' own lines for this one. Their quantities and amounts are negative."""
    own = ("_refunded_item_id", str(line["id"]))
    lines = (each for refund in refunds for each in refund["line_items"])
    return [
        each for each in lines if own in ((meta["key"], str(meta["value"])) for meta in each["meta_data"])
    ]


def quantity_left(line: Json, refunds: list[Json]) -> Decimal:
    """A plugin may sell by the metre or the kilo."""
    return sum(
        (Decimal(str(each["quantity"])) for each in (line, *refunded_lines(line, refunds))), Decimal(0)
    )


def _with_tax(line: Json) -> Decimal:
    return Decimal(line["total"]) + Decimal(line["total_tax"])


def _item(line: Json, refunds: list[Json], row: Json) -> Item:
    """Without the units that have been refunded. A quantity with a fraction counts as one unit."""
    currency, left = row["currency"], quantity_left(line, refunds)
    noted: Json = next(iter(meta_values(row, PAID_BY_LINE_KEY)), {})
    whole = Decimal(noted.get(str(line["id"]), _with_tax(line)))
    paid_back = map(_with_tax, refunded_lines(line, refunds))
    paid = Money.rounded(whole + sum(paid_back), currency)
    known: Json = {"id": str(line["id"]), "product_id": "", "name": html.unescape(line["name"]), "paid": paid}
    if left > 0 and left % 1:
        return Item(**known, price=paid).as_one(left)
    price = Money.rounded(whole / Decimal(str(line["quantity"] or 1)), currency)
    return Item(**known, quantity=int(left), price=price)


def _address(address: Json) -> Address:
    return Address(
        name=f"{address['first_name']} {address['last_name']}".strip(),
        company=address.get("company") or "",
        phone=address.get("phone") or "",  # a shipping address has had one since WooCommerce 5.6
        line1=address["address_1"],
        line2=address["address_2"],
        city=address["city"],
        region=address["state"],
        postcode=address["postcode"],
        country=address["country"],
    )


def _parcels(row: Json) -> list[Parcel]:
    """Tracking is no field of an order. The Shipment Tracking extensions keep it under this key."""
    parcels = []
    for value in meta_values(row, "_wc_shipment_tracking_items"):
        # PHP writes a list as an object once an entry has been deleted from it.
        entries = value.values() if isinstance(value, dict) else value
        for entry in entries:
            if number := entry.get("tracking_number"):
                seconds = str(entry.get("date_shipped"))
                parcels.append(
                    Parcel(
                        tracking_number=str(number),
                        carrier=entry.get("tracking_provider") or entry.get("custom_tracking_provider") or "",
                        shipped_at=datetime.fromtimestamp(int(seconds), UTC) if seconds.isdecimal() else None,
                    )
                )
    return parcels


def _payments(row: Json, refunds: list[Json]) -> list[Payment]:
    if not row["date_paid_gmt"]:
        return []
    paid = Payment(
        kind="payment",
        amount=Money.rounded(Decimal(next(iter(meta_values(row, PAID_KEY)), row["total"])), row["currency"]),
        method_id=row["payment_method"] or "manual",
        method=html.unescape(row["payment_method_title"]) or "—",
        at=_moment(row["date_paid_gmt"]),
        manual=row["payment_method"] in MANUAL,
    )
    payments = [paid]
    for refund in sorted(refunds, key=lambda refund: refund["id"]):
        # A refund is saved before the gateway pays it, so ours are pending until then.
        # Staff may refund without the gateway, so theirs count as settled.
        waiting = MARK in refund["reason"] and not refund["refunded_payment"]
        changes = {
            "kind": "refund",
            "amount": Money.rounded(Decimal(refund["amount"]), row["currency"]),
            "state": "pending" if waiting else "settled",
            "at": _moment(refund["date_created_gmt"]),
        }
        payments.append(paid.model_copy(update=changes))
    return payments


def _moment(gmt: str) -> datetime:
    return datetime.fromisoformat(gmt).replace(tzinfo=UTC)
