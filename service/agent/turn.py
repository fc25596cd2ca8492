"""What one turn knows, and what it produces."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, field_validator

from fallbacks.dependency import Terms
from fallbacks.errors import Level
from prompts.replies import Replies
from service.agent.toolbox import Toolbox
from service.agent.understanding.reading import CHANGE_INTENTS, Reading
from service.store.tables import Action, Conversation, Message
from tools.cards import Button, Card, ChoicesCard
from tools.tool import Result

READ_INTENTS = ("track_order", "list_orders", "refund_status")
ORDER_INTENTS = (*READ_INTENTS, "delivery_problem", *CHANGE_INTENTS)


Short = Annotated[str, Field(max_length=500), AfterValidator(lambda text: text.replace("\0", ""))]


class Press(BaseModel):
    """A button that the customer pressed. It comes from the browser, so it is trusted no more than text."""

    intent: Short
    order_id: Short | None = None
    values: dict[Short, Short] = {}

    @field_validator("values")  # with `max_length`, the OpenAPI document would call it an array
    @classmethod
    def _few(cls, values: dict[str, str]) -> dict[str, str]:
        if len(values) > 20:
            raise ValueError("must have at most 20 entries")
        return values


@dataclass
class Turn:
    conversation: Conversation
    history: list[Message]
    asked: list[Message]
    actions: list[Action]  # those that this conversation has been shown
    reading: Reading
    press: Press | None
    tools: Toolbox
    intent: str  # the reading's, or what a follow-up inherits; "other" when unsure
    wants_person: bool  # in any of its messages
    recent: Result | None = None  # the customer's latest orders
    order_ids: list[str] = field(default_factory=list)  # the orders that the message is about
    tokens: int = 0

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.asked)

    @property
    def say(self) -> Replies:
        return self.tools.context.say

    @property
    def terms(self) -> Terms:
        return self.tools.context.terms

    @property
    def today(self) -> date:
        return self.say.local(self.tools.context.now).date()

    @property
    def open_cards(self) -> list[Action]:
        now = self.tools.context.now
        return [
            each for each in self.actions if each.state == "proposed" and each.due_at and each.due_at > now
        ]

    @property
    def acted(self) -> list[Result]:
        """This turn's results that are about a change: its card, its receipt, or a guest's ticket for it."""
        return [
            r
            for r in self.tools.shown
            if r.status == "pending" or any(card.type == "receipt" for card in r.cards)
        ]

    @property
    def recent_orders(self) -> list[dict[str, Any]]:
        return list(self.recent.data["orders"]) if self.recent and self.recent.data else []


@dataclass
class Draft:
    level: Level
    text: str
    cards: list[Card] = field(default_factory=list)
    model: str | None = None


def orders_shown(cards: list[dict[str, Any]]) -> list[str]:
    """The orders on a reply's cards or, failing that, on its buttons, in the order in which they appear."""
    shown = [card["order_id"] for card in cards if card["type"] == "order"]
    offered = [
        button["order_id"] for card in cards if card["type"] == "choices" for button in card["buttons"]
    ]
    return list(dict.fromkeys(filter(None, shown or offered)))


def choices(turn: Turn, intents: Sequence[str]) -> ChoicesCard:
    return ChoicesCard(buttons=[Button(label=turn.say(f"menu.{each}"), intent=each) for each in intents])
