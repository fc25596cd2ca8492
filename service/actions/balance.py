"""After any write, an order's total and payments must have moved only as planned."""

from tools.money import Money
from tools.records import Order
from tools.writes import Balance, Fields, Plan, Record


def unplanned(before: Balance | None, plan: Plan, after: Record) -> Fields:
    """Those of `total` and `refundable` that are not as they should be, each with its right value."""
    if not (before and isinstance(after, Order)):
        return {}
    amounts = (-each.amount if each.kind == "refund" else each.amount for each in plan.transfers)
    moved = sum(amounts, Money.zero(before.total.currency))
    total = Money.model_validate(plan.changes.get("total", before.total))
    right = {}
    # Some shops keep the total as it was ordered, and others take refunds off it.
    if after.total not in (total, before.total, before.total + moved) and not plan.may_change_total:
        right["total"] = total.model_dump()
    if after.refundable != before.refundable + moved:
        right["refundable"] = (before.refundable + moved).model_dump()
    return right


def with_the_new_total(before: Balance | None, plan: Plan, after: Record) -> Plan:
    """If the total is no longer what was paid, the receipt says so, and a person settles it."""
    if not (before and isinstance(after, Order)) or after.total == before.total:
        return plan.model_copy(update={"may_change_total": False})
    paid = after.refundable + after.refunded + after.refunding if after.payments else before.total
    if after.total == paid:
        return plan.model_copy(update={"may_change_total": False, "task": "total_restored"})
    amounts = [("total_before", paid), ("total_now", after.total)]
    return plan.model_copy(update={"may_change_total": True, "amounts": amounts, "task": "total_changed"})
