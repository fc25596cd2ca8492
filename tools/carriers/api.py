"""Calling a tracking provider within its limits, which hold for all workers together."""

from dataclasses import dataclass
from typing import Any, Protocol

import httpx

from fallbacks.clock import Clock
from fallbacks.errors import AgentError, FallbackError, RetryableError
from tools.http import json_of, reading, send

__all__ = ["Api", "Pacer", "TooSoon", "reading"]  # an adapter needs no other import for its requests

LONGEST_QUEUE = 1.0  # seconds that a request may wait for its slot
QUOTA_PAUSE = 3600.0


class Pacer(Protocol):
    async def book(self, key: str, gap: float, longest_wait: float) -> float:
        """Seconds until `key` is free. Within `longest_wait`, it is then taken for `gap` seconds."""

    async def hold(self, key: str, seconds: float) -> None:
        """Keep `key` taken for at least this long."""


class TooSoon(RetryableError):
    """Waybill kept a request back, so the provider is not at fault."""

    outage = False

    def __init__(self, code: str, wait: float) -> None:
        super().__init__("tool", code, retry_after=wait)
        self.wait = wait


@dataclass(frozen=True)
class Api:
    name: str
    url: str
    client: httpx.AsyncClient
    pacer: Pacer
    clock: Clock

    async def call(self, method: str, path: str, *, gap: float = 0, **options: Any) -> Any:
        """The JSON answer to a request that leaves `gap` seconds before the next."""
        if wait := await self._book("paced", self.name, gap, LONGEST_QUEUE):
            await self.clock.sleep(wait)
        try:
            response = await send(self.client, method, self.url.rstrip("/") + path, **options)
        except RetryableError as error:
            if error.code == "rate_limit":
                # These limits are by the second, so that is the wait unless another is named.
                error.retry_after = min(error.retry_after or 1.0, QUOTA_PAUSE)
                await self.pacer.hold(self.name, error.retry_after)
            raise
        if response.is_server_error:
            raise RetryableError("tool", "server_error", f"HTTP {response.status_code}")
        return json_of(response)

    async def claim(self, number: str, seconds: float) -> None:
        """Blocks other requests about `number` for `seconds`. Call it first: a failed request counts too."""
        await self._book("polling_limit", f"{self.name}:number:{number.upper()}", seconds, 0)

    async def check_quota(self) -> None:
        await self._book("quota", f"{self.name}:quota", 0, LONGEST_QUEUE)

    async def quota_spent(self) -> AgentError:
        """Pauses registration alone. Not an outage: an open breaker would stop the free reads too."""
        await self.pacer.hold(f"{self.name}:quota", QUOTA_PAUSE)
        return FallbackError("tool", "quota")

    async def _book(self, why: str, key: str, gap: float, longest_wait: float) -> float:
        try:
            wait = await self.pacer.book(key, gap, longest_wait)
        except AgentError as error:
            # Without a booking nothing is sent. The fault is our database's, so it is not marked an outage.
            raise FallbackError("tool", error.code) from error
        if wait > longest_wait:
            raise TooSoon(why, wait)
        return wait
