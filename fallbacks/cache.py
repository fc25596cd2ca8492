"""The last known good answer, for when nothing live can be reached."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, Protocol, TypeVar

from pydantic import TypeAdapter, ValidationError

from fallbacks.clock import Clock, Interval
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError, BusinessError
from fallbacks.trace import note

T = TypeVar("T")

MAX_AGE = timedelta(days=3)
KEEP_AGAIN_AFTER = timedelta(minutes=1)  # the same answer: until then, only its age would change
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
        self._lately_kept: dict[tuple[str, str], int] = {}  # the hash of each answer
        self._forgetting = Interval(KEEP_AGAIN_AFTER, clock)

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
        await self.keep_if_new(owner, key, shape, known)
        return known

    async def keep(self, owner: str, key: str, shape: TypeAdapter[T], known: Known[T]) -> None:
        await self._put(owner, key, shape.dump_json(known.value), known.as_of)

    async def keep_if_new(self, owner: str, key: str, shape: TypeAdapter[T], known: Known[T]) -> None:
        """Turn after turn reads the same orders, and each write would wait for the disk."""
        if self._forgetting.has_passed():
            self._lately_kept = {}
        value = shape.dump_json(known.value)
        if self._lately_kept.get((owner, key)) != hash(value) and await self._put(
            owner, key, value, known.as_of
        ):
            self._lately_kept[owner, key] = hash(value)

    async def kept(
        self, owner: str, key: str, shape: TypeAdapter[T], age: timedelta = MAX_AGE
    ) -> Known[T] | None:
        with suppress(AgentError, ValidationError):
            async with Deadline.after(CACHE_TIMEOUT).enforced():
                entry = await self._store.get(owner, key)
            if entry and self._clock.now() - entry[1] < age:
                return Known(shape.validate_json(entry[0]), entry[1])
        return None

    async def _put(self, owner: str, key: str, value: bytes, at: datetime) -> bool:
        with suppress(AgentError):
            async with Deadline.after(CACHE_TIMEOUT).enforced():
                await self._store.put(owner, key, value.decode(), at)
            return True
        return False
