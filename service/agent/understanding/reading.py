"""What was understood from one message."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

Intent = Literal[
    "track_order",
    "list_orders",
    "cancel_order",
    "change_address",
    "return_or_exchange",
    "refund_status",
    "request_refund",
    "delivery_problem",
    "policy_question",
    "human",
    "smalltalk",
    "other",
]
Pointer = Literal["other", "same", "latest", "first", "second", "third"]
Answer = Literal["yes", "no"]
Pleasantry = Literal["greeting", "thanks", "goodbye", "identity"]

INTENTS: tuple[str, ...] = get_args(Intent)
SUPPORT_INTENTS = tuple(intent for intent in INTENTS if intent not in ("smalltalk", "other"))
CHANGE_INTENTS = ("cancel_order", "change_address", "return_or_exchange", "request_refund")


@dataclass(frozen=True)
class Period:
    """The days on which an order was placed, both inclusive."""

    since: date
    until: date


@dataclass(frozen=True)
class Reading:
    intent: str
    sure: bool
    """False: offer buttons rather than act."""
    alternatives: tuple[str, ...] = ()
    """The likeliest support intents, best first."""
    urgent: bool = False
    language: str | None = None
    """None when the text gives no sign, as in "1002" or "ok"."""
    period: Period | None = None
    pointer: Pointer | None = None
    follow_up: bool = False
    """It only says which order ("1002", "and the other one?"), and asks what was asked before."""
    negates: bool = False
    """It says not to do something: "don't cancel it"."""
    answer: Answer | None = None
    """Set only when the whole message is a plain yes or no."""
    pleasantry: Pleasantry | None = None
    wants_change: bool = False
