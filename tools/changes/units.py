"""The units that a call names, and what they are worth."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import zip_longest

from fallbacks.errors import BusinessError
from tools.money import Money
from tools.records import Item, Order, Return, Units
from tools.shares import promised, shares_of
from tools.signature import text
from tools.writes import Arguments, Subject

Amounts = list[tuple[str, Money]]

MOST_UNITS = 10_000  # of one item
FIELD = "units."  # in a form, followed by an item's id
COUNT = re.compile(r"[1-9][0-9]{0,4}")
ITEM_ID = text("An item_id in the order.", 200)
ITEM_IDS = {"type": "array", "items": ITEM_ID, "minItems": 1, "maxItems": 500}
QUANTITY = {"type": "integer", "minimum": 1, "maximum": MOST_UNITS}
QUANTITIES = ITEM_IDS | {"items": QUANTITY, "description": "How many of each of item_ids. Default 1."}
REASON = {"type": "string", "description": "Why, in the customer's words.", "maxLength": 4000}
NTH = QUANTITY | {"description": "2 if it is for further units, while a first such request still waits."}


def counted(item_ids: list[str], quantities: list[int] | None = None) -> Counter[str]:
    """An id that is listed twice counts twice."""
    if len(quantities or []) > len(item_ids):
        raise BusinessError("refuse.field", field="quantities")
    units = Counter[str]()
    for item_id, quantity in zip_longest(item_ids, quantities or [], fillvalue=1):
        units[str(item_id)] += int(quantity)
    return units


def as_arguments(units: Units) -> dict[str, object]:
    return {"item_ids": list(units), "quantities": list(units.values())}


def as_form(units: Units) -> dict[str, str]:
    return {f"{FIELD}{item_id}": str(count) for item_id, count in units.items()}


def units_in(form: Mapping[str, str]) -> Units:
    """Anything but a whole number above zero is left out."""
    picked = {name.removeprefix(FIELD): count for name, count in form.items() if name.startswith(FIELD)}
    return {item_id: int(count) for item_id, count in picked.items() if COUNT.fullmatch(count)}


def canonical_units(arguments: Arguments) -> Arguments:
    """So that two ways of asking for the same units are known for the same request."""
    if "item_ids" in arguments:
        units = counted(arguments["item_ids"], arguments.get("quantities", [])[: len(arguments["item_ids"])])
        plain = {"item_ids": dict(units), "quantities": ""}
    elif "swaps" in arguments:
        swaps = arguments["swaps"]
        pairs = [f"{each['item_id']} {each['new_item_id']}" for each in swaps]
        plain = {"swaps": dict(counted(pairs, [each.get("quantity", 1) for each in swaps]))}
    else:
        return arguments
    return {"nth": 1, "faulty": False} | arguments | plain


def require_free(order: Order, units: Counter[str]) -> None:
    if not units <= order.units:
        raise BusinessError("refuse.not_in_order")
    if order.status in ("return_requested", "exchange_requested") and not order.open_returns:
        raise BusinessError("refuse.unknown_return", id=order.id)  # a file does not say which units it has
    if short := units - order.free_units:
        (item, *_) = order.items_for(short)
        raise BusinessError("refuse.given_up", name=item.name, left=order.free_units[item.id], id=order.id)


def require_sent(order: Order, units: Units) -> None:
    if order.partly_shipped and not order.still_to_ship:
        raise BusinessError("refuse.partly_sent", id=order.id)
    with_the_customer = order.free_units - order.still_to_ship
    if unsent := order.items_for((Counter(units) - with_the_customer) & order.still_to_ship):
        raise BusinessError("refuse.not_sent_yet", name=unsent[0].name, id=order.id)


def item_lines(items: list[Item]) -> list[tuple[str, str]]:
    return [("items", item.counted) for item in items]


def returns_so_far(subject: Subject, units: Units) -> list[Return]:
    """The order's returns, and those that wait to be made if there are units enough for them and these."""
    order = subject.order
    waiting = [each for plan in subject.waiting if plan.uses_up_units for each in plan.returns]
    wanted = sum((Counter(each.units) for each in waiting), Counter(units))
    return [*order.returns.values(), *(waiting if wanted <= order.free_units else [])]


async def paid_for(subject: Subject, units: Units) -> dict[str, Money]:
    """What was paid for these units, by item."""
    shares = shares_of(subject.order, units, returns_so_far(subject, units))
    if quoted := await subject.quote(units):
        return dict(zip(shares, quoted.shared([each.minor for each in shares.values()]), strict=True))
    return shares


def refund_for(subject: Subject, units: Units, paid: Money, fee: Money) -> tuple[Money, Amounts]:
    """The refund, and the lines that explain it. It leaves out money already refunded or promised."""
    order, zero = subject.order, Money.zero(paid.currency)
    if paid.minor and not order.payments:  # cash on delivery, perhaps
        raise BusinessError("refuse.not_paid", id=order.id)
    still_open = (each for each in returns_so_far(subject, units) if each.state == "open")
    refund = max(zero, min(paid - fee, order.refundable - promised(order, still_open)))
    less = [("fee", -fee), ("paid_back_before", refund - paid + fee)]
    less = [(label, amount) for label, amount in less if amount.minor]
    return refund, [("paid", paid), *less] if less else []
