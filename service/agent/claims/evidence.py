"""What a reply is checked against."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, Literal


@dataclass(frozen=True)
class Deed:
    """One journalled action. `amounts` is the money that it moves or will move.

    A done return or exchange has only been requested, and has moved no money. `pending` covers waiting
    for the customer, waiting for an operator, and an unknown outcome.
    """

    tool: str
    order_id: str | None
    state: Literal["done", "pending", "failed"]
    amounts: tuple[Decimal, ...] = ()


@dataclass(frozen=True)
class Evidence:
    """Everything known when a reply was written. Each sequence runs from oldest to newest."""

    today: date
    deeds: Sequence[Deed] = ()
    facts: Sequence[Any] = ()
    """JSON values from tools."""
    said: Sequence[str] = ()
    """Earlier, checked replies. They support repeating a number or a date, never a claim of action."""
    customer_words: Sequence[str] = ()
    """No evidence for anything, but a question, an offer or a denial may echo their numbers."""
    handed_off: bool = False
    """A ticket for a person exists."""
