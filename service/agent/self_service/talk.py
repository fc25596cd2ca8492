"""Answers to small talk, and to what was not understood."""

from service.agent.general import is_a_question
from service.agent.preload import Topic
from service.agent.self_service.questions import quoted
from service.agent.self_service.reads import as_found, under_way
from service.agent.turn import Answer, Turn, menu, told
from service.store.agenda import Question, Request
from tools.reads.support import contact_card

MENU = ("track_order", "list_orders", "return_or_exchange")


def smalltalk(turn: Turn, request: Request) -> list[Answer]:
    pleasantry = turn.language.pleasantry(turn.language.respell(request.text))
    if pleasantry == "greeting":
        return [told(turn.say("smalltalk.greeting"), menu(turn.say, MENU))]
    if not pleasantry and "?" in request.text and (waiting := under_way(turn, turn.screen.order_ids)):
        return waiting  # "well?"
    return [told(turn.say(f"smalltalk.{pleasantry or 'ok'}"))]


def did_you_mean(turn: Turn, request: Request) -> Answer:
    """It only resembles a request for a change, so none is started before the customer says so."""
    text = turn.say("ask.did_you_mean", what=turn.say(f"menu.{request.intent}"))
    choices = menu(turn.say, [request.intent, "human"])
    return told(text, choices, question=Question(ask="unknown", request=request))


def unsure(turn: Turn, topic: Topic) -> list[Answer]:
    if shown := as_found(topic):  # it named an order
        return [*shown, told(turn.say("ask.unsure_about_order"), menu(turn.say, ["human"]))]
    if ticket := turn.screen.ticket:
        return [told(turn.say("handoff.waiting", reference=ticket.reference), contact_card(turn.say))]
    waiting = under_way(turn, turn.screen.order_ids)
    if waiting and is_a_question(turn, topic.request):  # perhaps "how long will that take?"
        return waiting
    # By itself, "this needs approval" would read as if the message had been taken up.
    return [*waiting, told(turn.say("ask.unsure"), menu(turn.say, [*MENU, "human"]))]


def unsure_of_part(turn: Turn, request: Request) -> Answer:
    """Beside requests that were understood, it says which one was not."""
    return told(turn.say("ask.unsure_of_part", words=quoted(request)), menu(turn.say, ["human"]))
