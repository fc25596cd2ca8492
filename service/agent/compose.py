"""Puts a reply together: the answers, what is old or missing, a next step, and last its one question."""

from collections.abc import Sequence

from service.actions.receipts import present
from service.agent.preload import Loaded
from service.agent.screen import orders_on
from service.agent.to_do import Work
from service.agent.turn import Answer, Draft, Reply, Turn, menu, told
from service.agent.understanding.reading import ORDER_INTENTS
from service.store.agenda import Agenda, Request
from service.store.state import State
from service.store.tables import Action
from tools.cards import Card, ChoicesCard
from tools.tool import Result

# Their own words say what to do next.
NEEDS_NO_BUTTON = ("order.not_found", "verify.needed")
CLOSED_BY_THE_CUSTOMER = (State.DECLINED, State.EXPIRED, State.REPLACED)


def compose(turn: Turn, work: Work, loaded: Loaded, draft: Draft) -> Reply:
    answers = [*work.answered, *draft.answers]
    if work.aside and not answers:
        answers.append(told(turn.say(work.aside)))
    if work.card_again and (
        (work.card_first and not draft.model) or _may_ask_about(work.card_again, loaded, answers)
    ):
        answers.append(Answer(present(work.card_again, turn.say)))
    if turn.typed and not work.card_first and _only_repeats_the_card(turn, answers):
        answers.insert(0, told(turn.say("ask.yes_or_no")))
    if not answers:
        answers.append(told(turn.say("ask.unsure"), menu(turn.say, ["track_order", "list_orders", "human"])))

    statements = [answer.told for answer in answers if not answer.asks]
    questions = [answer.told for answer in answers if answer.asks]
    results = [*statements, *questions]
    sources = [*results, *_relied_on(loaded, draft)]
    stated = [
        *(result.message for result in statements),
        _outage(turn, sources),
        *(notice for result in sources for notice in result.notices),
        _still_to_come(turn, draft),
    ]
    paragraphs = [*_each_once(stated), *(result.message for result in questions)]
    cards = _distinct([card for result in results for card in result.cards])
    if _is_a_dead_end(sources, cards) or _asks_again(turn, draft):
        cards = _distinct([*cards, menu(turn.say, ["human"])])
    return Reply(
        level=draft.level,
        text="\n\n".join(dict.fromkeys(filter(None, paragraphs))),
        cards=cards,
        intent=next((topic.request.intent for topic in loaded.topics if topic.request.sure), "other"),
        agenda=_agenda(work, loaded, answers, draft, cards),
        model=draft.model,
        summary=draft.summary,
        stopped=draft.stopped,
        found_nothing=_found_nothing(turn, loaded, draft, results),
    )


def _found_nothing(turn: Turn, loaded: Loaded, draft: Draft, results: Sequence[Result]) -> bool:
    """No article had the answer, and neither an order nor a product nor a model's pick of a section did."""
    searches = turn.tools.results.values() if draft.model else (topic.help for topic in loaded.topics)
    missed = [not each.help.answers for each in searches if each and each.help]
    if any(each.products for each in results):
        return False
    if not draft.model:
        return any(missed) and not any(topic.help and topic.results for topic in loaded.topics)
    kinds = {card.type for each in results for card in each.cards}
    return bool(missed) and all(missed) and kinds <= {"choices", "handoff"}


def _each_once(paragraphs: Sequence[str]) -> list[str]:
    """A model may have placed, as a line, what code would add anyway."""
    return [each for each in paragraphs if not any(each in other and each != other for other in paragraphs)]


def _may_ask_about(card: Action, loaded: Loaded, answers: Sequence[Answer]) -> bool:
    """Not beside a newer question, nor once the talk has turned to another order: a yes could mean either."""
    cards = [each for answer in answers for each in answer.told.cards]
    asks = any(answer.question and answer.question.ask != "unknown" for answer in answers)
    has_a_card = any(each.type == "confirm" for each in cards)
    spoken_of = {order_id for topic in loaded.topics for order_id in topic.request.order_ids}
    return not (asks or has_a_card) and spoken_of <= {card.order_id}


