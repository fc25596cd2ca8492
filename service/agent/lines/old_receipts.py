"""An old receipt's "it will go to the new address" is false once the order has been cancelled."""

from service.actions.receipts import present
from service.agent.turn import Turn
from service.store.state import State
from service.store.tables import Action
from tools.records import Order
from tools.tool import Result
from tools.writes import applied_to


def receipt_for_today(turn: Turn, action: Action) -> Result:
    result = present(action, turn.say)
    receipt = next((card for card in result.cards if card.type == "receipt"), None)
    if receipt and receipt.status != "pending" and _has_changed_since(turn, action):
        values = {"at": action.moved_at, "title": receipt.title, "status": receipt.status_text}
        result.message = turn.say("fact.outdated_change", **values)
    return result


def _has_changed_since(turn: Turn, action: Action) -> bool:
    changes = action.plan.changes if action.state == State.DONE else {}
    then = applied_to(action.seen, changes, [], turn.now) if isinstance(action.seen, Order) else None
    status_then = then and then.status
    if any(order.id == action.order_id and order.status != status_then for order in turn.tools.orders):
        return True
    # They are in the order in which they were shown. A second refund leaves the first one true.
    later = turn.actions[turn.actions.index(action) + 1 :]
    done = (each for each in later if each.record == action.record and each.state == State.DONE)
    return any(each.plan.changes.keys() & {"status", *changes} for each in done)
