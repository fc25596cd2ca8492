"""All that was understood from the messages of one turn."""

from dataclasses import dataclass, field

from service.agent.understanding.reading import Stance
from service.store.agenda import Request
from tools.cards import Press


@dataclass(frozen=True)
class Objection:
    """A "don't", with what it names."""

    tools: frozenset[str]
    order_ids: list[str]
    thing: str


@dataclass(frozen=True)
class Heard:
    requests: list[Request] = field(default_factory=list)
    press: Press | None = None  # a button that was pressed, or picked by typing
    stance: Stance | None = None
    objections: list[Objection] = field(default_factory=list)
    answers_the_question: bool = False  # and the first request is the one that it was asked for
    says_more: bool = False  # than a yes, a no or a "don't"
    asks_beside_yes: bool = False  # "yes, and …": the requests are further ones, and correct nothing
    withdraws: bool = False  # it says "withdraw it", and no more

    @property
    def refuses(self) -> bool:
        return bool(self.objections or (self.stance and not self.stance.agrees))
