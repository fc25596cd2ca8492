"""The orders that every shop under test starts with, and writes made by the real tools."""

import uuid
from datetime import timedelta
from functools import partial

import pytest

from prompts.profile import ReturnPolicy
from tests.site import FakeClock
from tools.money import Money
from tools.records import Address, Item, Order, Parcel, Payment, Product, Variant
from tools.registry import TOOLS
from tools.viewer import Viewer
from tools.writes import Subject, Write, fields_of

NOW = FakeClock().now()
ANN = Viewer(customer_id="7")
HOME = Address(name="Ann Lee", line1="4 Elm Road", city="Salem", region="OR", postcode="97301", country="US")
POLICY = ReturnPolicy(fee={"USD": 2})
TYPED = {
    "line1": "9 Birch Street",
    "city": "Madison",
    "region": "Wisconsin",
    "postcode": "53703",
    "country": "United States",
}


def usd(amount):
    return Money.of(amount, "USD")


def order(number, days_ago=1, **changes):
    placed = NOW - timedelta(days=days_ago)
    fields = {
        "id": number,
        "customer_id": "7",
        "email": "ann@example.com",
        "status": "paid",
        "placed_at": placed,
        "total": usd("59.00"),
        "items": [Item(id="11", product_id="", name="Salt & pepper mill", quantity=2, price=usd("29.50"))],
        "address": HOME,
        "payments": [
            Payment(kind="payment", amount=usd("59.00"), method_id="card", method="Card", at=placed)
        ],
    }
    return Order(**fields | changes)


PARCEL = Parcel(tracking_number="1Z999AA10123456784", carrier="UPS", shipped_at=NOW - timedelta(days=4))
ORDERS = [
    order("1001"),
    order("1002", 5, status="shipped", parcels=[PARCEL]),
    order("1003", 9, status="unknown", payments=[]),
    order("10010", 2, customer_id="8", email="joann@example.com"),
    order("3001", 3, customer_id=None, email="Ann@example.com"),
    order("3002", 3, customer_id=None, email="guest@example.com"),
]
TENT = Product(
    id="40",
    name="Dome tent",
    description="Waterproof & light.",
    variants=[
        Variant(id="41", options={"Size": "2 people"}, price=usd(120)),
        Variant(id="42", options={"Size": "3 people"}, price=usd(150), available=False),
    ],
)


async def planned(shop, name, order_id, **arguments):
    if name not in shop.tools:
        pytest.skip(f"this shop does not make {name}")
    key = uuid.uuid4().hex
    tool, record = next(tool for tool in TOOLS if tool.name == name), await shop.order(order_id)
    plan = await tool.plan(
        Subject(
            record,
            partial(shop.account, "7"),
            shop.product,
            partial(shop.quote, order_id),
            key,
            policy=POLICY,
        ),
        **arguments,
    )
    return Write(
        key=key,
        tool=name,
        record=f"order:{order_id}",
        arguments=arguments,
        before=fields_of(record, [*tool.depends_on, *plan.changes]),
        changes=plan.changes,
        transfers=plan.transfers,
        units=plan.units,
    )


def cancel(shop, order_id="1001"):
    return planned(shop, "cancel_order", order_id, reason="a mistake")


def refund(shop, amount=20, order_id="1002"):
    return planned(shop, "request_refund", order_id, amount=amount, reason="scuffed")


def move(shop, **address):
    return planned(shop, "change_address", "1001", address=TYPED | address)
