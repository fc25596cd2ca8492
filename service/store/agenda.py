"""What is still open in a conversation. It is stored with each reply, and the next turn starts from it."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from pydantic import BaseModel

from tools.records import Problem, Units

# What has not arrived is `absent`, and may only be on its way.
Trouble = Literal[Problem, "absent"]
Ask = Literal[
    "order", "way", "item", "variant", "amount", "address", "confirm", "withdraw", "proof", "unknown"
]


@dataclass(frozen=True)
class Period:
    """The days on which an order was placed, both inclusive."""

    since: date
    until: date


class Details(BaseModel, frozen=True):
    """What is known so far of a change."""

    way: Literal["return", "exchange"] | None = None
    everything: bool = False  # every item, or all the money
    units: Units = {}
    just_one: bool = False
    further: bool = False  # beside the units of a request that is still waiting
    removes: bool = False  # some of an order, and not all of it
    problem: Trouble | None = None
    adds_to_report: bool = False  # it only says more about the problem that was last reported
    new_item_id: str = ""
    amount: str = ""  # as it was typed
    reason: str = ""
    address: dict[str, str] = {}

    def updated(self, newer: "Details") -> "Details":
        return self.model_copy(update=newer.model_dump(exclude_defaults=True))

    def for_another_order(self) -> "Details":
        """The same address or amount may be meant for it, but not the same items."""
        return self.model_copy(update={"units": {}, "new_item_id": "", "adds_to_report": False})


class Request(BaseModel, frozen=True):
    """One thing that a customer asks."""

    intent: str
    said: list[str] = []  # the words that asked it, then each answer to a question about it
    sure: bool = True
    # Which order the latest words mean, besides any number or item in them:
    pointer: str | None = None
    period: Period | None = None
    thing: str = ""  # what may be a product's name
    order_ids: list[str] = []  # what it is about, unless the latest words name another
    settled: bool = False  # those words have been read, so `order_ids` stands
    among: list[str] = []  # the orders that the customer is asked to pick from
    details: Details = Details()

    @property
    def text(self) -> str:
        return "\n".join(self.said)

    @property
    def latest(self) -> str:
        return self.said[-1] if self.said else ""

    def about(self, *order_ids: str) -> "Request":
        return self.model_copy(update={"order_ids": list(order_ids), "settled": True, "among": []})

    def knowing(self, details: Details) -> "Request":
        return self.model_copy(update={"details": self.details.updated(details)})


class Question(BaseModel, frozen=True):
    """What the customer was asked, and for which request. A model's own question is `unknown`."""

    ask: Ask
    request: Request
    action_id: str = ""  # to confirm or withdraw


class Agenda(BaseModel, frozen=True):
    question: Question | None = None
    waiting: list[Request] = []  # taken up once the question is settled
    waits_for: list[str] = []  # and once these actions have ended
    last: Request | None = None  # what "and 1002?" asks again
    subject: list[str] = []  # the orders that "it" means
