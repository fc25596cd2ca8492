"""Shopify's orders as Waybill's records, in the currency that the customer paid in."""

import re
from collections import Counter
from decimal import Decimal

from tools.money import Money
from tools.order_numbers import normalize
from tools.records import (
    Address,
    Event,
    Item,
    Order,
    Parcel,
    Payment,
    Product,
    Return,
    Stage,
    Status,
    Units,
    Variant,
)
from tools.shops.remote import MARK, Json, with_nothing_left

MARKED = re.compile(rf"{re.escape(MARK)}(\w+)]")
WAITING = ("UNFULFILLED", "OPEN", "RESTOCKED", "SCHEDULED")
BEING_PACKED = ("IN_PROGRESS", "PENDING_FULFILLMENT")
STAGES: dict[str, Stage] = {
    "CONFIRMED": "pre_transit",
    "LABEL_PRINTED": "pre_transit",
    "LABEL_PURCHASED": "pre_transit",
    "CARRIER_PICKED_UP": "in_transit",
    "IN_TRANSIT": "in_transit",
    "DELAYED": "in_transit",
    "OUT_FOR_DELIVERY": "out_for_delivery",
    "READY_FOR_PICKUP": "ready_for_pickup",
    "DELIVERED": "delivered",
    "ATTEMPTED_DELIVERY": "exception",
    "FAILURE": "exception",
}


def order_of(node: Json) -> Order:
    total = node["totalPriceSet"]["presentmentMoney"]
    currency = total["currencyCode"]
    address = node["shippingAddress"] or {}
    billing_phone = (node["billingAddress"] or {}).get("phone") or ""
    sent = [each for each in node["fulfillments"] if each["status"] == "SUCCESS"]
    payments = _payments(node["transactions"], currency)
    status = _status(node, sent)
    arrivals = [each["deliveredAt"] for each in sent if each["deliveredAt"]]
    units = _units_left(node)
    order = Order(
        id=normalize(node["name"]),
        customer_id=number_of(node["customer"]) if node["customer"] else None,
        email=node["email"] or "",
        phone=node["phone"] or billing_phone or address.get("phone") or "",
        other_phone=billing_phone if node["phone"] else "",
        status=status,
        partly_shipped=bool(sent) and node["displayFulfillmentStatus"] == "PARTIALLY_FULFILLED",
        unsent=_unsent(node) if sent else None,
        placed_at=node["createdAt"],
        delivered_at=max(arrivals, default=None) if status == "delivered" else None,
        total=Money.of(total["amount"], currency),
        items=_items(node["lineItems"]["nodes"], units, currency),
        returns={key: _return(each, currency) for key, each in returns_in(node).items()},
        address=_address(address),
        parcels=[parcel for each in sent for parcel in _parcels(each)],
        payments=payments,
        cancel_refunds=not any(payment.manual for payment in payments),
    )
    order.status = order.status_with_returns()
    return order if units else with_nothing_left(order)


def unreadable(node: Json) -> Order:
    owner = number_of(node["customer"]) if node["customer"] else None
    return Order.unreadable(normalize(node["name"]), owner, node["email"] or "", node["createdAt"])


def product_of(node: Json, currency: str) -> Product:
    variants = [
        Variant(
            id=number_of(variant),
            # A product with no options has this one.
            options={
                e["name"]: e["value"] for e in variant["selectedOptions"] if e["value"] != "Default Title"
            },
            price=Money.rounded(Decimal(variant["price"]), currency),
            available=variant["availableForSale"],
        )
        for variant in node["variants"]["nodes"]
    ]
    return Product(id=number_of(node), name=node["title"], description=node["description"], variants=variants)


def number_of(node: Json) -> str:
    """The end of `gid://shopify/Customer/42`, which is what a theme knows as `customer.id`."""
    return str(node["id"]).rpartition("/")[2]


def line_id(item_id: str) -> str:
    return f"gid://shopify/LineItem/{item_id}"


def returns_in(node: Json) -> dict[str, Json]:
    """Oldest first, by the key of the write that made each. One that staff made has its own id."""
    found = {}
    for each in reversed(node.get("returns", [])):
        notes = " ".join(line["returnReasonNote"] for line in each["returnLineItems"]["nodes"])
        marked = MARKED.search(notes)
        if each["status"] in ("REQUESTED", "OPEN", "CLOSED"):
            found[marked[1] if marked else number_of(each)] = each
    return found


def _returned(returned: Json, count: str) -> Counter[str]:
    units = Counter[str]()
    for line in returned["returnLineItems"]["nodes"]:
        if "fulfillmentLineItem" in line:  # an unverified line names no item of the order
            units[number_of(line["fulfillmentLineItem"]["lineItem"])] += line[count]
    return units


