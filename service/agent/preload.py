"""Loads what the requests will need before any model is called, so that the common one takes one call."""

import asyncio
from dataclasses import dataclass, field, replace

from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError
from service.agent.general import is_a_question, is_general, may_be_general
from service.agent.toolbox import call_key
from service.agent.turn import Turn
from service.agent.understanding.items import items_named
from service.agent.understanding.mentions import one_for_each
from service.agent.understanding.reading import CHANGE_INTENTS, ORDER_INTENTS
from service.agent.understanding.second_look import second_look
from service.agent.which_order import AT_ONCE, SUITS, Orders
from service.store.agenda import Request
from tools import order_numbers
from tools.help.sections import Section
from tools.lookups import PAGE
from tools.reads.support import LONGEST_QUERY
from tools.records import Item, Order
from tools.tool import Result
from tools.writes import Arguments

Call = tuple[str, Arguments]


@dataclass(frozen=True)
class Topic:
    """A request, with what was looked up for it."""

    request: Request
    results: list[Result] = field(default_factory=list)
    to_pick: list[Order] = field(default_factory=list)  # if it is not known which order is meant
    others: list[Order] = field(default_factory=list)  # that it would suit, if its own was only assumed
    help: Result | None = None  # if it may be a question about the shop
    read_as: str = ""  # the intent that a general question also reads like
    related: list[Section] = field(default_factory=list)  # in case it was such a question after all


@dataclass(frozen=True)
class Loaded:
    topics: list[Topic] = field(default_factory=list)
    recent: Result | None = None  # the customer's latest orders


async def preload(turn: Turn, requests: list[Request], deadline: Deadline) -> Loaded:
    recent = None
    if not turn.viewer.is_stranger:
        turn.context.report(turn.say("progress.shop"), [])
        recent = await turn.tools.call("list_orders", {}, deadline)

    topics: list[Topic] = []
    on_screen = turn.screen.order_ids
    for request, orders in await _read_again(turn, requests, (recent and recent.orders) or [], deadline):
        found = await _topics(turn, request, orders, on_screen, deadline)
        if may_be_general(turn, request, _items(orders)):
            found = await _with_help(turn, request, found, deadline)
        elif len(request.said) > 1 and found and (found[0].to_pick or turn.viewer.is_stranger):
            found = [replace(found[0], related=_related_to(turn, request.said[-1]))]
        topics += found
        # In "where is 1002? Can I cancel it?", the first request gives the second its subject.
        on_screen = [each for topic in found for each in topic.request.order_ids] or on_screen

    wanted = [_calls(turn, topic) for topic in topics]
    distinct = {call_key(*call): call for calls in wanted for call in calls}
    await asyncio.gather(*(turn.tools.call(*call, deadline) for call in distinct.values()))
    results = [[turn.tools.results[call_key(*call)] for call in calls] for calls in wanted]
    return Loaded([replace(topic, results=each) for topic, each in zip(topics, results, strict=True)], recent)


async def _read_again(
    turn: Turn, requests: list[Request], recent: list[Order], deadline: Deadline
) -> list[tuple[Request, list[Order]]]:
    """Each request in the light of the orders that it may be about, and with those."""
    read = []
    for request in requests:
        orders = await _orders_for(turn, request, recent, deadline)
        request = second_look(
            request, _items(orders), turn.screen.agenda.last, turn.classifier, turn.say.language
        )
        read += [(each, orders) for each in one_for_each(request, orders, turn.language)]
    return read


async def _with_help(turn: Turn, request: Request, topics: list[Topic], deadline: Deadline) -> list[Topic]:
    """A search that turns out to be beside the point is not kept, so that it costs a model no room."""
    query = turn.language.standard(request.text)[:LONGEST_QUERY]
    search: Call = "search_help", {"query": query}
    if request.intent == "policy_question":
        return [replace(topics[0], help=await turn.tools.call(*search, deadline))]
    if request.intent == "other":
        topic = topics[0]
    else:
        found = turn.context.articles.search(query, turn.say.language, after=turn.context.last_question)
        if not is_general(turn, request, found):
            is_a_demand = request.intent in CHANGE_INTENTS and not is_a_question(turn, request)
            if is_a_demand and request.thing:  # "cancel the tent"
                return topics
            return [replace(each, related=found.shown) for each in topics]
        topic = Topic(Request(intent="policy_question", said=request.said), read_as=request.intent)
    result = await turn.tools.call_aside(*search, deadline)
    if result.help and result.help.shown:
        turn.tools.results[call_key(*search)] = result
    return [replace(topic, help=result)]


