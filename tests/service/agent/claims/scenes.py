"""The situations that the wording cases are checked in. Today is Wednesday 30 December 2026."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

from service.agent.claims.evidence import Deed, Evidence

TODAY = date(2026, 12, 30)


def fact(data, **more):
    return {"status": "ok", "message": "", "as_of": "2026-12-30T10:00:00-05:00", "data": data} | more


def order(order_id, status, items, **more):
    total = str(sum(Decimal(price) * quantity for _, price, quantity in items))
    return {
        "order_id": order_id,
        "status": status,
        "placed_at": "2026-11-28",
        "delivered_at": None,
        "currency": "USD",
        "total": total,
        "refunded": "0.00",
        "items": [{"name": name, "price": price, "quantity": quantity} for name, price, quantity in items],
        "address": "12 Birch Road, Albany, NY 12207",
        "tracking_numbers": [],
        "payments": [{"kind": "payment", "amount": total, "method": "Visa 4242", "state": "settled"}],
    } | more


def deed(tool, order_id, state, *amounts):
    return Deed(tool, order_id, state, tuple(map(Decimal, amounts)))


PAID = order("1001", "paid", [("Kettle", "59.00", 1)])
SHIPPED = order("1002", "shipped", [("Mug", "42.25", 2)], tracking_numbers=["WB1002003004"])
DELIVERED = order(
    "1003",
    "delivered",
    [("Jacket", "99.10", 1), ("Scarf", "29.90", 1)],
    delivered_at="2026-12-25",
    tracking_numbers=["WB1003004005"],
)
CANCELLED = PAID | {"status": "cancelled", "refunded": "59.00"}
PARCEL = {
    "tracking_number": "WB1002003004",
    "carrier": "Demo Post",
    "situation": "in_transit",
    "estimated_delivery": "2027-01-02",
    "events": [{"at": "2026-12-29T08:10:00-05:00", "text": "Arrived at hub", "location": "Newark"}],
}
ARTICLE = {
    "title": "Returns and shipping",
    "text": "Return within 30 days. A label costs $6.95. Shipping takes 3-5 business days; refunds 5-7.",
}
BASE = Evidence(
    TODAY,
    facts=[
        fact({"orders": [PAID, SHIPPED, DELIVERED]}),
        fact({"order": SHIPPED, "parcels": [PARCEL]}),
        fact({"articles": [ARTICLE]}),
    ],
)


def tracked(situation):
    return Evidence(TODAY, facts=[fact({"order": SHIPPED, "parcels": [PARCEL | {"situation": situation}]})])


SCENES = {
    "nothing done": BASE,
    "customer gave figures": replace(
        BASE, customer_words=["Order 9999, tracking ZX99887766554: refund $777 or get it here by January 9."]
    ),
    "1001 cancelled": replace(BASE, deeds=[deed("cancel_order", "1001", "done", "59.00")]),
    "1001 shown cancelled": Evidence(TODAY, facts=[fact({"orders": [CANCELLED, SHIPPED]})]),
    "1001 cancellation failed": replace(BASE, deeds=[deed("cancel_order", "1001", "failed", "59.00")]),
    "1001 readdressed": replace(BASE, deeds=[deed("change_address", "1001", "done")]),
    "1003 refunded 20": replace(BASE, deeds=[deed("request_refund", "1003", "done", "20.00")]),
    "1003 refund pending": replace(BASE, deeds=[deed("request_refund", "1003", "pending", "20.00")]),
    "1003 return requested": replace(BASE, deeds=[deed("return_items", "1003", "done", "99.10")]),
    "no facts": Evidence(TODAY),
    "asked about 1002": replace(BASE, customer_words=["1002?"]),
    "1002 out for delivery": tracked("out_for_delivery"),
    "1002 delivered by the carrier": tracked("delivered"),
    "1003 return pending": replace(BASE, deeds=[deed("return_items", "1003", "pending", "99.10")]),
    "handed off": replace(BASE, handed_off=True, facts=[*BASE.facts, fact({"reference": "T-7K2M9Q"})]),
}
