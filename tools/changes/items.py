"""Changing, returning and exchanging an order's items. An id that is listed twice means two of that item."""

from collections import Counter

from fallbacks.errors import BusinessError
from tools.changes.payments import METHOD, method_named, settling
from tools.money import Money
from tools.records import Item, Order, ReturnRequest
from tools.signature import ORDER_ID, arguments, text
from tools.writes import RESTORE, NoInverse, Plan, Subject, WriteTool

ITEM_ID = text("An item_id in the order.", 60)
ITEM_IDS = {
    "type": "array",
    "items": ITEM_ID,
    "minItems": 1,
    "maxItems": 50,
    "description": "One entry for each unit.",
}
SWAPS = ITEM_IDS | {
    "items": arguments(item_id=ITEM_ID, new_item_id=text("Another variant, from get_product.", 60))
}
Swaps = list[dict[str, str]]


async def change_items(subject: Subject, swaps: Swaps, payment_method: str | None = None) -> Plan:
    order = subject.order
    pairs = await _pairs(subject, swaps)
    items = list(order.items)
    for old, new in pairs:
        at = next(index for index, item in enumerate(items) if item.id == old.id)
        # One unit is swapped. Any others of that item stay, ahead of the new one.
        rest = items[at].model_copy(update={"quantity": items[at].quantity - 1})
        items[at : at + 1] = [rest, new] if rest.quantity else [new]
    difference = _difference(order, pairs)
    return Plan(
        changes={
            "items": [item.model_dump() for item in items],
            "total": (order.total + difference).model_dump(),
            "items_changed": True,
        },
        transfers=settling(difference, await method_named(subject, payment_method)),
        lines=[("swap", f"{old} → {new}") for old, new in pairs],
    )


async def return_items(subject: Subject, item_ids: list[str], payment_method: str | None = None) -> Plan:
    order = subject.order
    units = _units(order, item_ids)
    method = await method_named(subject, payment_method)
    if method.id != order.payment_method_id and not method.gift_balance:
        raise BusinessError("refuse.refund_method")
    # A discount or an earlier refund may have left less to give back than the items' prices.
    worth = min(sum(unit.price.minor for unit in units), order.refundable.minor)
    request = ReturnRequest(item_ids=sorted(item_ids), method_id=method.id)
    return Plan(
        changes={"status": "return_requested", "return_request": request.model_dump()},
        later=settling(Money(minor=-worth, currency=order.total.currency), method),
        lines=[("items", f"{count} × {name}") for name, count in Counter(map(str, units)).items()],
    )


async def exchange_items(subject: Subject, swaps: Swaps, payment_method: str | None = None) -> Plan:
    pairs = await _pairs(subject, swaps)
    method = await method_named(subject, payment_method)
    difference = _difference(subject.order, pairs)
    request = ReturnRequest(
        item_ids=[old.id for old, _ in pairs],
        new_item_ids=[new.id for _, new in pairs],
        method_id=method.id,
        difference=difference,
    )
    return Plan(
        changes={"status": "exchange_requested", "return_request": request.model_dump()},
        later=settling(difference, method),
        lines=[("swap", f"{old} → {new}") for old, new in pairs],
    )


def _units(order: Order, item_ids: list[str]) -> list[Item]:
    ordered = Counter[str]()
    for item in order.items:
        ordered[item.id] += item.quantity
    if any(count > ordered[item_id] for item_id, count in Counter(item_ids).items()):
        raise BusinessError("refuse.not_in_order")
    return [next(item for item in order.items if item.id == item_id) for item_id in item_ids]


async def _pairs(subject: Subject, swaps: Swaps) -> list[tuple[Item, Item]]:
    units = _units(subject.order, [swap["item_id"] for swap in swaps])
    pairs = []
    for old, swap in zip(units, swaps, strict=True):
        product = await subject.product(old.product_id)
        variants = product.variants if product else []
        variant = next((each for each in variants if each.id == swap["new_item_id"]), None)
        if not variant or variant.id == old.id or variant.price.currency != old.price.currency:
            raise BusinessError("refuse.not_a_variant", name=old.name)
        if not variant.available:
            raise BusinessError("refuse.out_of_stock", name=old.name)
        new = Item(
            id=variant.id,
            product_id=old.product_id,
            name=old.name,
            options=variant.options,
            price=variant.price,
        )
        pairs.append((old, new))
    return pairs


def _difference(order: Order, pairs: list[tuple[Item, Item]]) -> Money:
    """What the new items cost more than the old. Negative when the customer gets money back."""
    zero = Money(minor=0, currency=order.total.currency)
    difference = sum((new.price - old.price for old, new in pairs), zero)
    if -difference.minor > order.refundable.minor:
        raise BusinessError("refuse.more_than_paid", left=f"{order.refundable} {difference.currency}")
    return difference


TOOLS = [
    WriteTool(
        "change_items",
        "Swap items of an order that has not shipped for other variants. List every swap in one call.",
        arguments({"payment_method": METHOD}, order_id=ORDER_ID, swaps=SWAPS),
        plan=change_items,
        depends_on=("status", "items"),
        idempotent=False,
        look_up="by_key",
        reads_back=("items", "refundable"),
        inverse=NoInverse("The difference in price has been charged or refunded."),
        side_effects=("money_sent",),
    ),
    WriteTool(
        "return_items",
        "Ask to return delivered items. The refund follows once they are back.",
        arguments({"payment_method": METHOD}, order_id=ORDER_ID, item_ids=ITEM_IDS),
        plan=return_items,
        depends_on=("items", "return_request"),
        idempotent=False,
        look_up="by_key",
        reads_back=("status", "return_request"),
        inverse=RESTORE,
        side_effects=("instructions_sent",),
    ),
    WriteTool(
        "exchange_items",
        "Ask to exchange delivered items for other variants. List every swap in one call.",
        arguments({"payment_method": METHOD}, order_id=ORDER_ID, swaps=SWAPS),
        plan=exchange_items,
        depends_on=("items", "return_request"),
        idempotent=False,
        look_up="by_key",
        reads_back=("status", "return_request"),
        inverse=RESTORE,
        side_effects=("instructions_sent",),
    ),
]
