import asyncio
import random
from datetime import UTC, datetime, timedelta


class Clock:
    """Time and chance. It is passed in everywhere, so that tests need not sleep."""

    def now(self) -> datetime:
        return datetime.now(UTC)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def uniform(self, low: float, high: float) -> float:
        return random.uniform(low, high)


class Interval:
    """For work that is offered often, and is to be done only so often."""

    def __init__(self, length: timedelta, clock: Clock) -> None:
        self._length = length
        self._clock = clock
        self._ends = clock.now()

    def has_passed(self) -> bool:
        """True the first time too. Each True starts the next interval."""
        if self._clock.now() < self._ends:
            return False
        self._ends = self._clock.now() + self._length
        return True
