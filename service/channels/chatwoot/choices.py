"""A reply's choices: buttons where the customer's app has them and they fit, and numbered text where not."""

import re
from collections.abc import Sequence

from prompts.replies import Replies
from service.channels.plain_text import answers_to, offered
from tools.cards import ActionCard, Button, Card

# The most buttons, the longest title, and the longest text above them, by the customer's app.
# An app that is not listed drops buttons silently.
ROOM = {
    "Channel::WebWidget": (20, 200, 100_000),
    "Channel::Telegram": (10, 60, 4000),
    "Channel::Whatsapp": (10, 20, 1024),
    "Channel::FacebookPage": (13, 20, 2000),
    "Channel::Line": (10, 20, 400),
}
_VALUE = re.compile(r"waybill-(\d{1,9})-(\d{1,2})")


def choices_in(say: Replies, cards: Sequence[Card]) -> list[Button]:
    """The answers to a card come first. With several cards, each names its own."""
    changes = (card for card in cards if isinstance(card, ActionCard))
    answers = [(card.title, buttons) for card in changes if (buttons := answers_to(card, say))]
    named = [
        button.model_copy(update={"label": f"{button.label}: {title}"}) if len(answers) > 1 else button
        for title, buttons in answers
        for button in buttons
    ]
    return [*named, *offered(cards)]


def as_buttons(choices: Sequence[Button], seq: int, text: str, medium: str) -> dict[str, str]:
    """Titles by value, or none if they do not fit. WhatsApp gives back only a title, so each must differ."""
    most, longest_title, longest_text = ROOM.get(medium, (0, 0, 0))
    titles = [choice.label for choice in choices]
    fits = (
        len(titles) <= most
        and len(text) <= longest_text
        and all(len(each) <= longest_title for each in titles)
    )
    if not fits or len(set(titles)) < len(titles):
        return {}
    return {f"waybill-{seq}-{number}": title for number, title in enumerate(titles, 1)}


def pressed(value: str) -> tuple[int, str] | None:
    """The reply and the number of the choice, if `value` is a button's."""
    match = _VALUE.fullmatch(value)
    return (int(match[1]), match[2]) if match else None
