"""Whether a typed message agrees to a card, or refuses it. In any doubt it does neither."""

import json

from service.agent.turn import Turn
from service.agent.understanding.heard import Heard, Objection
from service.agent.understanding.items import items_named
from service.agent.understanding.reading import Stance
from service.agent.understanding.stances import tokens
from service.store.state import State
from service.store.tables import Action
from tools.records import Order

# What else a customer may call the change on a card: "yes, refund me" to a return.
ALSO_CALLED = {
    "cancel_order": "request_refund",
    "return_items": "request_refund",
    "change_items": "exchange_items",
}


def agreed_to(turn: Turn, heard: Heard) -> Action | None:
    stance, card = heard.stance, _card_answered(turn, heard)
    if not (stance and stance.agrees and card):
        return None
    repeats_the_request = turn.text == turn.screen.last_typed and not stance.is_bare
    return card if only_restates(stance, card) and not repeats_the_request else None


def refused(turn: Turn, heard: Heard) -> Action | None:
    """A "don't" closes the open card that it names at any time, and a "no" only the one on screen."""
    named = [card for card in turn.open_cards if is_objected_to(card, heard)]
    if len(named) == 1 and not turn.conversation.operator:
        return named[0]
    stance, card = heard.stance, _card_answered(turn, heard)
    if not (stance and card) or stance.agrees:
        return None
    may_mean_either = "?" in stance.rest or (card.tool in stance.tools and not stance.rest)  # "no, cancel it"
    return None if may_mean_either else card


def on_screen(turn: Turn) -> list[Action]:
    """An expired card too, so that a late yes is told what became of it."""
    actions = {each.id: each for each in turn.actions if each.state in (State.PROPOSED, State.EXPIRED)}
    return [actions[card.action_id] for card in turn.screen.confirm_cards if card.action_id in actions]


def only_restates(yes: Stance, card: Action) -> bool:
    """True of "yes, cancel 1001", and not of "yes, but only the socks" or "yes, and 1002"."""
    own_verbs = {card.tool, ALSO_CALLED.get(card.tool)} if yes.firm else {card.tool}
    if any(verb.isdisjoint(own_verbs) for verb in yes.verbs):
        return False
    amounts = [transfer.amount.amount for transfer in (*card.plan.transfers, *card.plan.later)]
    own_words = [card.order_id or "", *map(str, amounts), *(f"{amount.normalize():f}" for amount in amounts)]
    if isinstance(card.seen, Order):
        arguments = json.dumps(card.arguments)
        items = [item for item in card.seen.items if json.dumps(item.id) in arguments] or card.seen.items
        if len(items) == 1:  # naming one of several would narrow it
            own_words.append(items[0].name)
    return set(yes.rest) <= set(tokens(" ".join(own_words)))


def is_objected_to(action: Action, heard: Heard) -> bool:
    items = action.seen.items if isinstance(action.seen, Order) else []

    def names_it(objection: Objection) -> bool:
        return (
            action.tool in objection.tools
            and (not objection.order_ids or action.order_id in objection.order_ids)
            and (not objection.thing or bool(items_named(objection.thing, items)))
        )

    return any(map(names_it, heard.objections))


def _card_answered(turn: Turn, heard: Heard) -> Action | None:
    """The one card on screen, unless a bare yes or no may be for another question in the same reply."""
    cards = on_screen(turn)
    if not heard.stance or heard.objections or len(cards) != 1:
        return None
    above_codes_question = turn.screen.text.rpartition("\n\n")[0]
    asked_more = any(mark in above_codes_question for mark in "?？¿")
    return None if heard.stance.is_bare and asked_more else cards[0]
