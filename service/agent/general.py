"""Tells a question about the shop from a request about an order, where the classifier alone cannot."""

from collections.abc import Sequence

from service.agent.turn import Turn
from service.agent.understanding.items import items_named
from service.agent.understanding.reading import CHANGE_INTENTS, ORDER_INTENTS
from service.store.agenda import Request
from tools import order_numbers
from tools.help.index import Found
from tools.records import Item


def may_be_general(turn: Turn, request: Request, own_items: Sequence[Item]) -> bool:
    """Anything is, unless it is surely about something else."""
    if request.intent == "policy_question":
        return True
    if request.settled or request.order_ids or len(request.said) != 1 or order_numbers.find(request.text):
        return False
    if _follows_an_article(turn, request) and not items_named(request.text, own_items):
        return True
    language, details = turn.language, request.details
    text = language.respell(request.text)
    has_a_subject = language.has_unusual_words(text)
    is_on_screen = turn.screen.order_ids or turn.screen.ticket
    if is_on_screen and not has_a_subject:  # "how long will that take?"
        return False
    if request.intent == "smalltalk":
        return not request.sure or (has_a_subject and not language.pleasantry(text))
    if request.intent not in ORDER_INTENTS:
        return request.intent == "other" or (request.intent == "human" and not request.sure)
    if items_named(request.text, own_items) or details.address or request.pointer not in (None, "same"):
        return False
    if not request.sure:
        return True
    if request.intent == "list_orders" or (request.pointer and turn.screen.order_ids):
        return False
    if request.intent == "track_order" and (request.pointer or request.period):  # "when will it arrive?"
        return has_a_subject
    return has_a_subject or (is_a_question(turn, request) and not _is_their_own(turn, request))


def is_general(turn: Turn, request: Request, found: Found) -> bool:
    """For one that reads like a request of another kind."""
    asks, is_their_own = is_a_question(turn, request), _is_their_own(turn, request)
    text = turn.language.respell(request.text)
    is_a_demand = request.intent in CHANGE_INTENTS and turn.language.tools(text)
    if request.sure and not asks and (is_a_demand or is_their_own):
        return False
    if found.answers or (found.shown and asks and not request.sure):
        return True
    if request.intent not in ORDER_INTENTS:
        has_a_subject = turn.language.has_unusual_words(text) or _follows_an_article(turn, request)
        return request.intent == "smalltalk" and asks and has_a_subject
    # A guest would have to prove an order, only to learn that it was no answer.
    return turn.viewer.is_stranger and (asks or not request.sure) and not is_their_own


def _follows_an_article(turn: Turn, request: Request) -> bool:
    """As "how long does it take?" does. Once an order has been shown, the "it" of a request is that order."""
    if not (turn.screen.is_about_articles and is_a_question(turn, request)) or _is_their_own(turn, request):
        return False
    if request.intent in ORDER_INTENTS:
        return not (request.sure and turn.screen.order_ids)
    return request.intent != "human" and not turn.language.pleasantry(turn.language.respell(request.text))


def _is_their_own(turn: Turn, request: Request) -> bool:
    """A guest who asks how a thing is done is told that first, though they say "my return"."""
    text, details = turn.language.respell(request.text), turn.language.details
    asks_how = turn.viewer.is_stranger and details.how_to.search(text)
    return bool(details.own_order.search(text)) and not asks_how


def is_a_question(turn: Turn, request: Request) -> bool:
    return bool(turn.language.details.question.search(turn.language.respell(request.text)))
