"""A request that an outage keeps from being answered becomes a ticket, so that it is not lost."""

from collections.abc import Sequence

from service.agent.preload import Topic
from service.agent.to_do import NOT_ABOUT_ORDERS
from service.agent.turn import Answer, Turn, told
from service.agent.understanding.heard import Heard
from service.agent.understanding.reading import ORDER_INTENTS
from service.store.agenda import Request
from tools import order_numbers
from tools.reads.support import handoff_card

ANSWERED_LATER = ("track_order", "list_orders", "refund_status")  # by Waybill itself; the rest need a person


def is_unreachable(topic: Topic) -> bool:
    nothing = all(each.status == "unavailable" and each.data is None for each in topic.results)
    return topic.request.intent in ORDER_INTENTS and bool(topic.results) and nothing


def ticket_kind(requests: Sequence[Request]) -> str:
    return "outage_question" if all(each.intent in ANSWERED_LATER for each in requests) else "outage"


def ticket_for(heard: Heard) -> str | None:
    """The kind of ticket for a turn that got no answer at all. None if the customer can simply ask again."""
    pressing = [each for each in heard.requests if each.intent not in NOT_ABOUT_ORDERS]
    if pressing:
        return ticket_kind(pressing)
    names_an_order = any(order_numbers.find(request.text) for request in heard.requests)
    return "outage" if heard.press or heard.stance or heard.objections or names_an_order else None


async def record(turn: Turn, requests: Sequence[Request]) -> list[Answer]:
    if not requests:
        return []
    reason = "\n".join(request.text for request in requests).strip() or turn.text
    reference, _ = await turn.context.open_ticket(ticket_kind(requests), reason, urgent=True)
    card = handoff_card(turn.say, reference)
    return [told(turn.say("outage.recorded", reference=reference), card)]
