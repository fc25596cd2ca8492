"""Every call to a model, a shop or a carrier goes through here: switch, retry, breaker, cap, time-out."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeVar

from fallbacks.background import Background
from fallbacks.breaker import Breaker
from fallbacks.clock import Clock
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError, FallbackError
from fallbacks.retry import retry
from fallbacks.trace import span

T = TypeVar("T")

PROBE_WAIT_SHARE = 0.2  # the share of a time-out for which a customer waits on a probe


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
    background: Background
    clock: Clock
    model_name: str | None = None
    _running: int = 0
    _freed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def is_switched_off(self) -> bool:
        return self.switches.get(self.kind, self.name) == "off"

    @property
    def _class(self) -> Literal["model", "tool"]:
        return "model" if self.kind == "model" else "tool"

    async def call(self, work: Callable[[], Awaitable[T]], terms: Terms) -> T:
        """Run a read. Writes go through the journal, since a probe may outlive its caller."""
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

    async def _attempt(self, work: Callable[[], Awaitable[T]], terms: Terms) -> T:
        if not terms.deadline.remaining:
            raise FallbackError("orchestration", "deadline")
        match await self.breaker.admit(terms.caller, probe_seconds=self.timeout + 1):
            case "call":
                return await self._run(
                    work, terms.deadline, lambda failed: self.breaker.record(terms.caller, failed=failed)
                )
            case "probe":
                # The probe gets its whole time-out, but the customer moves on much sooner.
                whole = Deadline.after(self.timeout)
                probe = self.background.start(
                    self._run(work, whole, lambda failed: self.breaker.record_probe(failed=failed))
                )
                wait = min(self.timeout * PROBE_WAIT_SHARE, terms.deadline.remaining)
                await asyncio.wait([probe], timeout=wait)
                if probe.done() and not getattr(probe.exception(), "outage", False):
                    return probe.result()
        raise FallbackError(self._class, "breaker_open")

    async def _run(
        self, work: Callable[[], Awaitable[T]], deadline: Deadline, record: Callable[[bool], Awaitable[None]]
    ) -> T:
        try:
            async with self._slot(deadline.within(self.timeout)):
                with span(f"{self.kind}_call", self.name, self.model_name):
                    async with deadline.within(self.timeout).enforced(self._class, "timeout", outage=True):
                        result = await work()
        except AgentError as error:
            if error.outage:
                await record(True)
            raise
        await record(False)
        return result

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
