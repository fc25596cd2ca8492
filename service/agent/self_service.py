"""Answers written by code, from the tools' results. When it is unsure it offers buttons."""

from fallbacks.errors import AgentError, FallbackError
from service.actions.states import STATES
from service.agent import consent
from service.agent.change_buttons import start_change
from service.agent.changes import Changes
from service.agent.turn import ORDER_INTENTS, Draft, Turn, choices
from service.agent.understanding.reading import CHANGE_INTENTS
from service.store.state import State
from tools.cards import Button, ChoicesCard
from tools.tool import Result

MENU = ("track_order", "list_orders", "return_or_exchange")


async def answer(turn: Turn, changes: Changes) -> Draft:
    await _act(turn, changes)
    if turn.wants_person:
        await turn.tools.call("handoff", {"reason": turn.text}, turn.terms.deadline)

    results = [each for each in turn.tools.shown if (each.message or each.notices) and each not in turn.acted]
    if results:
        return _from_results(turn, results)
    return Draft("self_service", "") if turn.acted else _with_nothing_to_show(turn)


async def _act(turn: Turn, changes: Changes) -> None:
    tools = turn.tools
    if turn.acted:
        return
    if turn.intent in CHANGE_INTENTS and len(turn.order_ids) == 1:
        tools.shown.clear()
        try:
            await start_change(turn, changes, turn.order_ids[0])
        except AgentError as error:
            tools.keep(turn.intent, {}, tools.explained(turn.intent, error))
    elif turn.reading.answer == "yes":  # too far from its card to count
        consent.show(turn, turn.open_cards)
    elif turn.intent == "refund_status" or (turn.intent == "other" and not tools.shown):
        # "How long will that take?"
        pending = [each for each in turn.actions if STATES[each.state].status == "pending"]
        consent.show(turn, [each for each in pending if each.state != State.PROPOSED])


def _from_results(turn: Turn, results: list[Result]) -> Draft:
    found = any(result.data is not None for result in results)
    if not found and any(result.status == "unavailable" for result in results):
        raise FallbackError("tool", "unavailable", level="canned")
    lines = [
        _refund_status(turn, each) if turn.intent == "refund_status" else each.message for each in results
    ]
    cards = [card for result in results for card in result.cards]
    situations = {card.situation for card in cards if card.type == "tracking"}

    advice = ""
    if found and turn.intent == "delivery_problem":
        advice = turn.say("problem.delivered" if "delivered" in situations else "problem.other")
    elif found and turn.reading.wants_change and turn.intent not in CHANGE_INTENTS:
        advice = turn.say("change.by_person")
    no_article = any(result.articles == [] for result in results)
    if advice or no_article or situations & {"stalled", "returned", "exception"}:
        cards.append(choices(turn, ["human"]))
    return Draft("self_service", "\n".join(dict.fromkeys(filter(None, [*lines, advice]))), cards)


def _with_nothing_to_show(turn: Turn) -> Draft:
    say, reading = turn.say, turn.reading
    if turn.intent in ORDER_INTENTS and turn.order_ids:
        return Draft("self_service", say("ask.which_order"), [_order_choices(turn)])
    if turn.intent == "refund_status":
        return Draft("self_service", say("refund.none_at_all"), [choices(turn, ["human"])])
    if turn.intent == "smalltalk" and reading.pleasantry not in (None, "greeting"):
        return Draft("self_service", say(f"smalltalk.{reading.pleasantry}"))
    if turn.intent == "smalltalk":
        return Draft("self_service", say("smalltalk.greeting"), [choices(turn, MENU)])
    leaning = reading.alternatives[:2] if reading.intent in ORDER_INTENTS else ()
    likely = [intent for intent in dict.fromkeys([*leaning, *MENU]) if intent in ORDER_INTENTS]
    return Draft("self_service", say("ask.unsure"), [choices(turn, [*likely[:3], "human"])])


def _order_choices(turn: Turn) -> ChoicesCard:
    items = {order.id: order.items for order in turn.recent_orders}
    return ChoicesCard(
        buttons=[
            Button(
                label=turn.say("button.pick", id=each, items=items.get(each)),
                intent=turn.intent,
                order_id=each,
            )
            for each in turn.order_ids
        ]
    )


def _refund_status(turn: Turn, result: Result) -> str:
    if not result.orders or len(result.orders) > 1:
        return result.message
    (order,) = result.orders
    lines = [
        turn.say(
            f"refund.{payment.state}",
            id=order.id,
            amount=payment.amount,
            method=payment.method,
            at=None if order.copied_at else payment.at,  # a spreadsheet does not say when money moved
        )
        for payment in order.payments
        if payment.kind == "refund"
    ]
    return "\n".join(lines) or turn.say("refund.none", id=order.id, status=order.status)
