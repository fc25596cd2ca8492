"""The last known good answer, for when nothing live can be reached."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, Protocol, TypeVar

from pydantic import TypeAdapter, ValidationError

from fallbacks.clock import Clock
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError, BusinessError
from fallbacks.trace import note

T = TypeVar("T")

MAX_AGE = timedelta(days=3)
CACHE_TIMEOUT = 1.0  # seconds: a slow cache must not hold up a live answer


class CacheStore(Protocol):
    async def get(self, owner: str, key: str) -> tuple[str, datetime] | None: ...

    async def put(self, owner: str, key: str, value: str, at: datetime) -> None: ...


@dataclass(frozen=True)
class Known(Generic[T]):
    value: T
    as_of: datetime
    stale: bool = False


class LastKnownGood:
    def __init__(self, store: CacheStore, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def fetch(
        self, owner: str, key: str, shape: TypeAdapter[T], load: Callable[[], Awaitable[T]]
    ) -> Known[T]:
        """Load it. On failure, the last answer that `owner` got."""
        try:
            known = Known(await load(), self._clock.now())
        except BusinessError:
            raise
        except AgentError as error:
            if not (kept := await self.kept(owner, key, shape)):
                raise
            note("degraded", "cache", error.error_type)
            return Known(kept.value, kept.as_of, stale=True)
        await self.keep(owner, key, shape, known)
        return known

    async def keep(self, owner: str, key: str, shape: TypeAdapter[T], known: Known[T]) -> None:
        with suppress(AgentError):
            async with Deadline.after(CACHE_TIMEOUT).enforced():
                await self._store.put(owner, key, shape.dump_json(known.value).decode(), known.as_of)

    async def kept(
        self, owner: str, key: str, shape: TypeAdapter[T], age: timedelta = MAX_AGE
    ) -> Known[T] | None:
        with suppress(AgentError, ValidationError):
            async with Deadline.after(CACHE_TIMEOUT).enforced():
                entry = await self._store.get(owner, key)
            if entry and self._clock.now() - entry[1] < age:
                return Known(shape.validate_json(entry[0]), entry[1])
        return None
