"""A circuit breaker on the error rate.

The breaker libraries count failures in a row, so an occasional success keeps them closed.
"""

from typing import Literal, NamedTuple

from fallbacks.clock import Clock
from fallbacks.shared_state import SharedState
from fallbacks.trace import note

WINDOW, BUCKET = 60, 10  # seconds
MINIMUM_CALLS = 5
ERROR_RATE = 0.5
COOL_DOWN = 20  # seconds
PROBES = 3  # successes in a row that close it
EVERYONE = "*"
DAY = 86_400


class Health(NamedTuple):
    is_open: bool
    failed: int
    calls: int


class Breaker:
    """While all the failures are one caller's, it opens for that caller alone."""

    def __init__(self, name: str, state: SharedState, clock: Clock) -> None:
        self.name = name
        self._state = state
        self._clock = clock

    async def admit(self, caller: str, *, probe_seconds: float) -> Literal["call", "probe", "refuse"]:
        open_for, cooling = await self._state.get(self._key("open"), self._key("cooling"))
        if open_for not in (EVERYONE, caller):
            return "call"
        # One probe at a time: it goes to the first caller to raise the count.
        if not cooling and await self._state.add(self._key("probing"), seconds=probe_seconds) == 1:
            return "probe"
        return "refuse"

    async def is_open_for_everyone(self) -> bool:
        return await self._state.get(self._key("open")) == [EVERYONE]

    async def record(self, caller: str, *, failed: bool) -> None:
        newest_bucket = self._window("failed" if failed else "passed")[0]
        await self._state.add(newest_bucket, seconds=WINDOW)
        if not failed:
            return
        blamed, open_for = await self._state.get(self._key("blamed"), self._key("open"))
        only_this_caller = blamed in (None, caller) and open_for in (None, caller)
        blamed = caller if only_this_caller else EVERYONE
        await self._state.set(self._key("blamed"), blamed, seconds=WINDOW)
        _, failures, calls = await self.health()
        if calls >= MINIMUM_CALLS and failures / calls > ERROR_RATE and open_for != blamed:
            await self.open(blamed)
            note("breaker_open", self.name)

    async def open(self, caller: str) -> None:
        await self._state.set(self._key("cooling"), "1", seconds=COOL_DOWN)
        await self._state.set(self._key("open"), caller, seconds=DAY)

    async def health(self) -> Health:
        """With the last minute's counts."""
        failed_keys = self._window("failed")
        open_for, *counts = await self._state.get(self._key("open"), *failed_keys, *self._window("passed"))
        numbers = [int(count or 0) for count in counts]
        return Health(is_open=bool(open_for), failed=sum(numbers[: len(failed_keys)]), calls=sum(numbers))

    async def record_probe(self, *, failed: bool) -> None:
        if failed:
            await self._state.set(self._key("cooling"), "1", seconds=COOL_DOWN)
            await self._state.delete(self._key("probing"), self._key("probes"))
        elif await self._state.add(self._key("probes"), seconds=DAY) < PROBES:
            await self._state.delete(self._key("probing"))
        else:
            await self.close()
            note("breaker_closed", self.name)

    async def close(self) -> None:
        keys = map(self._key, ("open", "cooling", "probing", "probes", "blamed"))
        await self._state.delete(*keys, *self._window("failed"))

    def _window(self, outcome: str) -> list[str]:
        """The keys of the last minute's buckets, newest first."""
        newest = int(self._clock.now().timestamp()) // BUCKET
        return [self._key(f"{outcome}:{newest - age}") for age in range(WINDOW // BUCKET)]

    def _key(self, part: str) -> str:
        return f"breaker:{self.name}:{part}"
