"""Putting right damaged, wrong, missing or lost goods, with nothing sent back."""

from collections import Counter

from fallbacks.errors import BusinessError
from tools.changes.payments import automatic_refunds
from tools.changes.units import (
    ITEM_IDS,
    QUANTITIES,
    REASON,
    counted,
    item_lines,
    paid_for,
    refund_for,
    require_free,
    require_sent,
)
from tools.money import Money
from tools.records import Order, Return
from tools.signature import ORDER_ID, arguments
from tools.writes import NoInverse, Plan, Subject, WriteTool

SOME_ITEMS = arguments({"quantities": QUANTITIES, "reason": REASON}, order_id=ORDER_ID, item_ids=ITEM_IDS)


async def refund_items(
    subject: Subject, item_ids: list[str], quantities: list[int] | None = None, reason: str = ""
) -> Plan:
    order, units = subject.order, counted(item_ids, quantities)
    zero = Money.zero(order.total.currency)
    _require_possible(order, units)
    shares = await paid_for(subject, units)
    refund, amounts = refund_for(subject, units, sum(shares.values(), zero), fee=zero)
    none_was_sent_back = all(each.state == "kept" for each in order.returns.values())
    nothing_was_any_good = units == order.free_units and none_was_sent_back
    shipping = min(order.shipping or zero, order.refundable - refund)
    if nothing_was_any_good and zero < shipping:
        amounts = [("paid", refund), ("shipping", shipping)]
        refund += shipping
    if not refund.minor:
        raise BusinessError("refuse.nothing_to_refund", id=order.id)
    return Plan(
        changes={f"returns.{subject.key}": Return(units=units, state="kept", reason=reason, paid=shares)},
        transfers=automatic_refunds(order, refund),
        lines=item_lines(order.items_for(units)),
        amounts=amounts,
        units=units,
        uses_up_units=True,
    )


async def reship_items(
    subject: Subject, item_ids: list[str], quantities: list[int] | None = None, reason: str = ""
) -> Plan:
    order, units = subject.order, counted(item_ids, quantities)
    _require_possible(order, units)
    items = order.items_for(units)
    for item in items:
        product = await subject.product(item.product_id)
        if product and any(each.id == item.id and not each.available for each in product.variants):
            raise BusinessError("refuse.out_of_stock", name=item.name)
    return Plan(
        changes={f"replacements.{subject.key}": items},
        lines=[*(("to_send", item.counted) for item in items), ("new_address", str(order.address))],
        units=units,
    )


def _require_possible(order: Order, units: Counter[str]) -> None:
    if order.status in ("paid", "cancelled"):
        raise BusinessError(f"problem.order_{order.status}", id=order.id)
    require_free(order, units)
    require_sent(order, units)


TOOLS = [
    WriteTool(
        "refund_items",
        "Refund what was paid for some items, with nothing sent back.",
        SOME_ITEMS,
        plan=refund_items,
        depends_on=(),  # the plan checks that the units are still free
        idempotent=False,
        look_up="by_key",
        reads_back=("free_units", "refunded"),
        inverse=NoInverse("The money has been sent."),
        side_effects=("money_sent",),
        for_operators=True,
    ),
    WriteTool(
        "reship_items",
        "Send damaged, wrong or lost items again at no charge, if the customer asks for a replacement.",
        SOME_ITEMS,
        plan=reship_items,
        depends_on=("address",),
        idempotent=False,
        look_up="by_key",
        reads_back=("refundable",),  # a shop may make it an order of its own, and leave this one as it was
        inverse=NoInverse("The goods have been sent."),
        side_effects=("goods_sent",),
    ),
]
