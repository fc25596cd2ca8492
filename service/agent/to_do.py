"""What a turn has to answer: what was just asked, and what has been waiting for its turn."""

from dataclasses import dataclass, field

from service.agent.consent import Decided
from service.agent.guests import Identity
from service.agent.turn import Turn
from service.agent.understanding.heard import Heard
from service.store.agenda import Agenda, Question, Request
from service.store.state import State
from service.store.tables import Action

FORMS = ("photo", "leave_contact", "send_code", "enter_code", "ask_again")  # code's own, at any level


@dataclass(frozen=True)
class Work:
    requests: list[Request]
    taken_up: list[Request] = field(default_factory=list)  # those of them that were asked earlier
    left_open: Agenda = field(default_factory=Agenda)  # what stands from before, and is not for this turn
    for_a_model: bool = False  # not if a button, a form or a plain yes or no was all
    card_again: Action | None = None  # to end the reply with, unless it asks something newer
    aside: str = ""  # the reply to a "no" or a "don't" that nothing else answers


def to_do(turn: Turn, heard: Heard, identity: Identity, decided: Decided) -> Work:
    agenda = turn.screen.agenda
    new = [] if decided.is_all else identity.requests if identity.requests is not None else heard.requests
    if turn.conversation.operator:  # nothing else is answered over a person's head
        new = [each for each in new if each.intent in ("leave_contact", "send_code", "ask_again")]
    question = agenda.question if identity.failed or _is_still_open(agenda.question, turn, heard) else None
    awaited = [each for each in turn.actions if each.id in agenda.waits_for]

    if any(each.state == State.EXPIRED for each in awaited):  # they walked away from its first step
        agenda = agenda.model_copy(update={"waiting": [], "waits_for": []})
    blocked = (
        question or decided.card_again or any(each in (*turn.open_cards, *turn.under_way) for each in awaited)
    )
    taken_up = [] if blocked or turn.conversation.operator else agenda.waiting

    button = turn.asked[0].button if turn.asked else None
    typed_more = turn.typed and not decided.is_all and not any(each.intent in FORMS for each in new)
    after_the_form = bool(button and button.intent == "proven") and any(each.said for each in new)
    return Work(
        requests=[*new, *taken_up],
        taken_up=[*(new if after_the_form or identity.proved else []), *taken_up],
        left_open=Agenda(
            question=question,
            waiting=[] if taken_up else agenda.waiting,
            waits_for=[] if taken_up else agenda.waits_for,
            last=None if decided.confirmed else agenda.last,
            subject=turn.screen.order_ids,
        ),
        for_a_model=not (identity.failed or turn.conversation.operator)
        and (typed_more or after_the_form or bool(taken_up and not new)),
        card_again=decided.card_again,
        aside="change.left_alone" if heard.objections else "smalltalk.ok" if heard.refuses else "",
    )


def _is_still_open(question: Question | None, turn: Turn, heard: Heard) -> bool:
    """It outlasts a side question, so that the customer can come back to it."""
    if not question or heard.answers_the_question:
        return False
    if question.ask == "confirm":
        return any(card.id == question.action_id for card in turn.open_cards)
    if heard.refuses:
        return False
    if question.ask in ("order", "proof"):  # or the next order number would be taken for its answer
        return all(
            each.intent in ("policy_question", "smalltalk", "other", "remark") for each in heard.requests
        )
    return question.ask not in ("withdraw", "unknown")
