"""Whether the database takes writes. The other alerts are rows in it, so this one is sent directly."""

import asyncio
from datetime import datetime, timedelta

from sqlmodel import Session

from fallbacks.clock import Clock, Interval
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError
from fallbacks.shared_state import SharedState
from service.operators.outbox import Outbox
from service.ops.watch import runbook
from service.store import notifications
from service.store.setup import TURNS_WORTH, try_a_write
from service.store.tables import Notification

ALERT = "database-down"
EVERY = timedelta(seconds=5)  # it fires at the second failure in a row
SECONDS_TO_ANSWER = 3
ONE_WORKER_TELLS_FOR = 3600  # seconds


class DatabaseWatch:
    def __init__(self, outbox: Outbox, state: SharedState, database: Database, clock: Clock) -> None:
        self._outbox = outbox
        self._state = state
        self._database = database
        self._clock = clock
        self._probing = asyncio.Lock()
        self._failures_explained = 0
        self._interval = Interval(EVERY, clock)
        self._failed_before = False
        self._alert: Notification | None = None
        self.problem = ""  # what the latest probe found

    async def require_writable(self) -> None:
        """The probe is tiny. After a real write has failed it is a turn's size, until one succeeds."""
        try:
            async with Deadline.after(SECONDS_TO_ANSWER).enforced("tool", "database_down"), self._probing:
                failures = self._database.failed_writes
                size = TURNS_WORTH if failures > self._failures_explained else 0
                await self._database.write(try_a_write, self._clock.now(), size)
        except AgentError as error:
            self.problem = str(error).partition("\n")[0]
            raise
        self.problem, self._failures_explained = "", failures

    async def look(self) -> None:
        if not self._interval.has_passed():
            return
        try:
            await self.require_writable()
        except AgentError:
            if self._failed_before:
                await self._tell()
            self._failed_before = True
        else:
            self._failed_before = False
            await self._tell_of_recovery()

    async def _tell(self) -> None:
        if not self._alert and await self._state.add(ALERT, seconds=ONE_WORKER_TELLS_FOR) == 1:
            detail = f"[page] {ALERT}: nothing can be stored ({self.problem})"
            self._alert = Notification(
                at=self._clock.now(), kind="alert", detail=detail, about=ALERT, path=runbook(ALERT)
            )
        if self._alert:
            self._alert.delivered, _ = await self._outbox.send(self._alert)

    async def _tell_of_recovery(self) -> None:
        """The alert joins the outbox, which sends it down any channel that has not had it."""
        if not (alert := self._alert):
            return

        def store(session: Session, now: datetime) -> None:
            session.add(Notification.model_validate(dict(alert), update={"due_at": now}))
            notifications.add(session, now, "recovered", ALERT, about=ALERT, path=runbook(ALERT))

        await self._database.write(store, self._clock.now())
        self._alert = None
        await self._state.delete(ALERT)
