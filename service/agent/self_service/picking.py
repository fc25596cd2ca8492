"""Which of an order's units a request is about: read from its words, or picked in a form."""

from collections import Counter

from service.agent.turn import Turn
from service.agent.understanding.items import items_best_named
from service.agent.understanding.mentions import without_asides
from service.store.agenda import Request
from tools.cards import FormField
from tools.changes.units import FIELD
from tools.records import Item, Order, Units

MOST_BUTTONS = 4  # items that each get buttons of their own


def items_meant(turn: Turn, request: Request, order: Order) -> list[Item]:
    """Those that the latest words name, or leave over: "everything except the socks"."""
    for text in reversed(request.said):
        ruled_out = items_best_named(turn.language.ruled_out(text), order.items)
        asked = without_asides(turn.language.not_ruled_out(text), order.items, turn.language)
        named = items_best_named(asked, order.items)
        if request.details.problem == "missing":
            came = [each[0] for each in turn.language.details.came.finditer(turn.language.standard(text))]
            ruled_out += items_best_named(" ".join(came), order.items) if len(order.units) > 1 else []
            named = [item for item in named if item not in ruled_out]
        if named or ruled_out:
            return [item for item in named or order.items if item not in ruled_out]
    return []


def units_meant(turn: Turn, request: Request, order: Order, to_hand: Units) -> Units:
    """Of an item that is named without a number, all that are `to_hand`."""
    details = request.details

    def whole(items: list[Item]) -> Units:
        return {item.id: to_hand.get(item.id) or order.units[item.id] for item in items}

    if named := items_meant(turn, request, order):
        units = whole(named)
    elif details.units:
        units = dict(details.units)
    elif details.everything or (len(order.units) == 1 and (request.said or order.units.total() == 1)):
        units = whole(order.items_for(to_hand) or order.items)
    else:
        return {}
    counts = _counts(turn, request, order.items_for(units), order.units)
    if (
        details.problem == "missing"
        and len(units) == 1
        and (arrived := turn.language.details.arrived(turn.language.standard(request.text)))
    ):
        return {item_id: max(1, order.units[item_id] - arrived) for item_id in units}
    return dict.fromkeys(units, 1) if details.just_one and not counts else units | counts


def _counts(turn: Turn, request: Request, items: list[Item], ordered: Counter[str]) -> Units:
    """A number above what was ordered is something else, such as a size or the order's own number."""
    counts = {}
    for text in request.said:
        for count, what in turn.language.details.counts(turn.language.standard(text)):
            counted = items_best_named(what, items) if what else items
            if len(counted) == 1 and 0 < count <= ordered[counted[0].id]:
                counts[counted[0].id] = count
    return counts


def count_fields(items: list[Item]) -> list[FormField]:
    start = "1" if len(items) == 1 else "0"
    return [
        FormField(name=f"{FIELD}{item.id}", label=str(item), value=start, most=item.quantity, required=False)
        for item in items
    ]