def _return(returned: Json, currency: str) -> Return:
    lines = returned["returnLineItems"]["nodes"]
    # Shopify leaves a processed return open until staff have restocked it.
    is_over = returned["status"] == "CLOSED" or all(e["processedQuantity"] >= e["quantity"] for e in lines)
    fees = (
        Decimal(each["amountSet"]["presentmentMoney"]["amount"]) for each in returned["returnShippingFees"]
    )
    return Return(
        units=_returned(returned, "quantity"),
        state="received" if is_over else "open",
        number=returned["name"],
        reason=MARKED.sub("", lines[0]["returnReasonNote"]).strip() if lines else "",
        fee=Money.of(sum(fees, Decimal(0)), currency),
        new_units={number_of(each): each["quantity"] for each in returned["exchangeLineItems"]["nodes"]},
    )


def _units_left(node: Json) -> Counter[str]:
    """Shopify takes refunded units off a line. Those that came back in a return stay on it here."""
    lines = node["lineItems"]["nodes"]
    current = Counter({number_of(line): line["currentQuantity"] for line in lines})
    processed = (_returned(each, "processedQuantity") for each in returns_in(node).values())
    return sum(processed, +current) & Counter({number_of(line): line["quantity"] for line in lines})


def _unsent(node: Json) -> Units:
    lines = [] if node["displayFulfillmentStatus"] == "FULFILLED" else node["lineItems"]["nodes"]
    return {number_of(line): line["unfulfilledQuantity"] for line in lines if line["unfulfilledQuantity"]}


def _status(node: Json, sent: list[Json]) -> Status:
    fulfilment = node["displayFulfillmentStatus"]
    if node["cancelledAt"]:
        return "cancelled"
    if sent:
        arrived = all(each["displayStatus"] in ("DELIVERED", "PICKED_UP") for each in sent)
        return "delivered" if arrived and fulfilment == "FULFILLED" else "shipped"
    paid = node["displayFinancialStatus"] in ("PAID", "PARTIALLY_REFUNDED")
    return "paid" if paid and fulfilment in (*WAITING, *BEING_PACKED) else "unknown"


def _items(lines: list[Json], left: Counter[str], currency: str) -> list[Item]:
    items = []
    for line in lines:
        amount = line["discountedUnitPriceAfterAllDiscountsSet"]["presentmentMoney"]["amount"]
        price = Money.rounded(Decimal(amount), currency)
        quantity = left[number_of(line)] if left else line["quantity"]
        if quantity:
            items.append(
                Item(
                    id=number_of(line),
                    product_id="",
                    name=line["title"],
                    options={"variant": line["variantTitle"]} if line["variantTitle"] else {},
                    quantity=quantity,
                    price=price,
                    paid=price * quantity,  # it may lack the tax, so a refund uses Shopify's own quote
                )
            )
    return items


def _address(address: Json) -> Address:
    def part(name: str) -> str:
        return address.get(name) or ""

    return Address(
        name=f"{part('firstName')} {part('lastName')}".strip(),
        company=part("company"),
        phone=part("phone"),
        line1=part("address1"),
        line2=part("address2"),
        city=part("city"),
        region=part("provinceCode"),
        postcode=part("zip"),
        country=part("countryCodeV2"),
    )


def _parcels(fulfilment: Json) -> list[Parcel]:
    events = [
        Event(
            at=event["happenedAt"],
            stage=STAGES[event["status"]],
            text=event["message"] or "",
            location=event["city"] or "",
        )
        for event in fulfilment["events"]["nodes"]
        if event["status"] in STAGES
    ]
    if fulfilment["deliveredAt"] and not any(event.stage == "delivered" for event in events):
        events.insert(0, Event(at=fulfilment["deliveredAt"], stage="delivered"))
    return [
        Parcel(
            tracking_number=tracking["number"],
            carrier=tracking["company"] or "",
            item_ids=[number_of(line["lineItem"]) for line in fulfilment["fulfillmentLineItems"]["nodes"]],
            shipped_at=fulfilment["createdAt"],
            events=events,
        )
        for tracking in fulfilment["trackingInfo"]
        if tracking["number"]
    ]


def _payments(transactions: list[Json], currency: str) -> list[Payment]:
    """A method's id is that of the transaction that took the money, which a refund names as its parent."""
    live = [each for each in transactions if each["status"] not in ("FAILURE", "ERROR")]
    # A pending sale stays in the list when a later one settles it, so only those that succeeded count.
    charges = {
        each["id"]: each
        for each in live
        if each["kind"] in ("SALE", "CAPTURE") and each["status"] == "SUCCESS"
    }
    refunds = [each for each in live if each["kind"] == "REFUND"]
    payments = []
    for each in (*charges.values(), *refunds):
        source = each
        if each["id"] not in charges:
            parent = each["parentTransaction"] or {}
            source = charges.get(parent.get("id"), each)
        payments.append(
            Payment(
                kind="refund" if each["kind"] == "REFUND" else "payment",
                amount=Money.of(each["amountSet"]["presentmentMoney"]["amount"], currency),
                method_id=source["id"],
                method=_method_name(source),
                state="settled" if each["status"] == "SUCCESS" else "pending",
                at=each["createdAt"],
                manual=source["manualPaymentGateway"],
            )
        )
    return payments


def _method_name(transaction: Json) -> str:
    if number := transaction["accountNumber"]:
        return f"•••• {number[-4:]}"
    return transaction["formattedGateway"] or transaction["gateway"] or ""
