"""Something went wrong with a delivery, and there is no model: find the item, and open its ticket."""

from typing import get_args

from service.agent.preload import Topic
from service.agent.self_service import reads
from service.agent.self_service.picking import units_meant
from service.agent.turn import Answer, Turn, menu, told
from service.store.agenda import Question, Request
from tools.cards import Button, ChoicesCard
from tools.changes.units import as_arguments
from tools.reads.support import handoff_card
from tools.records import Order, Problem, Report, Units
from tools.writes import Arguments

NOT_COMING = {"delivered", *reads.NEEDS_A_PERSON}  # for a parcel that the customer does not have
MOVING = ("pre_transit", "in_transit", "out_for_delivery", "ready_for_pickup")
MOST_OFFERED = 10  # items


async def answer(turn: Turn, topic: Topic) -> list[Answer]:
    orders = [order for result in topic.results for order in result.orders or []]
    if len(orders) != 1:
        return reads.tracking(turn, topic)
    (order,), request = orders, topic.request
    if request.details.adds_to_report:
        report = Report(order_id=order.id)
        reference, _ = await turn.context.open_ticket("problem", request.latest, urgent=False, report=report)
        card = handoff_card(turn.say, reference)
        return [told(turn.say("problem.noted", id=order.id, reference=reference), card)]
    problem = request.details.problem
    if problem == "absent":
        has_stopped = order.status == "delivered" or (reads.situations(topic) or {""}) <= NOT_COMING
        problem = "lost" if has_stopped else None
    units = _units(turn, request, order, problem)
    is_still_to_ship = units and units.keys() <= order.still_to_ship.keys()
    if problem == "missing" and request.said and units and units.keys() <= _in_a_later_parcel(topic, order):
        items = [item.name for item in order.items_for(units)]
        later = told(turn.say("problem.later_parcel", id=order.id, items=items))
        return [later, *reads.tracking(turn, topic), _what_went_wrong(turn, order)]
    if not problem or is_still_to_ship:
        return [*reads.tracking(turn, topic), _what_went_wrong(turn, order)]

    arguments: Arguments = {
        "order_id": order.id,
        "problem": problem,
        "description": request.latest or turn.text,
    }
    arguments |= as_arguments(units) if units else {}
    reported = await turn.tools.call("report_problem", arguments, turn.terms.deadline)
    answers = [*(reads.as_found(topic) if problem == "lost" else []), Answer(reported)]
    if reported.status == "ok" and not reported.data["items"]:
        answers.append(_which_item(turn, request, order, problem))
    return answers


def _units(turn: Turn, request: Request, order: Order, problem: str | None) -> Units:
    """One broken shirt is not both of them. The operator can change the number."""
    is_all = problem == "lost" or request.details.everything
    return units_meant(turn, request, order, order.free_units if is_all else dict.fromkeys(order.units, 1))


def _in_a_later_parcel(topic: Topic, order: Order) -> set[str]:
    """The items that are still moving. If the only parcel is, the carrier may just be behind."""
    cards = [card for result in topic.results for card in result.cards if card.type == "tracking"]
    moving = {card.tracking_number for card in cards if card.situation in MOVING}
    if not any(card.situation == "delivered" for card in cards):
        return set()
    return {each for parcel in order.parcels if parcel.tracking_number in moving for each in parcel.item_ids}


def _what_went_wrong(turn: Turn, order: Order) -> Answer:
    if order.status in ("paid", "cancelled"):
        return told(turn.say("problem.other"), menu(turn.say, ["human"]))
    buttons = [_button(turn.say(f"button.{each}"), order, problem=each) for each in get_args(Problem)]
    return told(turn.say("problem.which"), ChoicesCard(buttons=buttons), menu(turn.say, ["human"]))


def _which_item(turn: Turn, request: Request, order: Order, problem: str) -> Answer:
    items = order.items_for(order.units)
    buttons = [_button(str(each), order, problem=problem, item_id=each.id) for each in items[:MOST_OFFERED]]
    text = turn.say("ask.which_items", id=order.id, items=[item.name for item in items])
    question = Question(ask="item", request=request)
    return told(text, ChoicesCard(buttons=buttons), question=question)


def _button(label: str, order: Order, **values: str) -> Button:
    return Button(label=label, intent="delivery_problem", order_id=order.id, values=values)
