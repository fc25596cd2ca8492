"""Each visitor's share of this worker, so that a flood from one leaves room for everybody else."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from typing import NamedTuple

from fallbacks.clock import Clock
from service.customers.limits import RateLimited

# Seconds of a worker's time that each is taken to cost.
SMALL_REQUEST, MESSAGE, CHARACTER, PHOTO = 0.005, 0.02, 0.0001, 0.2
LONGEST_WAIT = 10.0
USUAL_RATE_LIMIT = 30  # a shop that allows more messages than this gets a faster pace to match


class Share(NamedTuple):
    of_the_time: float
    free: float  # seconds of work that may come first


SHARES = (Share(0.25, free=0.04), Share(0.1, free=1.0))  # in a burst, and for longer


class Pace:
    """Spaces a visitor's requests out. A rate limit is not enough: a minute's worth can come at once."""

    def __init__(self, rate_limit: int, deadline: float, clock: Clock) -> None:
        self._rate_limit = rate_limit
        self._longest_wait = min(LONGEST_WAIT, deadline / 2)
        self._clock = clock
        self._paid_off_at: dict[tuple[str, Share], float] = {}
        self._sweep_at = 0.0

    async def wait(self, visitor: str, cost: float) -> None:
        if not self._rate_limit:
            return
        now = self._clock.now().timestamp()
        if now > self._sweep_at:
            self._paid_off_at = {key: at for key, at in self._paid_off_at.items() if at > now}
            self._sweep_at = now + 60
        owed = {share: max(0, self._paid_off_at.get((visitor, share), now) - now) for share in SHARES}
        wait = max(seconds - share.free / share.of_the_time for share, seconds in owed.items())
        if wait > self._longest_wait:
            raise RateLimited(ceil(wait))
        cost *= min(1, USUAL_RATE_LIMIT / self._rate_limit)
        for share, seconds in owed.items():
            self._paid_off_at[visitor, share] = now + seconds + cost / share.of_the_time
        if wait > 0:
            await self._clock.sleep(wait)


class Seats:
    """For what lasts, such as a stream or an upload. One visitor may hold only some of them."""

    def __init__(self, in_all: int, each: int) -> None:
        self._in_all = in_all
        self._each = each
        self._held = Counter[str]()

    def require_one_free(self, visitor: str) -> None:
        if self._held[visitor] >= self._each:
            raise RateLimited(15, "You have too many connections open. Please wait a moment.")
        if self._held.total() >= self._in_all:
            raise RateLimited(15, "Waybill is very busy. Please try again in a moment.")

    @contextmanager
    def held(self, visitor: str) -> Iterator[None]:
        self.require_one_free(visitor)
        self._held[visitor] += 1
        try:
            yield
        finally:
            self._held[visitor] -= 1
            if not self._held[visitor]:
                del self._held[visitor]
