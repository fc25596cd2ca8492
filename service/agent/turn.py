"""What one turn knows, and what it produces."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from fallbacks.dependency import Terms
from fallbacks.errors import Level
from prompts.replies import Replies
from service.agent.toolbox import Toolbox
from service.agent.understanding.reading import CHANGE_INTENTS, Reading
from service.store.state import State
from service.store.tables import Action, Conversation, Message
from tools.cards import Button, Card, ChoicesCard, Press
from tools.records import Order
from tools.tool import Context, Result
from tools.viewer import Viewer

READ_INTENTS = ("track_order", "list_orders", "refund_status")
ORDER_INTENTS = (*READ_INTENTS, "delivery_problem", *CHANGE_INTENTS)


@dataclass
class Turn:
    conversation: Conversation
    history: list[Message]
    asked: list[Message]
    actions: list[Action]  # those that this conversation has been shown
    reading: Reading
    press: Press | None
    context: Context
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
        return self.context.say

    @property
    def terms(self) -> Terms:
        return self.context.terms

    @property
    def viewer(self) -> Viewer:
        return self.context.viewer

    @property
    def now(self) -> datetime:
        return self.context.now

    @property
    def today(self) -> date:
        return self.say.local(self.now).date()

    @property
    def open_cards(self) -> list[Action]:
        return [
            each
            for each in self.actions
            if each.state == State.PROPOSED and each.due_at and each.due_at > self.now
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
    def recent_orders(self) -> list[Order]:
        return self.recent.orders if self.recent and self.recent.orders else []


@dataclass
class Draft:
    level: Level
    text: str
    cards: list[Card] = field(default_factory=list)
    model: str | None = None


def orders_shown(cards: list[Card]) -> list[str]:
    """The orders on a reply's cards or, failing that, on its buttons, in the order in which they appear."""
    shown = [card.order_id for card in cards if card.type == "order"]
    offered = [button.order_id for card in cards if card.type == "choices" for button in card.buttons]
    return list(dict.fromkeys(filter(None, shown or offered)))


def choices(turn: Turn, intents: Sequence[str]) -> ChoicesCard:
    return ChoicesCard(buttons=[Button(label=turn.say(f"menu.{each}"), intent=each) for each in intents])
