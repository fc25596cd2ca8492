"""Loads what a turn will need before any model is called, so that the common question takes one call."""

import asyncio
from collections.abc import Callable

from fallbacks.deadline import Deadline
from service.agent.turn import ORDER_INTENTS, Turn, orders_shown
from service.agent.understanding.reading import CHANGE_INTENTS
from tools import order_numbers
from tools.articles import words
from tools.records import Order

AT_ONCE = 3  # orders in one answer; with more, the customer picks
POSITIONS = {"first": 0, "second": 1, "third": 2}
# The orders that a request could be about, when it names none.
CANDIDATES: dict[str, Callable[[Order], bool]] = {
    "track_order": lambda order: order.status in ("paid", "shipped"),
    "delivery_problem": lambda order: order.status != "cancelled",
    "refund_status": lambda order: (
        order.status in ("cancelled", "return_requested")
        or any(payment.kind == "refund" for payment in order.payments)
    ),
    "cancel_order": lambda order: order.status == "paid",
    "change_address": lambda order: order.status == "paid",
    "return_or_exchange": lambda order: order.status == "delivered",
    "request_refund": lambda order: order.status != "cancelled",
}


async def preload(turn: Turn, deadline: Deadline) -> None:
    tools, reading = turn.tools, turn.reading
    if turn.intent == "policy_question":
        await tools.call("search_help", {"query": turn.text}, deadline)
    if not turn.viewer.is_stranger:
        tools.report("progress.shop")
        turn.recent = await tools.call("list_orders", {}, deadline, show=False)

    named = _named(turn)
    if reading.follow_up and (named or reading.pointer or reading.period):
        turn.intent = _asked_before(turn)
    elif turn.intent == "other" and (
        named or (reading.intent in ORDER_INTENTS and _by_item(turn, turn.recent_orders))
    ):
        turn.intent = "track_order"  # unsure what is asked about an order: showing it harms nobody
    if turn.intent not in ORDER_INTENTS:
        return

    orders = turn.recent_orders
    period = (
        {"since": str(reading.period.since), "until": str(reading.period.until)} if reading.period else {}
    )
    if not named and (period or not orders or turn.intent == "list_orders"):
        listed = await tools.call("list_orders", period, deadline, show=False)
        orders = listed.orders or []
        if not orders or (turn.intent == "list_orders" and not reading.pointer):
            await tools.call("list_orders", period, deadline)
            return

    turn.order_ids = named[:AT_ONCE] or _meant(turn, orders)
    several_at_once = (named and turn.intent not in CHANGE_INTENTS) or turn.intent in (
        "track_order",
        "refund_status",
    )
    if len(turn.order_ids) <= (AT_ONCE if several_at_once else 1):
        tool = "track_order" if turn.intent in ("track_order", "delivery_problem") else "get_order"
        calls = [{"order_id": order_id} for order_id in turn.order_ids]
        await asyncio.gather(*(tools.call(tool, call, deadline, show=False) for call in calls))
        for call in calls:  # shown in the order asked for, not the order answered
            await tools.call(tool, call, deadline)


def _named(turn: Turn) -> list[str]:
    if turn.press:
        return [turn.press.order_id] if turn.press.order_id else []
    known = [
        number
        for order in turn.recent_orders
        for number in (order.id, *(each.tracking_number for each in order.parcels))
    ]
    return order_numbers.find(turn.text, known)


def _asked_before(turn: Turn) -> str:
    """What "1002" or "and the other one?" asks."""
    last = next((message for message in reversed(turn.history) if message.intent), None)
    if not last or last.intent not in CANDIDATES:
        return "list_orders" if turn.reading.period else "track_order"
    # A request for a change carries over only into the answer to "which order?".
    asked_which = all(card.type == "choices" for card in last.cards)
    return str(last.intent) if asked_which or last.intent not in CHANGE_INTENTS else "track_order"


def _by_item(turn: Turn, orders: list[Order]) -> list[str]:
    """The orders with an item that the message names: "where are my boots?"."""
    terms = set() if turn.press else set(words(turn.text))
    return [o.id for o in orders if any(terms.intersection(words(item.name)) for item in o.items)]


def _meant(turn: Turn, orders: list[Order]) -> list[str]:
    """Every order that the customer may mean. More than one is shown or asked about, never guessed."""
    ids = [order.id for order in orders]
    likely = [order.id for order in orders if CANDIDATES.get(turn.intent, bool)(order)]
    shown = next(filter(None, (orders_shown(message.cards) for message in reversed(turn.history))), [])
    pointer = turn.reading.pointer

    if by_item := _by_item(turn, orders):
        return [each for each in by_item if each in likely] or by_item
    if pointer == "latest":
        return ids[:1]
    if pointer in POSITIONS and len(shown) > POSITIONS[pointer]:
        return [shown[POSITIONS[pointer]]]
    if pointer == "other" and (others := [each for each in ids if each not in shown]):
        return [each for each in others if each in likely] or others
    if (
        len(shown) == 1
        and not (turn.press or turn.reading.period)
        and (pointer == "same" or shown[0] in likely)
    ):
        return shown
    return likely if likely or turn.intent == "refund_status" else ids
