"""What was really paid for some of an order's units: after discounts, with tax, and without shipping."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tools.money import Money
from tools.records import Order, Return, Units


def paid_by_item(order: Order) -> dict[str, Money]:
    """What the shop does not give line by line is shared out by price."""
    zero = Money.zero(order.total.currency)
    unknown = [item for item in order.items if not item.paid]
    known = [(item, item.paid) for item in order.items if item.paid]
    rest = order.total - (order.shipping or zero) - sum((paid for _, paid in known), zero)
    shares = max(rest, zero).shared([item.price.minor * item.quantity for item in unknown])
    paid = dict.fromkeys(order.units, zero)
    for item, share in [*known, *zip(unknown, shares, strict=True)]:
        paid[item.id] += share
    return paid


def shares_of(order: Order, units: Units, earlier: Sequence[Return]) -> dict[str, Money]:
    """Each takes its part of what the `earlier` returns leave, so the last unit gets the odd cent."""
    left, units_left = paid_by_item(order), order.units

    def share(item_id: str, count: int) -> Money:
        return left[item_id].shared([count, max(0, units_left[item_id] - count)])[0]

    for each in earlier:
        for item_id in each.units.keys() & left.keys():
            left[item_id] -= each.paid.get(item_id) or share(item_id, each.units[item_id])
        units_left -= Counter(each.units)
    return {item_id: share(item_id, count) for item_id, count in units.items() if item_id in left}


def promised(order: Order, returns: Iterable[Return]) -> Money:
    """What these returns will pay back once the goods arrive."""
    zero = Money.zero(order.total.currency)

    def due(each: Return) -> Money:
        if each.new_units:
            return -(each.difference or zero)
        return each.refund or sum(shares_of(order, each.units, []).values(), zero) - (each.fee or zero)

    return sum((max(due(each), zero) for each in returns), zero)