def _related_to(turn: Turn, said: str) -> list[Section]:
    """What was typed in place of an order, or of a guest's proof, may be a question about the shop."""
    if order_numbers.find(said):
        return []
    found = turn.context.articles.search(said, turn.say.language)
    return found.shown if found.answers or turn.language.has_unusual_words(said) else []


async def _orders_for(turn: Turn, request: Request, recent: list[Order], deadline: Deadline) -> list[Order]:
    """The recent orders, and older ones too if none of those has the number or the item, or suits it."""
    lacks_the_item = request.thing and not items_named(request.thing, _items(recent))
    none_suits = request.intent in SUITS and not any(map(SUITS[request.intent], recent))
    if (
        len(recent) < PAGE
        or request.settled
        or not (lacks_the_item or none_suits or _lacks_the_number(request, recent))
    ):
        return recent
    try:
        return (await turn.context.lookups.searchable(replace(turn.terms, deadline=deadline))).value
    except AgentError:  # the recent ones are still an answer
        return recent


def _lacks_the_number(request: Request, recent: list[Order]) -> bool:
    """Or has it only in part, where an older order may have it whole."""
    own = [number for order in recent for number in order.numbers]
    return not set(order_numbers.find(request.latest, eagerly=True)).issubset(own)


async def _topics(
    turn: Turn, request: Request, known: list[Order], on_screen: list[str], deadline: Deadline
) -> list[Topic]:
    """One, or one for each order where a change is asked of several."""
    if request.intent == "remark":
        return []
    if request.intent not in (*SUITS, "other"):
        return [Topic(request)]
    in_period = None
    if request.period and not request.settled:
        in_period = (await turn.tools.call("list_orders", _period(request), deadline)).orders
    known = list({order.id: order for order in (*known, *(in_period or []))}.values())
    changing = [action.order_id for action in turn.under_way if action.order_id]
    orders = Orders(request, known, in_period, on_screen, changing, turn.language)
    if request.intent == "other":  # whatever is asked about an order, showing it harms nobody
        return [Topic(request.about(*orders.named[:AT_ONCE]))]
    if in_period == [] and request.intent not in CHANGE_INTENTS and not orders.named:
        return [Topic(request.model_copy(update={"intent": "list_orders"}))]  # which says that there are none

    resolved = orders.resolve()
    if resolved.among:
        return [Topic(resolved, to_pick=[each for each in known if each.id in resolved.among][:PAGE])]
    if request.intent not in CHANGE_INTENTS or not resolved.order_ids:
        return [Topic(resolved)]
    if request.order_ids and resolved.order_ids != request.order_ids:
        resolved = resolved.model_copy(update={"details": resolved.details.for_another_order()})
    suited = [] if request.settled or orders.named else list(filter(SUITS[request.intent], known))
    return [
        Topic(resolved.about(order_id), others=[each for each in suited if each.id != order_id][:AT_ONCE])
        for order_id in resolved.order_ids[:PAGE]
    ]


def _calls(turn: Turn, topic: Topic) -> list[Call]:
    request = topic.request
    if request.intent == "list_orders":
        return [("list_orders", _period(request))]
    if request.order_ids and request.settled:
        is_in_hand = request.details.problem in ("damaged", "wrong")
        tracks = request.intent == "track_order" or (request.intent == "delivery_problem" and not is_in_hand)
        tool = "track_order" if tracks else "get_order"
        return [(tool, {"order_id": order_id}) for order_id in request.order_ids[:PAGE]]
    # With no order to show, the list says why: there are none, the shop is down, or this is a guest.
    return [("list_orders", {})] if request.intent in ORDER_INTENTS and not topic.to_pick else []


def _items(orders: list[Order]) -> list[Item]:
    return [item for order in orders for item in order.items]


def _period(request: Request) -> Arguments:
    return {"since": str(request.period.since), "until": str(request.period.until)} if request.period else {}
