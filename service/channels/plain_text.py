"""A reply and its cards as plain text, and its buttons as a list of choices."""

from collections.abc import Mapping, Sequence

from prompts.replies import Replies
from service.store.tables import Message
from tools.cards import ActionCard, ArticleCard, Button, Card, OrderCard, TrackingCard

SCANS_SHOWN = 3
Words = Mapping[str, str]  # the widget's, so that a card reads the same everywhere


def reply_text(reply: Message, words: Words, under: Mapping[str, str] = {}) -> str:
    """`under` is what to put under a change's card, by the change's id."""
    blocks: list[str] = []
    to_confirm: list[str] = []
    for card in reply.cards:
        if card.type == "article" and any(card.text in each for each in (reply.text, *blocks)):
            continue
        extra = under.get(card.action_id, "") if isinstance(card, ActionCard) else ""
        block = paragraphs(_card_text(card, words), extra)
        if card.type == "confirm":
            to_confirm.append(block)
        else:
            blocks.append(block)
    # "Please check this" goes right above what is to be checked.
    stated, _, question = reply.text.rpartition("\n\n") if to_confirm else (reply.text, "", "")
    return paragraphs(stated, *blocks, question, *to_confirm)


def offered(cards: Sequence[Card]) -> list[Button]:
    """The reply's own row of buttons. What a form would ask for can be typed."""
    return [each for card in cards if card.type == "choices" for each in card.buttons if not each.form]


def answers_to(card: Card, say: Replies) -> list[Button]:
    """What a customer may do about a change: confirm or decline its card, or withdraw it on its receipt."""
    if card.type == "confirm":
        values = {"action_id": card.action_id}
        return [
            Button(label=say(f"button.{each}"), intent=each, values=values) for each in ("confirm", "decline")
        ]
    return card.buttons if card.type == "receipt" else []


def numbered(choices: Sequence[Button], say: Replies) -> str:
    lines = [f"{number}. {choice.label}" for number, choice in enumerate(choices, 1)]
    return "\n".join([say("channel.choose"), *lines]) if lines else ""


def picked(text: str, choices: Sequence[Button]) -> Button | None:
    """The choice whose number is all that the text says."""
    number = text.strip(" .)。")
    is_a_place = number.isdecimal() and len(number) <= 2 and 1 <= int(number) <= len(choices)
    return choices[int(number) - 1] if is_a_place else None


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _card_text(card: Card, words: Words) -> str:
    """Nothing for a card that says only what its reply's text has said."""
    if isinstance(card, OrderCard):
        lines = _order(card, words)
    elif isinstance(card, TrackingCard):
        lines = _tracking(card, words)
    elif isinstance(card, ActionCard):
        status = f": {card.status_text}" if card.type == "receipt" else ""
        lines = [card.title + status, *(f"- {line.label}: {line.value}" for line in card.lines)]
    elif isinstance(card, ArticleCard):
        lines = [card.title, card.text]
    else:
        lines = []
    return "\n".join(filter(None, lines))


def _order(card: OrderCard, words: Words) -> list[str]:
    items = [
        f"- {item.quantity} × {item.name}{f' ({item.detail})' if item.detail else ''}: {item.price}"
        for item in card.items
    ]
    return [
        _joined(words["order"].replace("{id}", card.order_id), card.status_text, card.placed_text),
        *items,
        f"{words['total']}: {card.total}",
        words["ships_to"].replace("{address}", card.address) if card.address else "",
        words["order_stale"] if card.stale else "",
    ]


def _tracking(card: TrackingCard, words: Words) -> list[str]:
    contents = words["contents"].replace("{items}", words["comma"].join(card.contents))
    return [
        _joined(card.status_text, f"{card.carrier} {card.tracking_number}".strip(), card.eta_text),
        contents if card.contents else "",
        *(f"- {_joined(scan.at_text, scan.text, scan.location)}" for scan in card.events[:SCANS_SHOWN]),
        card.note or (words["tracking_stale"] if card.stale else ""),
    ]


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
