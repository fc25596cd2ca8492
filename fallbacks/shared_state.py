"""Short-lived keys for breakers and rate limits: shared through Redis, and kept in the process too."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from redis import RedisError
from redis.asyncio import Redis

from fallbacks.background import Background
from fallbacks.clock import Clock
from fallbacks.trace import note

REDIS_WAIT = 0.05  # seconds that a turn waits for Redis
REST = 5.0  # seconds for which Redis is left alone after it failed to answer in time
PREFIX = "waybill:"
UNANSWERED = object()


class Entry(NamedTuple):
    value: str
    expires: float


class SharedState:
    def __init__(self, redis_url: str | None, clock: Clock, background: Background) -> None:
        self.redis: Redis | None = None
        if redis_url:
            # `from_url` never retries; `Redis(host=...)` would spend a minute on a frozen server.
            self.redis = Redis.from_url(
                redis_url, decode_responses=True, socket_timeout=1, socket_connect_timeout=1
            )
        self._clock = clock
        self._background = background
        self._rest_until = 0.0
        self._local: dict[str, Entry] = {}
        self._sweep_at = 0.0

    @property
    def misses_redis(self) -> bool:
        return self._now() < self._rest_until

    async def get(self, *keys: str) -> list[str | None]:
        local = [self._read(key) for key in keys]
        return list(await self._ask(lambda redis: redis.mget([PREFIX + key for key in keys]), local))

    async def set(self, key: str, value: str, *, seconds: float) -> None:
        self._write(key, value, seconds)
        await self._ask(lambda redis: redis.set(PREFIX + key, value, px=int(seconds * 1000)), None)

    async def add(self, key: str, amount: int = 1, *, seconds: float) -> int:
        """Returns the new count. It lasts `seconds` from its first."""
        earlier = int(self._read(key) or 0)
        count = earlier + amount
        seconds_left = self._local[key].expires - self._now() if earlier else seconds
        self._write(key, str(count), seconds_left)

        async def add_in(redis: Redis) -> Any:
            steps = redis.pipeline()
            steps.set(PREFIX + key, 0, px=int(seconds * 1000), nx=True)
            steps.incrby(PREFIX + key, amount)
            _, shared_count = await steps.execute()
            return shared_count

        return int(await self._ask(add_in, count))

    async def delete(self, *keys: str) -> None:
        for key in keys:
            self._local.pop(key, None)
        await self._ask(lambda redis: redis.delete(*(PREFIX + key for key in keys)), None)

    async def close(self) -> None:
        if self.redis:
            await self.redis.aclose()

    async def _ask(self, command: Callable[[Redis], Awaitable[Any]], local_answer: object) -> Any:
        if not self.redis or self.misses_redis:
            return local_answer
        # A slow command is left to finish: cancelling it would also drop a connection that is still opening.
        task = self._background.start(self._run(command(self.redis)))
        await asyncio.wait([task], timeout=REDIS_WAIT)
        if task.done() and task.result() is not UNANSWERED:
            return task.result()
        self._rest_until = self._now() + REST
        note("degraded", "redis", "tool.unreachable")
        return local_answer

    async def _run(self, command: Awaitable[Any]) -> Any:
        try:
            answer = await command
        except RedisError:
            return UNANSWERED
        self._rest_until = 0.0
        return answer

    def _read(self, key: str) -> str | None:
        entry = self._local.get(key)
        return entry.value if entry and entry.expires > self._now() else None

    def _write(self, key: str, value: str, seconds: float) -> None:
        now = self._now()
        if now > self._sweep_at:
            self._local = {name: entry for name, entry in self._local.items() if entry.expires > now}
            self._sweep_at = now + 60
        self._local[key] = Entry(value, now + seconds)

    def _now(self) -> float:
        return self._clock.now().timestamp()
