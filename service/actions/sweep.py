"""What the passing of time does to an action. No process waits on one: this is its only timer."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from service.actions import journal
from service.actions.executor import Executor
from service.actions.journal import SYSTEM, Overtaken
from service.actions.outcomes import Outcomes
from service.ops.recorder import Recorder
from service.store import action_rows, tickets
from service.store.state import State
from service.store.tables import Action


@dataclass(frozen=True)
class Sweep:
    executor: Executor
    outcomes: Outcomes
    recorder: Recorder
    database: Database
    clock: Clock

    async def take_up(self, action_id: str) -> None:
        action = await self.database.read(action_rows.get, action_id)
        if action.due_at and action.due_at <= self.clock.now():  # or another worker has just been here
            with suppress(Overtaken):
                await self.recorder.traced(action, partial(self._go_on, action))

    async def _go_on(self, action: Action) -> None:
        now, write = self.clock.now(), self.database.write
        if action.state == State.CHECKING:  # its worker died, before anything was sent
            action = await write(journal.put_off, action, State.WAITING, now, now)
        match action.state:
            case State.PROPOSED:
                await write(journal.move, action, State.EXPIRED, SYSTEM, now)
            case State.EXECUTING | State.UNKNOWN:
                await self.outcomes.look_up(action)
            case State.FAILED:
                await self.outcomes.second_opinion(action)
            case _ if journal.waited(action, now) >= journal.ABANDON_AFTER:
                await write(journal.move, action, State.ABANDONED, SYSTEM, now)
            case State.PAUSED:
                await write(_escalate, action, now)
            case State.WAITING:
                await self.executor.run(action)


def _escalate(session: Session, action: Action, now: datetime) -> None:
    abandon_at = now + journal.ABANDON_AFTER - journal.waited(action, now)
    journal.put_off(session, action, State.PAUSED, abandon_at, now)
    tickets.escalate(session, action.id, now)
