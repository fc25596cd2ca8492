"""Answers to questions about the shop: from its help articles, or from its products."""

from collections.abc import Sequence
from dataclasses import replace

from service.agent.general import is_a_question
from service.agent.preload import Topic
from service.agent.turn import Answer, Turn, menu, told
from service.agent.understanding.reading import ORDER_INTENTS
from service.store.agenda import Request
from tools.help.sections import Section
from tools.names import words
from tools.reads.support import article_card
from tools.tool import Result

QUOTED = 80  # characters


async def answer(turn: Turn, topic: Topic, *, is_one_of_several: bool) -> list[Answer]:
    """None at all if the message may have been no question."""
    if not (searched := topic.help):
        return []
    request, found = topic.request, searched.help
    text = turn.language.respell(request.text)
    is_asked = request.intent == "policy_question" or is_a_question(turn, request)
    product = []
    if turn.language.details.stock.search(text) or (is_asked and not (found and found.answers)):
        product = await _product_named(turn, text)
    if product and product[0].told.products:
        return product
    if product and not (found and found.answers):
        return [*product, *related(turn, found.shown if found else [])]
    if not found:  # the tool is switched off
        return [Answer(searched)] if is_asked else []
    is_about_an_order = any(result.orders for result in topic.results)
    if not (found.answers or ((is_asked or found.shown) and not is_about_an_order)):
        return []

    next_steps = menu(turn.say, [topic.read_as, "human"] if topic.read_as in ORDER_INTENTS else ["human"])
    if found.answers:
        return [from_articles(searched), told("", next_steps)]
    none = turn.say("help.none_for", words=quoted(request)) if is_one_of_several else searched.message
    return [told(none), *related(turn, found.shown), told("", next_steps)]


def quoted(request: Request) -> str:
    return request.text.strip("?？ ")[:QUOTED]


def related(turn: Turn, sections: Sequence[Section]) -> list[Answer]:
    cards = [article_card(each, folded=True) for each in sections]
    return [told(turn.say("help.related"), *cards)] if cards else []


def from_articles(searched: Result) -> Answer:
    """The best section, with the next ones folded under it."""
    shown = searched.help.shown if searched.help else []
    return Answer(
        replace(searched, cards=[article_card(each, folded=each is not shown[0]) for each in shown])
    )


async def about_refunds(turn: Turn) -> list[Answer]:
    """Where there is no refund to report, the question may be how long one would take."""
    searched = await turn.tools.call(
        "search_help", {"query": turn.say("help.refund_question")}, turn.terms.deadline
    )
    return [from_articles(searched)] if searched.help and searched.help.answers else []


async def _product_named(turn: Turn, text: str) -> list[Answer]:
    """A question about stock is told if there is no such product."""
    query = turn.language.details.stock.sub(" ", text)
    found = await turn.tools.call("search_products", {"query": query}, turn.terms.deadline)
    if any(set(words(query)) & set(words(each.name)) for each in found.products or []):
        return [Answer(found)]
    no_such_thing = told(turn.say("product.not_found"), menu(turn.say, ["human"]))
    return [no_such_thing if found.status == "ok" else Answer(found)] if query != text else []
