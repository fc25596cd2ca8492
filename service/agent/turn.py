"""What one turn knows, and the values that its steps pass on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from fallbacks.dependency import Terms
from fallbacks.errors import Level
from prompts.replies import Replies
from service.actions.states import STATES
from service.agent.screen import Screen
from service.agent.toolbox import Toolbox
from service.agent.understanding.classifier import Classifier
from service.agent.understanding.language import Language
from service.store.agenda import Agenda, Question, Request
from service.store.state import State
from service.store.stopped import Stopped
from service.store.tables import Action, Conversation, Message
from tools.cards import Button, Card, ChoicesCard
from tools.tool import Context, Result
from tools.viewer import Viewer


@dataclass(frozen=True)
class Turn:
    conversation: Conversation
    history: list[Message]
    asked: list[Message]  # none when Waybill goes on by itself, after an approval
    actions: list[Action]  # those that this conversation has been shown
    screen: Screen
    classifier: Classifier
    context: Context
    tools: Toolbox

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.asked)

    @property
    def typed(self) -> bool:
        return any(not message.button for message in self.asked)

    @property
    def say(self) -> Replies:
        return self.context.say

    @property
    def language(self) -> Language:
        return self.classifier.language(self.say.language)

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
    def under_way(self) -> list[Action]:
        """The changes that the customer has agreed to, and that have not ended."""
        pending = (each for each in self.actions if STATES[each.state].status == "pending")
        return [each for each in pending if each.state != State.PROPOSED]


@dataclass(frozen=True)
class Answer:
    """One part of a reply."""

    told: Result
    question: Question | None = None  # what it asks, if code can read the customer's answer

    @property
    def asks(self) -> bool:
        return bool(self.question) or any(card.type in ("confirm", "verify") for card in self.told.cards)


@dataclass(frozen=True)
class Summary:
    text: str
    through: int  # the seq of the last message that it stands for


@dataclass(frozen=True)
class Draft:
    """What one level of the ladder made of the requests."""

    level: Level
    answers: list[Answer] = field(default_factory=list)
    waiting: list[Request] = field(default_factory=list)
    waits_for: list[str] = field(default_factory=list)
    model: str | None = None
    summary: Summary | None = None
    stopped: list[Stopped] = field(default_factory=list)


@dataclass(frozen=True)
class Reply:
    level: Level
    text: str
    cards: list[Card] = field(default_factory=list)
    intent: str = "other"
    agenda: Agenda | None = None  # None leaves the earlier one standing
    model: str | None = None
    summary: Summary | None = None
    stopped: list[Stopped] = field(default_factory=list)
    found_nothing: bool = False  # in the help articles


def menu(say: Replies, intents: Sequence[str]) -> ChoicesCard:
    return ChoicesCard(buttons=[Button(label=say(f"menu.{each}"), intent=each) for each in intents])


def told(text: str, *cards: Card, question: Question | None = None) -> Answer:
    return Answer(Result("ok", text, cards=list(cards)), question)
