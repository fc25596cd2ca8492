"""Shopify's orders as Waybill's records, in the currency that the customer paid in."""

from decimal import Decimal

from tools.money import Money
from tools.order_numbers import normalize
from tools.records import Address, Event, Item, Order, Parcel, Payment, ReturnRequest, Stage, Status
from tools.shops.remote import Json, unit_price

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
    sent = [each for each in node["fulfillments"] if each["status"] == "SUCCESS"]
    payments = _payments(node["transactions"], currency)
    status = _status(node, sent)
    arrivals = [each["deliveredAt"] for each in sent if each["deliveredAt"]]
    order = Order(
        id=normalize(node["name"]),
        customer_id=number_of(node["customer"]) if node["customer"] else None,
        email=node["email"] or "",
        phone=node["phone"] or address.get("phone") or "",
        status=status,
        placed_at=node["createdAt"],
        delivered_at=max(arrivals, default=None) if status == "delivered" else None,
        total=Money.of(total["amount"], currency),
        items=_items(node["lineItems"]["nodes"], currency),
        address=_address(address),
        parcels=[parcel for each in sent for parcel in _parcels(each)],
        payments=payments,
        cancel_refunds=not any(payment.manual for payment in payments),
    )
    if status != "cancelled" and (lines := open_return_lines(node)):
        units = [
            number_of(line["fulfillmentLineItem"]["lineItem"])
            for line in lines
            if "fulfillmentLineItem" in line
            for _ in range(line["quantity"])
        ]
        order.status = "return_requested"
        order.return_request = ReturnRequest(item_ids=sorted(units), method_id=order.payment_method_id)
    return order


def number_of(node: Json) -> str:
    """The end of `gid://shopify/Customer/42`, which is what a theme knows as `customer.id`."""
    return str(node["id"]).rpartition("/")[2]


def open_return_lines(node: Json) -> list[Json]:
    returns = [each for each in node.get("returns", []) if each["status"] in ("REQUESTED", "OPEN")]
    return [line for each in returns for line in each["returnLineItems"]["nodes"]]


def _status(node: Json, sent: list[Json]) -> Status:
    fulfilment = node["displayFulfillmentStatus"]
    if node["cancelledAt"]:
        return "cancelled"
    if sent:
        arrived = all(each["displayStatus"] in ("DELIVERED", "PICKED_UP") for each in sent)
        return "delivered" if arrived and fulfilment == "FULFILLED" else "shipped"
    paid = node["displayFinancialStatus"] in ("PAID", "PARTIALLY_REFUNDED")
    return "paid" if paid and fulfilment in (*WAITING, *BEING_PACKED) else "unknown"


def _items(lines: list[Json], currency: str) -> list[Item]:
    # Cancelling or refunding everything leaves no current items, but the customer still knows it by them.
    count = "currentQuantity" if any(line["currentQuantity"] for line in lines) else "quantity"
    return [
        Item(
            id=number_of(line),
            product_id="",
            name=line["title"],
            options={"variant": line["variantTitle"]} if line["variantTitle"] else {},
            quantity=line[count],
            price=unit_price(
                Decimal(line["discountedUnitPriceAfterAllDiscountsSet"]["presentmentMoney"]["amount"]),
                currency,
            ),
        )
        for line in lines
        if line[count]
    ]


def _address(address: Json) -> Address:
    def part(name: str) -> str:
        return address.get(name) or ""

    return Address(
        name=f"{part('firstName')} {part('lastName')}".strip(),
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
