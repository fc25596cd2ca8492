"""What a turn has to answer: what was just asked, and what has been waiting for its turn."""

from dataclasses import dataclass, field

from service.agent.consent import Decided
from service.agent.guests import Identity
from service.agent.turn import Answer, Turn
from service.agent.understanding.heard import Heard
from service.store.agenda import Agenda, Question, Request
from service.store.state import State
from service.store.tables import Action

FORMS = ("leave_contact", "send_code", "ask_again")  # code's own, even while a person has the conversation
NOT_ABOUT_ORDERS = ("policy_question", "smalltalk", "other", "remark")


@dataclass(frozen=True)
class Work:
    requests: list[Request]
    taken_up: list[Request] = field(default_factory=list)  # those of them that were asked in an earlier turn
    answered: list[Answer] = field(default_factory=list)  # what has been said already of a card or a proof
    left_open: Agenda = field(default_factory=Agenda)  # what stands from before, and is not for this turn
    for_a_model: bool = False  # not if a button, a form or a plain yes or no was all
    card_again: Action | None = None  # to end the reply with, unless it asks something newer
    card_first: bool = False  # new changes wait for the answer to that card
    aside: str = ""  # the key of the reply to a "no" or a "don't" that nothing else answers


def to_do(turn: Turn, heard: Heard, identity: Identity, decided: Decided) -> Work:
    new = _newly_asked(turn, heard, identity, decided)
    left_open, waited = _split_agenda(turn, heard, identity, decided)
    proved = identity.proved or any(each.button and each.button.intent == "proven" for each in turn.asked)
    taken_up = [*(each for each in new if proved and each.said), *waited]

    typed_more = turn.typed and not decided.is_all and not any(each.intent in FORMS for each in new)
    goes_on = bool(taken_up) and (proved or not new)
    return Work(
        requests=[*new, *waited],
        taken_up=taken_up,
        answered=[*identity.answers, *decided.answers],
        left_open=left_open,
        for_a_model=(typed_more or goes_on) and not (identity.failed or turn.conversation.operator),
        card_again=decided.card_again,
        card_first=decided.card_first,
        aside=_aside(heard, decided),
    )


def _aside(heard: Heard, decided: Decided) -> str:
    if heard.objections:
        return "change.left_alone"
    return "smalltalk.ok" if heard.refuses and not decided.card_again else ""


def _newly_asked(turn: Turn, heard: Heard, identity: Identity, decided: Decided) -> list[Request]:
    if decided.is_all:
        return []
    requests = heard.requests if identity.requests is None else identity.requests
    if decided.card_again:  # the card is the answer to an "ok"
        requests = [each for each in requests if each.intent != "smalltalk"]
    return [each for each in requests if each.intent in FORMS or not turn.conversation.operator]


def _split_agenda(
    turn: Turn, heard: Heard, identity: Identity, decided: Decided
) -> tuple[Agenda, list[Request]]:
    """What stays open, and the waiting requests that nothing holds up any longer."""
    before = turn.screen.agenda
    question = before.question if identity.failed or _is_still_open(before.question, turn, heard) else None
    left_open = Agenda(
        question=question, last=None if decided.confirmed else before.last, subject=turn.screen.order_ids
    )

    awaited = [each for each in turn.actions if each.id in before.waits_for]
    if any(each.state == State.EXPIRED for each in awaited):  # they walked away from its first step
        return left_open, []
    is_awaited = any(each in (*turn.open_cards, *turn.under_way) for each in awaited)
    if question or decided.card_again or is_awaited or turn.conversation.operator:
        return left_open.model_copy(update={"waiting": before.waiting, "waits_for": before.waits_for}), []
    return left_open, before.waiting


def _is_still_open(question: Question | None, turn: Turn, heard: Heard) -> bool:
    """It outlasts a side question, so that the customer can come back to it."""
    if not question or heard.answers_the_question:
        return False
    if question.ask == "confirm":
        return any(card.id == question.action_id for card in turn.open_cards)
    if heard.refuses or question.ask in ("withdraw", "unknown"):
        return False
    if question.ask in ("order", "proof"):  # or the next order number would be taken for its answer
        return all(each.intent in NOT_ABOUT_ORDERS for each in heard.requests)
    return True