def _only_repeats_the_card(turn: Turn, answers: Sequence[Answer]) -> bool:
    said = [answer.told for answer in answers if answer.told.message or answer.told.cards]
    return len(said) == 1 and any(card in turn.screen.confirm_cards for card in said[0].cards)


def _relied_on(loaded: Loaded, draft: Draft) -> list[Result]:
    """The list of orders is behind every answer about one, and behind whatever a model says."""
    if not loaded.recent:
        return []
    about_orders = any(topic.request.intent in ORDER_INTENTS for topic in loaded.topics)
    return [loaded.recent] if about_orders or (draft.model and loaded.recent.status == "degraded") else []


def _outage(turn: Turn, results: Sequence[Result]) -> str:
    """One notice, however many systems are down."""
    notices = list(dict.fromkeys(notice for result in results for notice in result.outages))
    if len(notices) <= 1:
        return "".join(notices)
    oldest = min((each.as_of for each in results if each.outages and each.as_of), default=None)
    return turn.say("stale.several", age=oldest and turn.now - oldest)


def _still_to_come(turn: Turn, draft: Draft) -> str:
    if draft.model or not draft.waiting:
        return ""
    titles = [
        turn.say("waiting.title", what=turn.say(f"menu.{each.intent}"), ids=each.order_ids)
        for each in draft.waiting
    ]
    return turn.say("waiting.next", titles=list(dict.fromkeys(titles)))


def _distinct(cards: Sequence[Card]) -> list[Card]:
    """Each card once, all the plain buttons in one row, and what is to be confirmed last."""
    kept = {card.type if card.type == "verify" else card.model_dump_json(): card for card in cards}
    rows = [card for card in kept.values() if card.type == "choices"]
    others: list[Card] = [card for card in kept.values() if card.type != "choices"]
    buttons = {button.model_dump_json(): button for row in rows for button in row.buttons}
    in_order = sorted(buttons.values(), key=lambda button: button.intent == "human")
    whole = [*others, ChoicesCard(buttons=in_order)] if rows else others
    return sorted(whole, key=lambda card: card.type == "confirm")


def _is_a_dead_end(results: Sequence[Result], cards: Sequence[Card]) -> bool:
    """Something was refused or is down, and the reply does not yet lead to a person or ask anything."""
    closed = [card for card in cards if card.type == "receipt" and card.state in CLOSED_BY_THE_CUSTOMER]
    refused = any(
        result.outages or (result.status == "rejected" and result.refusal not in NEEDS_NO_BUTTON)
        for result in results
        if not any(card in closed for card in result.cards)
    )
    has_person = any(
        card.type == "handoff" or (card.type == "choices" and card.buttons[-1].intent == "human")
        for card in cards
    )
    return refused and not has_person


def _asks_again(turn: Turn, draft: Draft) -> bool:
    """Their answer was not understood, and they must not be left going round in a circle."""
    before = turn.screen.agenda.question
    asked = [(each.question.ask, each.question.request.order_ids) for each in draft.answers if each.question]
    is_a_detail = before and before.ask not in ("confirm", "proof", "unknown")
    return bool(turn.typed and before and is_a_detail and (before.ask, before.request.order_ids) in asked)


def _agenda(
    work: Work, loaded: Loaded, answers: Sequence[Answer], draft: Draft, cards: Sequence[Card]
) -> Agenda:
    before = work.left_open
    question = next((answer.question for answer in reversed(answers) if answer.question), None)
    about_orders = [topic.request for topic in loaded.topics if topic.request.intent in ORDER_INTENTS]
    if question and question.ask not in ("unknown", "withdraw"):
        subject = question.request.order_ids or question.request.among
    else:
        confirming = orders_on([card for card in cards if card.type == "confirm"])
        subject = (
            confirming or orders_on(cards) or [each for request in about_orders for each in request.order_ids]
        )
    return Agenda(
        question=question or (None if draft.model else before.question),
        waiting=[*draft.waiting, *before.waiting],
        waits_for=draft.waits_for or before.waits_for,
        last=_to_ask_again(about_orders[-1]) if about_orders else before.last,
        subject=subject or before.subject,
    )


def _to_ask_again(request: Request) -> Request:
    return Request(intent=request.intent, details=request.details.for_another_order())
