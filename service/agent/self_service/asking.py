"""Asking which order is meant."""

from service.agent.preload import Topic
from service.agent.turn import Answer, Turn, menu, told
from service.agent.understanding.items import items_named
from service.store.agenda import Question
from tools.cards import Button, ChoicesCard
from tools.records import Order


def which_order(turn: Turn, topic: Topic) -> Answer:
    request, orders = topic.request, topic.to_pick
    lacks_it = request.thing and not any(items_named(request.thing, order.items) for order in orders)
    lines = [turn.say("ask.no_such_item")] if lacks_it else []
    if len(orders) == 1:
        lines.append(
            turn.say("ask.this_order", id=orders[0].id, items=[item.name for item in orders[0].items])
        )
    else:
        lines.append(turn.say("ask.which_order"))
    choices = ChoicesCard(buttons=[pick(turn, order, request.intent) for order in orders])
    if request.thing:
        choices.buttons += menu(turn.say, ["human"]).buttons
    return told(" ".join(lines), choices, question=Question(ask="order", request=request))


def pick(turn: Turn, order: Order, intent: str) -> Button:
    label = turn.say("button.pick", id=order.id, items=order.items)
    return Button(label=label, intent=intent, order_id=order.id)
