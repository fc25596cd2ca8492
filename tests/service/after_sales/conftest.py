from datetime import timedelta

import pytest

from service.store.tables import Ticket
from tests.site import FakeClock
from tools.money import Money
from tools.records import Address, Item, Order, Payment, Product, Variant


def usd(amount):
    return Money.of(amount, "USD")


def item(name, price, quantity=1, currency="USD", **more):
    key = name.split()[-1].lower()
    return Item(
        id=f"{key}-1", product_id=key, name=name, quantity=quantity, price=Money.of(price, currency), **more
    )


def order(total, *items, number="7001", **changes):
    """Customer c9's, delivered and paid."""
    placed, total = FakeClock().now() - timedelta(days=6), Money.of(total, items[0].price.currency)
    fields = {
        "id": number,
        "customer_id": "c9",
        "email": "c9@example.com",
        "status": "delivered",
        "placed_at": placed,
        "delivered_at": placed + timedelta(days=3),
        "total": total,
        "items": list(items),
        "address": Address(line1="4 Elm Road", city="Salem", region="OR", postcode="97301", country="US"),
        "payments": [Payment(kind="payment", amount=total, method_id="card", method="Visa 4242", at=placed)],
    }
    return Order(**fields | changes)


def product(name, *prices):
    key = name.split()[-1].lower()
    variants = [
        Variant(id=f"{key}-{number}", options={"size": size}, price=usd(price))
        for number, (size, price) in enumerate(zip("MLS", prices, strict=False), 1)
    ]
    return Product(id=key, name=name, variants=variants)


SHIRTS = order(100, item("Linen shirt", 100, 2))


def lines(reply, kind="confirm"):
    return {line["label"]: line["value"] for line in reply.card(kind)["lines"]}


def promised(reply):
    return lines(reply)["Refund, once the items are back"].partition(" ")[0]


async def open_tickets(site, kind=None):
    return [each for each in await site.rows(Ticket) if not each.closed_at and kind in (each.kind, None)]


async def agreed(chat, card):
    """The customer's yes, and an operator's if it takes one."""
    site = chat.site
    action = await site.action(await chat.confirm(card))
    while action.state == "paused":
        action = await site.waybill.actions.approve(action, "lead")
    assert action.state == "done", action.why
    await site.wait()
    return action


async def received(chat, opened):
    waybill = chat.site.waybill
    started = await waybill.actions.start(
        chat.id, "receive_return", {"order_id": opened.order_id, "return_id": opened.id}, "lead"
    )
    done = await waybill.actions.approve(started, "lead")
    assert done.state == "done"
    await chat.site.wait()
    return done


@pytest.fixture
def shopping(launch, tmp_path):
    """A shop that holds these records, and a chat with their customer. `policy` is `returns` in shop.yaml."""

    async def shopping(*records, policy=None, rules="", **options):
        (tmp_path / "config").mkdir(exist_ok=True)
        (tmp_path / "config/shop.yaml").write_text(
            f"returns: {policy or '{instructions: {en: Post it to us.}}'}"
        )
        (tmp_path / "config/rules.yaml").write_text(rules)
        site = await launch(**options)
        await site.demo.shop.load(records)
        return await site.chat("c9")

    return shopping
