"""Work that nobody is waiting for. It is all driven from SQL, so any worker can do it, after any crash."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import compress
from typing import Any, Generic, TypeVar

from sqlalchemy import select

from fallbacks.background import Background
from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.errors import RetryableError
from service.ops.logs import log_bug, surviving_errors

Key = TypeVar("Key")
Timer = Callable[[], Awaitable[None]]

SET_ASIDE_FOR = timedelta(minutes=1)


def every(seconds: float, timer: Timer, background: Background) -> None:
    """Repeat `timer` until `background` stops. A round that has begun is then given its time to end."""

    async def repeat() -> None:
        await asyncio.sleep(seconds)
        while not background.stopping:
            with surviving_errors():
                await timer()
            await asyncio.sleep(seconds)

    background.start(repeat())


@dataclass(eq=False)
class DueRows(Generic[Key]):
    """A timer that does some work for each row that is due. One bad row never holds up another.

    `find` selects only keys, since even loading a row can fail. A row whose work fails is set aside for a
    while, so that bad rows cannot fill every round.
    """

    database: Database
    clock: Clock
    find: Callable[[datetime], Any]  # gives the SELECT
    work: Callable[[Key], Awaitable[None]]
    limit: int  # rows in one round
    in_order: bool = False  # and not all at once
    _set_aside: dict[Key, datetime] = field(default_factory=dict)

    async def __call__(self) -> None:
        now = self.clock.now()
        self._set_aside = {key: until for key, until in self._set_aside.items() if until > now}
        query = self.find(now).limit(self.limit + len(self._set_aside))
        found = await self.database.read(lambda session: session.exec(query).all())
        keys = [key for key in found if key not in self._set_aside]
        if self.in_order:
            for key in keys:
                await self._try(key)
        else:
            await asyncio.gather(*map(self._try, keys))

    async def _try(self, key: Key) -> None:
        try:
            await self.work(key)
        except RetryableError:
            pass  # an outage, and no fault of this row's: it stays due
        except Exception as error:  # noqa: BLE001
            log_bug(error)
            self._set_aside[key] = self.clock.now() + SET_ASIDE_FOR


@dataclass
class WhenDue:
    """A timer that starts each of `timers` that has a row. So an idle worker makes one query for them all."""

    timers: Sequence[DueRows[Any]]
    background: Background
    database: Database
    clock: Clock
    _running: set[DueRows[Any]] = field(default_factory=set)

    async def __call__(self) -> None:
        if not (resting := [each for each in self.timers if each not in self._running]):
            return
        firsts = (each.find(self.clock.now()).limit(1).subquery() for each in resting)
        query = select(*(first.select().exists() for first in firsts))
        has_rows = await self.database.read(lambda session: session.connection().execute(query).one())
        for timer in compress(resting, has_rows):
            if not self.background.stopping:
                self._running.add(timer)
                self.background.start(self._run(timer))

    async def _run(self, timer: DueRows[Any]) -> None:
        with surviving_errors():
            await timer()
        self._running.remove(timer)
