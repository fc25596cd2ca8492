"""Returns and exchanges: asking for one, and settling it when the goods are back."""

from dataclasses import replace

from fallbacks.errors import BusinessError
from tools.changes.payments import (
    METHOD,
    amount_in,
    is_manual,
    method_named,
    refunds_of,
    settling,
)
from tools.changes.swaps import SWAPS, Swaps, difference_of, in_stock, read_swaps, units_of
from tools.changes.units import (
    ITEM_IDS,
    NTH,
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
from tools.signature import ORDER_ID, arguments, text
from tools.writes import RESTORE, NoInverse, Plan, Subject, Transfer, WriteTool

RETURN_ID = text("The return's key.")
FAULTY = {"type": "boolean", "description": "True if they are damaged, faulty or not what was ordered."}


async def return_items(
    subject: Subject,
    item_ids: list[str],
    quantities: list[int] | None = None,
    reason: str = "",
    faulty: bool = False,
    payment_method: str | None = None,
    nth: int = 1,  # it only tells this request from an earlier one
) -> Plan:
    order, units = subject.order, counted(item_ids, quantities)
    zero = Money.zero(order.total.currency)
    require_free(order, units)
    require_sent(order, units)
    method_id = await _method_for_a_refund(subject, payment_method)
    shares = await paid_for(subject, units)
    paid = sum(shares.values(), zero)
    fee = zero if faulty else min(paid, Money.of(subject.policy.fee.get(zero.currency, 0), zero.currency))
    refund, amounts = refund_for(subject, units, paid, fee)
    entry = Return(units=units, reason=reason, method_id=method_id, paid=shares, fee=fee, refund=refund)
    return Plan(
        changes={f"returns.{subject.key}": entry},
        later=await _settling(subject, entry, -refund),
        lines=item_lines(order.items_for(units)),
        amounts=amounts,
        units=units,
        uses_up_units=True,
        task="" if subject.policy.instructions else "instructions",
    )


async def exchange_items(
    subject: Subject, swaps: Swaps, reason: str = "", payment_method: str | None = None, nth: int = 1
) -> Plan:
    found = await read_swaps(subject, swaps)
    units = units_of([swap.old for swap in found])
    require_sent(subject.order, units)
    difference = difference_of(subject.order, found)
    entry = Return(
        units=units,
        new_units=units_of([swap.new for swap in found]),
        reason=reason,
        method_id=(await method_named(subject, payment_method)).id if payment_method else "",
        difference=difference,
    )
    return Plan(
        changes={f"returns.{subject.key}": entry},
        later=await _settling(subject, entry, difference),
        lines=[swap.line for swap in found],
        units=units,
        uses_up_units=True,
        task="" if subject.policy.instructions else "instructions",
    )


async def receive_return(
    subject: Subject, return_id: str, amount: float | None = None, reason: str = ""
) -> Plan:
    order = subject.order
    entry = _open_return(order, return_id)
    items = order.items_for(entry.units)
    new_items = [await in_stock(subject, items, *each) for each in entry.new_units.items()]
    refund = min(await _due(subject, return_id), order.refundable)  # negative for a dearer exchange
    amounts = []
    if amount is not None:
        due, refund = refund, amount_in(order, amount)
        if due < refund:
            raise BusinessError("refuse.more_than_due", due=max(due, Money.zero(due.currency)))
        amounts = [("due", due), ("deduction", refund - due)]

    transfers = await _settling(subject, entry, -refund)
    lines = item_lines(items) + [("to_send", item.counted) for item in new_items]
    changes = {f"returns.{return_id}": entry.model_copy(update={"state": "received"})}
    return Plan(
        changes=changes | ({f"replacements.{subject.key}": new_items} if new_items else {}),
        transfers=[each for each in transfers if not is_manual(order, each)],
        owed=[each for each in transfers if is_manual(order, each)],
        lines=[*lines, ("reason", reason)] if reason else lines,
        amounts=amounts,
        units=entry.units,
        agreed_before=True,
    )


async def close_return(subject: Subject, return_id: str) -> Plan:
    entry = _open_return(subject.order, return_id)
    lines = item_lines(subject.order.items_for(entry.units))
    return Plan(changes={f"returns.{return_id}": None}, lines=lines, units=entry.units)


def _open_return(order: Order, return_id: str) -> Return:
    if not (entry := order.open_returns.get(return_id)):
        raise BusinessError("refuse.return_not_open")
    return entry


async def _due(subject: Subject, return_id: str) -> Money:
    order = subject.order
    entry, zero = order.returns[return_id], Money.zero(order.total.currency)
    if entry.new_units:
        return -(entry.difference or zero)
    if entry.refund:
        return entry.refund
    others = {key: each for key, each in order.returns.items() if key != return_id}
    before_it = replace(subject, record=order.model_copy(update={"returns": others}))
    paid = await paid_for(before_it, entry.units)
    return max(zero, sum(paid.values(), zero) - (entry.fee or zero))


async def _method_for_a_refund(subject: Subject, name: str | None) -> str:
    """Empty for the way that the money came."""
    if not name or (method := await method_named(subject, name)).id == subject.order.payment_method_id:
        return ""
    if not method.gift_balance:
        raise BusinessError("refuse.refund_method")
    return method.id


async def _settling(subject: Subject, entry: Return, charge: Money) -> list[Transfer]:
    if charge.minor <= 0 and entry.method_id in ("", subject.order.payment_method_id):
        return refunds_of(subject.order, -charge)
    return settling(charge, await method_named(subject, entry.method_id))


TOOLS = [
    WriteTool(
        "return_items",
        "Ask to return delivered items. The refund follows once they are back.",
        arguments(
            {
                "quantities": QUANTITIES,
                "reason": REASON,
                "faulty": FAULTY,
                "payment_method": METHOD,
                "nth": NTH,
            },
            order_id=ORDER_ID,
            item_ids=ITEM_IDS,
        ),
        plan=return_items,
        depends_on=(),  # the plan checks that the units are still free
        idempotent=False,
        look_up="by_key",
        reads_back=("expected_back",),
        inverse=RESTORE,
        side_effects=("instructions_sent",),
    ),
    WriteTool(
        "exchange_items",
        "Ask to exchange delivered items for other variants. List every swap in one call.",
        arguments({"reason": REASON, "payment_method": METHOD, "nth": NTH}, order_id=ORDER_ID, swaps=SWAPS),
        plan=exchange_items,
        depends_on=(),
        idempotent=False,
        look_up="by_key",
        reads_back=("expected_back",),
        inverse=RESTORE,
        side_effects=("instructions_sent",),
    ),
    WriteTool(
        "receive_return",
        "The goods of a return are back: refund them, or send the new ones of an exchange.",
        arguments(
            {
                "amount": {"type": "number", "minimum": 0, "description": "To refund less than is due."},
                "reason": text("Why it is less. The customer reads this.", 500),
            },
            order_id=ORDER_ID,
            return_id=RETURN_ID,
        ),
        plan=receive_return,
        depends_on=(),
        idempotent=False,
        look_up="by_key",
        reads_back=("expected_back", "refundable"),
        inverse=NoInverse("The money or the new goods have been sent."),
        side_effects=("money_sent",),
        for_operators=True,
    ),
    WriteTool(
        "close_return",
        "The goods of a return are not coming. Nothing is refunded, and its units are free again.",
        arguments(order_id=ORDER_ID, return_id=RETURN_ID),
        plan=close_return,
        depends_on=(),
        idempotent=False,
        look_up="by_key",
        reads_back=("expected_back",),
        inverse=RESTORE,
        side_effects=(),
        for_operators=True,
    ),
]
