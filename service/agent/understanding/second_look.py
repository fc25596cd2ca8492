"""Reads a request again once the customer's own items are known.

A product's name makes a message look like a shopper's question. The name of one that they bought does not.
"""

from collections.abc import Sequence

from service.agent.understanding.classifier import Classifier
from service.agent.understanding.follow_on import asked_again
from service.agent.understanding.items import items_named, names_replaced
from service.agent.understanding.reading import CHANGE_INTENTS, ORDER_INTENTS, READ_INTENTS, change_named
from service.store.agenda import Request
from tools.records import Item


def second_look(
    request: Request, items: Sequence[Item], last: Request | None, classifier: Classifier, language_name: str
) -> Request:
    is_settled = (
        request.settled or (request.sure and request.intent in CHANGE_INTENTS) or len(request.said) != 1
    )
    if is_settled or request.among or not items_named(request.text, items):
        return request
    language = classifier.language(language_name)
    if language.only_points(language.respell(names_replaced(request.text, items, " "))):
        return asked_again(last, request)  # "and the boots?"
    is_a_complaint = request.intent == "smalltalk" and request.details.problem
    if request.sure and request.intent != "other" and not is_a_complaint:
        return request
    if request.details.problem and not (request.intent in CHANGE_INTENTS and language.tools(request.text)):
        return request.model_copy(update={"intent": "delivery_problem", "sure": True})

    reading = classifier.read(names_replaced(request.text, items, language.any_thing), language_name)
    if request.intent in CHANGE_INTENTS and request.intent in (reading.intent, change_named(reading.tools)):
        return request.model_copy(update={"sure": True})
    may_be = ("policy_question", *(READ_INTENTS if request.intent == "remark" else ORDER_INTENTS))
    if reading.sure and reading.intent in may_be:
        return request.model_copy(update={"intent": reading.intent, "sure": True})
    return request
