"""Answers to questions: where an order is, what was refunded, what the help articles say."""

from collections.abc import Collection
from dataclasses import replace

from service.actions.receipts import present
from service.agent.preload import Topic
from service.agent.turn import Answer, Turn, menu, told
from tools.records import Order

NEEDS_A_PERSON = {"stalled", "returned", "exception"}


def as_found(turn: Turn, topic: Topic) -> list[Answer]:
    answers = [Answer(result) for result in topic.results]
    no_article = any(result.articles == [] for result in topic.results)
    return [*answers, told("", menu(turn.say, ["human"]))] if no_article else answers


def tracking(turn: Turn, topic: Topic) -> list[Answer]:
    answers = [*as_found(turn, topic), *under_way(turn, topic.request.order_ids)]
    situations = {card.situation for each in topic.results for card in each.cards if card.type == "tracking"}
    if topic.request.intent == "delivery_problem" and any(result.orders for result in topic.results):
        advice = turn.say("problem.delivered" if "delivered" in situations else "problem.other")
        return [*answers, told(advice, menu(turn.say, ["human"]))]
    return [*answers, told("", menu(turn.say, ["human"]))] if situations & NEEDS_A_PERSON else answers


async def refund_status(turn: Turn, topic: Topic) -> list[Answer]:
    if not topic.request.order_ids:
        return [told(turn.say("refund.none_at_all"), menu(turn.say, ["human"])), *await about_refunds(turn)]
    answers = [
        Answer(replace(result, message=refunds_of(turn, result.orders[0])) if result.orders else result)
        for result in topic.results
    ]
    return [*answers, *under_way(turn, topic.request.order_ids)]


async def about_refunds(turn: Turn) -> list[Answer]:
    """Where there is no refund to report, the question may be how long one would take."""
    found = await turn.tools.call("search_help", {"query": turn.say("line.refund.now")}, turn.terms.deadline)
    return [Answer(found)] if found.articles else []


def under_way(turn: Turn, order_ids: Collection[str | None]) -> list[Answer]:
    """How the unfinished changes to these orders stand, since the shop's copy shows nothing of them."""
    return [Answer(present(each, turn.say)) for each in turn.under_way if each.order_id in order_ids]


def refunds_of(turn: Turn, order: Order) -> str:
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
