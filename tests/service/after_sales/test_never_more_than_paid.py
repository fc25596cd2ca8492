"""No order of returns, refunds and removals pays back more than was paid.

The plans are applied as they are, so that no guard of a shop's can hide a wrong one.
"""

import random
from contextlib import suppress

import pytest

from fallbacks.errors import BusinessError
from prompts.profile import ReturnPolicy
from tests.service.after_sales.conftest import item, order, product, usd
from tools.money import Money
from tools.registry import TOOLS
from tools.writes import Subject, applied_to

PLANS = {tool.name: getattr(tool, "plan", None) for tool in TOOLS}
NAMES = ["Shirt", "Cap", "Mug"]


class Purchase:
    def __init__(self, seed, fee):
        self.random, self.policy = random.Random(seed), ReturnPolicy(fee={"USD": fee})
        pick = self.random.randint
        items = [item(name, pick(0, 9000) / 100, pick(1, 7)) for name in NAMES[: pick(1, 3)]]
        listed = sum(each.price.minor * each.quantity for each in items)
        self.goods, shipping = Money(minor=listed * pick(30, 125) // 100, currency="USD"), usd(pick(0, 1) * 7)
        self.order = order(str(self.goods + shipping), *items, status="paid", shipping=shipping)
        self.products = {
            e.product_id: product(e.name, e.price.amount, pick(1, 120), pick(1, 120)) for e in items
        }
        self.keys = map(str, range(1000))

    async def do(self, tool, **arguments):
        async def no_account():
            return None

        async def product_of(product_id):
            return self.products[product_id]

        subject = Subject(self.order, no_account, product_of, key=next(self.keys), policy=self.policy)
        with suppress(BusinessError):
            plan = await PLANS[tool](subject, **arguments)
            self.order = applied_to(self.order, plan.changes, plan.transfers, self.order.placed_at)
        assert self.order.refundable.minor >= 0
        assert self.order.given_up <= self.order.units

    def some_units(self):
        """At times more than there are."""
        ids = self.random.sample(sorted(self.order.units), self.random.randint(1, len(self.order.units)))
        return {"item_ids": ids, "quantities": [self.random.randint(1, 3) for _ in ids]}

    def a_swap(self):
        old = self.random.choice(self.order.items)
        return [{"item_id": old.id, "new_item_id": f"{old.product_id}-{self.random.randint(1, 3)}"}]

    async def step(self, tool):
        match tool:
            case "ship":
                self.order = self.order.model_copy(update={"status": "delivered"})
            case "request_refund":
                await self.do(tool, amount=self.random.randint(1, 20_000) / 100, reason="")
            case "receive_return":
                await self.do(tool, return_id=self.random.choice([*self.order.returns, "none"]))
            case "change_items" | "exchange_items":
                await self.do(tool, swaps=self.a_swap())
            case _:
                await self.do(tool, **self.some_units())

    async def play(self, before_shipping, after):
        for tool in [*self.random.choices(before_shipping, k=2), "ship", *self.random.choices(after, k=8)]:
            await self.step(tool)
        for item_id in [*self.order.free_units.elements()]:
            await self.do("return_items", item_ids=[item_id])
        for key in self.random.sample(sorted(self.order.open_returns), len(self.order.open_returns)):
            await self.do("receive_return", return_id=key)
        assert (self.order.free_units, self.order.open_returns) == ({}, {})


@pytest.mark.parametrize("fee", [0, 5])
async def test_nothing_pays_back_more_than_was_paid(fee):
    for seed in range(100):
        purchase = Purchase(seed, fee)
        await purchase.play(
            ["remove_items", "change_items", "request_refund"],
            ["return_items", "exchange_items", "receive_return", "refund_items", "request_refund"],
        )
        charged = sum(each.amount.minor for each in purchase.order.payments if each.kind == "payment")
        assert purchase.order.refunded.minor <= charged, seed


async def test_the_shares_of_all_the_units_add_up_to_the_cent():
    for seed in range(100):
        purchase = Purchase(seed, fee=0)
        await purchase.play(["remove_items"], ["return_items", "receive_return", "refund_items"])
        all_failed = all(each.state == "kept" for each in purchase.order.returns.values())
        shipping = purchase.order.shipping * all_failed
        assert purchase.order.refunded == purchase.goods + shipping, seed
