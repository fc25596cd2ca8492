from collections.abc import Collection
from datetime import datetime
from typing import Protocol, runtime_checkable

from tools.records import Account, Order, Product
from tools.viewer import Viewer
from tools.writes import Applied, Outcome, Write


class Shop(Protocol):
    """A shop's back end. Its methods raise only `AgentError`. The caller checks ownership again."""

    tools: Collection[str]  # the write tools that it supports

    async def orders(
        self, owner: Viewer, since: datetime | None, before: datetime | None, limit: int
    ) -> list[Order]:
        """A signed-in customer's orders, newest first."""

    async def order(self, order_id: str) -> Order | None: ...

    async def product(self, product_id: str) -> Product | None: ...

    async def account(self, customer_id: str) -> Account | None: ...

    async def apply(self, write: Write) -> Applied:
        """A write ends in one of four ways.

        Applied: it returns. Refused: it raises `BusinessError`, with nothing done. Not sent: it raises
        `NotSent`, and is tried again later under the same key. Any other error leaves the outcome unknown.
        """

    async def outcome(self, write: Write) -> Outcome:
        """Say "never" only when the write cannot still arrive. "Not there yet" is "unknown"."""


@runtime_checkable
class HidesOldOrders(Protocol):
    async def days_visible(self) -> int | None:
        """None if it shows them all."""


@runtime_checkable
class MarksItsWrites(Protocol):
    """For a shop that is not restored together with the journal."""

    async def has_mark_of(self, write: Write) -> bool:
        """Whether it holds something that this very write made. Unlike `outcome`, it never spends the key."""
