"""Work that nobody is waiting for. It is all driven from SQL, so any worker can do it, after any crash."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from sqlmodel import Session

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


@dataclass
class DueRows(Generic[Key]):
    """A timer that does some work for each row that is due. One bad row never holds up another.

    `find` gives only keys, since even loading a row can fail. A row whose work fails is set aside for a
    while, so that bad rows cannot fill every round.
    """

    database: Database
    clock: Clock
    find: Callable[[Session, datetime, int], Sequence[Key]]
    work: Callable[[Key], Awaitable[None]]
    limit: int  # rows in one round
    in_order: bool = False  # and not all at once
    _set_aside: dict[Key, datetime] = field(default_factory=dict)

    async def __call__(self) -> None:
        now = self.clock.now()
        self._set_aside = {key: until for key, until in self._set_aside.items() if until > now}
        found = await self.database.read(self.find, now, self.limit + len(self._set_aside))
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
