"""Swapping units for another variant of the same product, before shipping or after."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from fallbacks.errors import BusinessError
from tools.changes.units import ITEM_ID, ITEM_IDS, QUANTITY, require_free
from tools.money import Money
from tools.records import Item, Order
from tools.shares import paid_by_item
from tools.signature import arguments, text
from tools.writes import Subject

SWAPS = ITEM_IDS | {
    "items": arguments(
        {"quantity": QUANTITY}, item_id=ITEM_ID, new_item_id=text("Another variant, from get_product.", 200)
    )
}
Swaps = list[dict[str, Any]]


@dataclass(frozen=True)
class Swap:
    old: Item
    new: Item  # both have the quantity that is swapped
    difference: Money  # negative when the customer gets money back

    @property
    def line(self) -> tuple[str, str]:
        old = self.old.counted if self.old.quantity > 1 else self.old
        return "swap", f"{old} → {self.new}"


async def read_swaps(subject: Subject, swaps: Swaps) -> list[Swap]:
    order, units = subject.order, Counter[str]()
    for swap in swaps:
        units[swap["item_id"]] += int(swap.get("quantity", 1))
    require_free(order, units)
    found = []
    for swap in swaps:
        (old,) = order.items_for({swap["item_id"]: int(swap.get("quantity", 1))})
        new = await in_stock(subject, [old], swap["new_item_id"], old.quantity)
        if new.id == old.id or new.price.currency != old.price.currency:
            raise BusinessError("refuse.not_a_variant", name=old.name)
        found.append(Swap(old, new, _difference(order, old, new)))
    return found


async def in_stock(subject: Subject, like: list[Item], variant_id: str, quantity: int) -> Item:
    """The variant as an item. It must be in stock, and of the same product as one of `like`."""
    for old in like:
        product = await subject.product(old.product_id)
        for variant in product.variants if product else []:
            if variant.id == variant_id:
                if not variant.available:
                    raise BusinessError("refuse.out_of_stock", name=old.name)
                own = variant.model_dump(include={"id", "options", "price"})
                return Item(**own, product_id=old.product_id, name=old.name, quantity=quantity)
    raise BusinessError("refuse.not_a_variant", name=like[0].name)


def difference_of(order: Order, swaps: list[Swap]) -> Money:
    difference = sum((swap.difference for swap in swaps), Money.zero(order.total.currency))
    if -difference.minor > order.refundable.minor:
        raise BusinessError("refuse.more_than_paid", left=f"{order.refundable} {difference.currency}")
    return difference


def units_of(items: list[Item]) -> Counter[str]:
    return sum((Counter({item.id: item.quantity}) for item in items), Counter[str]())


def _difference(order: Order, old: Item, new: Item) -> Money:
    """Money back has the discount that the old item had, or it could be more than was paid for it."""
    listed = (new.price - old.price) * old.quantity
    paid, asked = paid_by_item(order)[old.id].minor, old.price.minor * order.units[old.id]
    if listed.minor < 0 and paid < asked:
        money_back, _discount = (-listed).shared([paid, asked - paid])
        return -money_back
    return listed
