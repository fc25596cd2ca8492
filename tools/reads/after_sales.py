"""How an order's returns, exchanges and replacements stand."""

from prompts.replies import Replies
from tools.records import Item, Order, Return


def after_sales(say: Replies, order: Order) -> list[str]:
    """One sentence for each."""
    told = [return_told(say, order, each) for each in order.returns.values()]
    for items in order.replacements.values():
        told.append(say("replacement.arranged", id=order.id, items=_listed(items)))
    return told


def return_told(say: Replies, order: Order, entry: Return) -> str:
    kind = "exchange" if entry.new_units else "return"
    items = _listed(order.items_for(entry.units))
    told = say(f"{kind}.{entry.state}", id=order.id, number=entry.number, items=items)
    has_a_label = entry.state == "open" and entry.label_link
    return f"{told} {say('return.label', link=entry.label_link)}" if has_a_label else told


def _listed(items: list[Item]) -> list[str]:
    return [item.counted for item in items]
