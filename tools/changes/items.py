"""Changing and removing the items of an order that has not shipped."""

from fallbacks.errors import BusinessError
from tools.changes.payments import METHOD, automatic_refunds, method_named, settling
from tools.changes.swaps import SWAPS, Swaps, difference_of, read_swaps, units_of
from tools.changes.units import (
    ITEM_IDS,
    QUANTITIES,
    REASON,
    counted,
    item_lines,
    paid_for,
    refund_for,
    require_free,
)
from tools.money import Money
from tools.records import Item, Order
from tools.shares import paid_by_item
from tools.signature import ORDER_ID, arguments
from tools.writes import NoInverse, Plan, Subject, WriteTool


async def change_items(subject: Subject, swaps: Swaps, payment_method: str | None = None) -> Plan:
    order = subject.order
    found = await read_swaps(subject, swaps)
    items = _with_what_was_paid(order)
    for swap in found:
        items, place, paid = _without(items, swap.old)
        items.insert(place, swap.new.model_copy(update={"paid": paid + swap.difference}))
    difference = difference_of(order, found)
    return Plan(
        changes={"items": items, "total": order.total + difference, "items_changed": True},
        transfers=settling(difference, await method_named(subject, payment_method)),
        lines=[swap.line for swap in found],
        units=units_of([swap.old for swap in found]),
    )


async def remove_items(
    subject: Subject, item_ids: list[str], quantities: list[int] | None = None, reason: str = ""
) -> Plan:
    order, units = subject.order, counted(item_ids, quantities)
    zero = Money.zero(order.total.currency)
    if order.status != "paid":
        why = {"cancelled": "rule.cancelled", "unknown": "refuse.unsupported"}.get(order.status)
        raise BusinessError(why or "rule.shipped", status=order.told_status, id=order.id)
    require_free(order, units)
    if units == order.units:
        raise BusinessError("refuse.nothing_left", id=order.id)
    items = _with_what_was_paid(order)
    for item in order.items_for(units):
        items, _, _ = _without(items, item)
    paid = sum((await paid_for(subject, units)).values(), zero)
    refund, amounts = refund_for(subject, units, paid, fee=zero)
    return Plan(
        changes={"items": items, "total": order.total - paid},
        transfers=automatic_refunds(order, refund),
        lines=item_lines(order.items_for(units)),
        amounts=amounts,
        units=units,
        uses_up_units=True,
    )


def _with_what_was_paid(order: Order) -> list[Item]:
    """Written into each line, so that a change to one line leaves the others' shares as they are."""
    items, paid = order.items, {}
    for item_id, whole in paid_by_item(order).items():
        paid[item_id] = iter(whole.shared([item.quantity for item in items if item.id == item_id]))
    return [item.model_copy(update={"paid": next(paid[item.id])}) for item in items]


def _without(items: list[Item], old: Item) -> tuple[list[Item], int, Money]:
    """The lines that are left, where the units stood among them, and what was paid for those units."""
    kept: list[Item] = []
    to_take, released, position = old.quantity, Money.zero(old.price.currency), 0
    for item in items:
        taken = min(to_take, item.quantity) if item.id == old.id else 0
        assert item.paid
        share, rest = item.paid.shared([taken, item.quantity - taken])
        if taken < item.quantity:
            kept.append(item.model_copy(update={"quantity": item.quantity - taken, "paid": rest}))
        if taken:
            to_take -= taken
            released += share
            position = len(kept)
    return kept, position, released


TOOLS = [
    WriteTool(
        "change_items",
        "Swap items of an order that has not shipped for other variants. List every swap in one call.",
        arguments({"payment_method": METHOD}, order_id=ORDER_ID, swaps=SWAPS),
        plan=change_items,
        depends_on=("status", "items"),
        idempotent=False,
        look_up="by_key",
        reads_back=("units", "refundable"),
        inverse=NoInverse("The difference in price has been charged or refunded."),
        side_effects=("money_sent",),
    ),
    WriteTool(
        "remove_items",
        "Take some items off an order that has not shipped, and refund them. The rest still ships.",
        arguments({"quantities": QUANTITIES, "reason": REASON}, order_id=ORDER_ID, item_ids=ITEM_IDS),
        plan=remove_items,
        depends_on=("status", "items"),
        idempotent=False,
        look_up="by_key",
        reads_back=("units", "refunded"),
        inverse=NoInverse("The money has been sent, and the stock released."),
        side_effects=("money_sent", "stock_released"),
    ),
]
