"""What a tool is, what it is given, and what it answers."""

from collections.abc import Callable, Collection, Coroutine
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, Protocol

from fallbacks.dependency import Terms
from prompts.replies import Replies
from tools.cards import Card
from tools.help.articles import Articles
from tools.help.index import Found
from tools.lookups import Lookups
from tools.records import Order, Product, Report
from tools.signature import Signature
from tools.viewer import Viewer

ResultStatus = Literal["ok", "degraded", "unavailable", "rejected", "pending"]


class Tickets(Protocol):
    async def __call__(
        self, kind: str, reason: str, *, urgent: bool, report: Report | None = None
    ) -> tuple[str, bool]:
        """Store a ticket for this conversation. Returns its reference, and whether it is a new one."""


@dataclass(frozen=True)
class Context:
    viewer: Viewer
    say: Replies
    now: datetime
    terms: Terms
    lookups: Lookups
    articles: Articles
    open_ticket: Tickets
    report: Callable[[str, list[Card]], None]  # shows a progress line, and cards, while a tool runs
    writes: Collection[str]  # the write tools that the shop supports
    last_question: str  # the customer's message before this one, if help articles answered it


@dataclass
class Result:
    status: ResultStatus
    message: str  # a true answer for the customer, in their language: all that self-service needs
    data: Any = None  # JSON for the model, and evidence for the reply check
    as_of: datetime | None = None
    cards: list[Card] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # code adds these to the reply, whoever writes it
    outages: list[str] = field(default_factory=list)  # notices of what is down; several are told as one
    refusal: str = ""  # the key of the reply that says why it was rejected
    # What it found, for code. None where the tool does not look for such a thing.
    orders: list[Order] | None = None
    help: Found | None = None
    products: list[Product] | None = None

    def for_model(self) -> dict[str, Any]:
        as_of = self.as_of.isoformat(timespec="minutes") if self.as_of else None
        message = " ".join([self.message, *self.outages, *self.notices]).strip()
        return {"status": self.status, "as_of": as_of, "data": self.data, "message": message}


@dataclass(frozen=True)
class Tool(Signature):
    """A tool that changes nothing in the shop. `run` takes a `Context`, then the arguments by name."""

    run: Callable[..., Coroutine[Any, Any, Result]]
    for_changes: bool = False  # offered only beside the write tools
