"""The customer's yes, no or second thoughts about a change. Only code hears these, never a model."""

from fallbacks.deadline import Deadline
from service.actions.actions import Actions
from service.actions.receipts import present
from service.actions.states import can_move
from service.agent.turn import Turn
from service.store.state import State
from service.store.tables import Action
from tools import order_numbers


async def decide(turn: Turn, actions: Actions, deadline: Deadline) -> Action | None:
    """If this message confirms or declines a card, act on it."""
    action_id, yes = _pressed(turn) or _typed(turn) or ("", False)
    if not action_id or not await actions.was_offered(action_id, turn.conversation.id):
        return None
    turn.tools.report("progress.change")
    action = await (
        actions.confirm(action_id, turn.conversation.id, deadline) if yes else actions.decline(action_id)
    )
    turn.actions = [*(each for each in turn.actions if each.id != action.id), action]
    show(turn, [action])
    return action


def second_thoughts(turn: Turn) -> list[Action]:
    """The confirmed changes that the customer may be taking back.

    Code shows how to withdraw them, so that no model can answer "all right, I won't" while they go ahead.
    """
    just_shown = any(card.type == "receipt" for message in turn.history[-1:] for card in message.cards)
    cancels_it = turn.intent == "cancel_order" and just_shown and not order_numbers.find(turn.text)
    if turn.press or not (turn.reading.negates or turn.reading.answer == "no" or cancels_it):
        return []
    return [
        each for each in turn.actions if each.state != State.PROPOSED and can_move(each.state, State.DECLINED)
    ]


def show(turn: Turn, actions: list[Action]) -> None:
    for action in actions:
        turn.tools.keep(action.tool, action.arguments, present(action, turn.say))


def _pressed(turn: Turn) -> tuple[str, bool] | None:
    if turn.press and turn.press.intent in ("confirm", "decline"):
        return turn.press.values.get("action_id", ""), turn.press.intent == "confirm"
    return None


def _typed(turn: Turn) -> tuple[str, bool] | None:
    """A plain yes or no counts only straight after the one open card. "Don't" closes it at any time."""
    if len(turn.open_cards) != 1:
        return None
    card, reading = turn.open_cards[0], turn.reading
    before = [message for message in turn.history if message.seq == turn.asked[0].seq - 1]
    on_screen = [each.action_id for message in before for each in message.cards if each.type == "confirm"]
    if reading.answer and len(turn.asked) == 1 and on_screen == [card.id]:
        return card.id, reading.answer == "yes"
    to_the_agent = not turn.conversation.operator
    return (card.id, False) if to_the_agent and reading.negates and not reading.wants_change else None
