"""What the journal knows was done counts, even where the shop's copy of an order does not show it.

An imported order goes back in time when an older export is imported again. And any shop may lack a refund
that an operator has seen go through at the payment provider.
"""

from collections import Counter
from collections.abc import Sequence

from fallbacks.database import Database
from service.store import action_rows
from service.store.tables import Action
from tools.money import Money
from tools.records import Order, Payment
from tools.writes import Fields, applied_to, fields_of, shows

# An export with one of these statuses has not caught up with the change. With any other, it is the newer.
NOT_CAUGHT_UP = {"cancelled": ("paid", "unknown")}


async def with_done_changes(database: Database, orders: list[Order]) -> list[Order]:
    if not orders:
        return orders
    done = await database.read(action_rows.done_on, [f"order:{order.id}" for order in orders])
    return [laid_over(order, [each for each in done if each.order_id == order.id]) for order in orders]


def laid_over(order: Order, done: Sequence[Action]) -> Order:
    """`done` is in the order in which it was written."""
    # In a live shop, a field that differs is somebody's later change.
    changes = _missing_changes(order, done) if order.copied_at else _replacements(order, done)
    refunds = _missing_refunds(order, done)
    if not changes and not refunds:
        return order
    return applied_to(order, changes | {"payments": [*order.payments, *refunds]}, [], at=None)


def already_shows(copy: Order, done: Sequence[Action], action: Action) -> bool:
    """Whether an export has caught up with an action that the journal does not yet have as done."""
    changes = action.plan.changes
    if "status" in changes:
        return bool(copy.status == changes["status"])
    if any(each.state == "open" for each in action.plan.returns):  # of which an export has only the status
        return copy.status.endswith("_requested") and not laid_over(copy, done).returns
    return shows(copy, changes) and _missing_refunds(copy, [*done, action]) == _missing_refunds(copy, done)


def _replacements(order: Order, done: Sequence[Action]) -> Fields:
    """A shop may send one as an order of its own, of which this one shows nothing."""
    changes = {name: value for action in done for name, value in action.plan.changes.items()}
    missing = [name for name in changes if name.startswith("replacements.")]
    return {name: changes[name] for name, shown in fields_of(order, missing).items() if not shown}


def _missing_changes(copy: Order, done: Sequence[Action]) -> Fields:
    changes: Fields = {}
    for action in done:
        wanted = action.plan.changes
        if status := wanted.get("status"):
            is_older = copy.status in NOT_CAUGHT_UP.get(status, [action.before["status"]])
        else:
            # It still has the values that this change replaced, or those that an earlier one did.
            shown, before = _but_the_phone(fields_of(copy, wanted)), _but_the_phone(action.before)
            is_older = all(name in changes or shown[name] == before[name] for name in wanted)
        if is_older:
            changes |= wanted
    return changes


def _but_the_phone(fields: Fields) -> Fields:
    """One export of an order may have the recipient's, and the next not."""
    return fields | {"address": fields["address"] | {"phone": ""}} if "address" in fields else fields


def _missing_refunds(order: Order, done: Sequence[Action]) -> list[Payment]:
    """Say the order showed 5 as refunded when the journal refunded 30, so it should show 35.

    If it shows only the 5, the 30 is missing. If it shows 15, in whatever parts, 20 of the 30 is.
    """
    currency = order.total.currency
    made: list[Payment] = []
    expected = 0  # minor units that the order must show as refunded by now, whoever refunded them
    for action in done:
        transfers = action.plan.transfers
        # Beside a charge, a refund only moves a payment from one method to another.
        if transfers and all(
            each.kind == "refund" and each.amount.currency == currency for each in transfers
        ):
            earlier = action.seen.refunded.minor if isinstance(action.seen, Order) else 0
            expected = max(expected, earlier) + sum(each.amount.minor for each in transfers)
            made += [Payment(**dict(each), at=action.moved_at) for each in transfers]

    gap = expected - order.refunded.minor - order.refunding.minor
    shown = Counter(payment.amount for payment in order.payments if payment.kind == "refund")
    missing = []
    for refund in made:
        if shown[refund.amount]:
            shown[refund.amount] -= 1
        elif gap > 0:
            refund.amount = Money(minor=min(gap, refund.amount.minor), currency=currency)
            gap -= refund.amount.minor
            missing.append(refund)
    return missing
