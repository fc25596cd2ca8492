"""What code adds to a reply: the cards, how a change stands, and what is old or missing."""

import re
from dataclasses import replace

from service.agent.turn import ORDER_INTENTS, Draft, Turn, choices
from service.agent.understanding.reading import CHANGE_INTENTS
from tools.cards import Card


def around_model(turn: Turn, draft: Draft) -> Draft:
    results = [result for result in turn.tools.shown if result not in turn.acted]
    cards = [card for result in results for card in result.cards]
    if not draft.text:  # it proposed a change: code says what became of the rest of the request
        rest = [
            r.message
            for r in results
            if r.status == "rejected" or any(card.type == "handoff" for card in r.cards)
        ]
        return replace(draft, text="\n".join(rest), cards=[card for card in cards if card.type != "order"])

    # What was preloaded is a guess: where the reply names orders, only theirs are shown.
    named = {card.order_id for card in cards if card.type == "order"} & set(
        re.findall(r"[A-Z0-9-]+", draft.text.upper())
    )
    cards = [
        c
        for c in cards
        if not named or c.type not in ("order", "tracking") or getattr(c, "order_id", "") in named
    ]
    text, kinds = draft.text, {card.type for card in cards}
    if (draft.level == "faq" or turn.wants_person) and "handoff" not in kinds:
        cards.append(choices(turn, ["human"]))
    if _asked_for_a_change(turn) and not turn.acted:
        text += (
            f"\n\n{turn.say('change.none_made')}"  # however a false "done" is worded, this stands beside it
        )
        if turn.intent in CHANGE_INTENTS and not kinds & {"order", "verify"}:
            cards.append(choices(turn, [turn.intent]))
    return replace(draft, text=text, cards=cards)


def finished(turn: Turn, draft: Draft) -> Draft:
    results = list(turn.tools.shown)
    if turn.recent and (turn.intent in ORDER_INTENTS or (draft.model and turn.recent.status == "degraded")):
        results.append(turn.recent)
    notices = dict.fromkeys(notice for result in results for notice in result.notices)
    about_changes = "\n".join(dict.fromkeys(result.message for result in turn.acted))
    cards = [*draft.cards, *(card for result in turn.acted for card in result.cards)]
    return replace(
        draft,
        text="\n\n".join(filter(None, [about_changes, draft.text, *notices])),
        cards=list({_identity(card): card for card in cards}.values()),
    )


def _asked_for_a_change(turn: Turn) -> bool:
    # A yes to a model's own "shall I?" asks for the change too.
    agreed = turn.reading.answer == "yes" and any(each.intent in CHANGE_INTENTS for each in turn.history[-1:])
    return turn.reading.wants_change or turn.intent in CHANGE_INTENTS or agreed


def _identity(card: Card) -> object:
    return card.type if card.type == "verify" else card.model_dump_json()
