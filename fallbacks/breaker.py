"""A circuit breaker on the error rate and, for a quiet shop, on two grave failures in a row.

The breaker libraries count failures in a row, so an occasional success keeps them closed.
"""

from datetime import timedelta

from fallbacks.clock import Clock
from fallbacks.shared_state import SharedState
from fallbacks.trace import note

WINDOW, BUCKET = 60, 10  # seconds
MINIMUM_CALLS = 5
ERROR_RATE = 0.5
COOL_DOWN = 20  # seconds
PROBES = 3  # successes in a row that close it
NEWS_EVERY = timedelta(seconds=0.5)  # how often a busy worker reads the state, and reports its successes
EVERYONE = "*"
MONTH = 30 * 86_400  # seconds: as good as for ever


class Breaker:
    """While all the failures are one caller's, it opens for that caller alone."""

    def __init__(self, name: str, state: SharedState, clock: Clock, probes: int = PROBES) -> None:
        self.name = name
        self._state = state
        self._clock = clock
        self._probes = probes
        self._open_for: str | None = None
        self._unreported = 0  # successes
        self._read_at = self._report_at = clock.now()  # when each is next due

    async def open_for(self) -> str | None:
        """One caller, `EVERYONE`, or None."""
        if self._open_for or self._clock.now() >= self._read_at:
            (self._open_for,) = await self._state.get(self._key("open"))
            self._read_at = self._clock.now() + NEWS_EVERY
        return self._open_for

    async def record_success(self) -> None:
        self._unreported += 1
        if self._clock.now() >= self._report_at:
            self._report_at = self._clock.now() + NEWS_EVERY
            await self._report_successes()

    async def record_failure(self, caller: str, *, is_grave: bool) -> None:
        """Two grave ones with no success between them are enough."""
        self._read_at = self._report_at = self._clock.now()
        await self._report_successes()
        await self._state.add(self._window("failed")[0], seconds=WINDOW)
        open_for, blamed, grave_before = await self._state.get(*map(self._key, ("open", "blamed", "grave")))
        only_this_caller = {open_for, blamed, grave_before} <= {None, caller}
        blamed = caller if only_this_caller else EVERYONE
        await self._state.set(self._key("blamed"), blamed, seconds=WINDOW)
        if is_grave:
            await self._state.set(self._key("grave"), caller, seconds=MONTH)
        if open_for != blamed and ((is_grave and grave_before) or await self._mostly_fails()):
            await self.open(blamed)
            note("breaker_open", self.name)

    async def open(self, caller: str) -> None:
        """If it is for one caller, a probe may go at once, and find out about the rest."""
        if caller == EVERYONE:
            await self._state.set(self._key("cooling"), "1", seconds=COOL_DOWN)
        self._open_for = caller
        await self._state.set(self._key("open"), caller, seconds=MONTH)

    async def may_probe(self, *, seconds: float) -> bool:
        """One probe at a time: it goes to the first worker to raise the count."""
        is_due = bool(await self.open_for()) and not any(await self._state.get(self._key("cooling")))
        return is_due and await self._state.add(self._key("probing"), seconds=seconds) == 1

    async def record_probe(self, *, failed: bool) -> None:
        if failed:
            await self._state.set(self._key("cooling"), "1", seconds=COOL_DOWN)
            await self._state.delete(self._key("probing"), self._key("probes"))
        elif await self._state.add(self._key("probes"), seconds=MONTH) < self._probes:
            await self._state.delete(self._key("probing"))
        else:
            await self.close()
            note("breaker_closed", self.name)

    async def close(self) -> None:
        keys = map(self._key, ("open", "cooling", "probing", "probes", "blamed", "grave"))
        await self._state.delete(*keys, *self._window("failed"))

    async def _report_successes(self) -> None:
        successes, self._unreported = self._unreported, 0
        if successes:
            await self._state.add(self._window("passed")[0], successes, seconds=WINDOW)
            await self._state.delete(self._key("grave"))

    async def _mostly_fails(self) -> bool:
        failed_keys = self._window("failed")
        counts = [int(count or 0) for count in await self._state.get(*failed_keys, *self._window("passed"))]
        return sum(counts) >= MINIMUM_CALLS and sum(counts[: len(failed_keys)]) / sum(counts) > ERROR_RATE

    def _window(self, outcome: str) -> list[str]:
        """The keys of the last minute's buckets, newest first."""
        newest = int(self._clock.now().timestamp()) // BUCKET
        return [self._key(f"{outcome}:{newest - age}") for age in range(WINDOW // BUCKET)]

    def _key(self, part: str) -> str:
        return f"breaker:{self.name}:{part}"
