"""Every call to a model, a shop or a carrier goes through here: switch, retry, breaker, cap, time-out."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeVar

from fallbacks.breaker import EVERYONE, Breaker
from fallbacks.clock import Clock
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError, FallbackError
from fallbacks.retry import retry
from fallbacks.trace import span

T = TypeVar("T")
Read = Callable[[], Awaitable[object]]

GRAVE = ("timeout", "key", "quota")  # a customer has waited for it, or it will not mend itself


class Switches(Protocol):
    def get(self, kind: str, target: str = "") -> str | None: ...


@dataclass(frozen=True)
class Terms:
    """On whose behalf a call is made, and how far it may go."""

    caller: str
    deadline: Deadline
    retries: bool = True
    last_resort: bool = False  # nothing stands behind this call, so even a time-out is worth retrying


@dataclass
class Dependency:
    name: str
    kind: Literal["model", "provider"]
    timeout: float
    concurrency: int
    breaker: Breaker
    switches: Switches
    clock: Clock
    model_name: str | None = None
    _last_unanswered: Read | None = None
    _running: int = 0
    _freed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def is_switched_off(self) -> bool:
        return self.switches.get(self.kind, self.name) == "off"

    @property
    def _class(self) -> Literal["model", "tool"]:
        return "model" if self.kind == "model" else "tool"

    async def call(self, work: Callable[[], Awaitable[T]], terms: Terms) -> T:
        """Run a read. Writes go through the journal, since a read may be repeated as a probe."""
        if self.is_switched_off:
            raise FallbackError(self._class, "switched_off")
        return await retry(
            lambda: self._attempt(work, terms),
            name=self.name,
            idempotent=terms.retries,
            # With somewhere else to go, a long Retry-After is not worth a customer's wait.
            deadline=terms.deadline if terms.last_resort else terms.deadline.within(self.timeout),
            clock=self.clock,
            timeouts_too=terms.last_resort,
        )

    async def probe(self, own_request: Read | None) -> None:
        """While the breaker is open, it is tried here, so that no customer waits for that.

        Without a request of our own, the last unanswered read is repeated. That may be the very one that
        fails, so its failure says nothing about other callers.
        """
        work = own_request or self._last_unanswered
        while work and not self.is_switched_off and await self.breaker.may_probe(seconds=self.timeout + 1):
            try:
                await self._timed(work, Deadline.after(self.timeout))
                failed = False
            except AgentError as error:
                failed = error.outage or not own_request  # to refuse our own request is still to answer
            if failed and own_request:
                await self.breaker.open(EVERYONE)
            await self.breaker.record_probe(failed=failed)

    async def _attempt(self, work: Callable[[], Awaitable[T]], terms: Terms) -> T:
        if not terms.deadline.remaining:
            raise FallbackError("orchestration", "deadline")
        if await self.breaker.open_for() in (EVERYONE, terms.caller):
            self._last_unanswered = work
            raise FallbackError(self._class, "breaker_open")
        try:
            async with self._slot(terms.deadline.within(self.timeout)):
                result = await self._timed(work, terms.deadline)
        except AgentError as error:
            if error.outage:
                self._last_unanswered = work
                await self.breaker.record_failure(terms.caller, is_grave=error.code in GRAVE)
            raise
        await self.breaker.record_success()
        return result

    async def _timed(self, work: Callable[[], Awaitable[T]], deadline: Deadline) -> T:
        with span(f"{self.kind}_call", self.name, self.model_name):
            async with deadline.within(self.timeout).enforced(self._class, "timeout", outage=True):
                return await work()

    @asynccontextmanager
    async def _slot(self, deadline: Deadline) -> AsyncIterator[None]:
        # Not a semaphore, because a switch can lower the cap while calls are running.
        async with deadline.enforced(self._class, "busy"):
            while self._running >= int(self.switches.get("concurrency", self.name) or self.concurrency):
                self._freed.clear()
                await self._freed.wait()
        self._running += 1
        try:
            yield
        finally:
            self._running -= 1
            self._freed.set()
