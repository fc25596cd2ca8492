"""Manual switches. They live in SQL, and every worker reads them twice a second."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from sqlmodel import Session, select

from fallbacks.clock import Clock
from fallbacks.database import Database
from service.store import audit
from service.store.tables import Switch

POLL_SECONDS = 0.4  # while the database is down, the last switches hold
ALL = "all"


class Switchboard:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._switches: Sequence[Switch] = ()
        self._turns: dict[asyncio.Timeout, tuple[str, datetime]] = {}

    @property
    def active(self) -> list[Switch]:
        now = self._clock.now()
        return [switch for switch in self._switches if switch.holds_at(now)]

    def get(self, kind: str, target: str = "") -> str | None:
        return next((each.value for each in self.active if (each.kind, each.target) == (kind, target)), None)

    async def set(
        self, kind: str, target: str, value: str | None, *, actor: str, lasts: timedelta | None = None
    ) -> None:
        """Set a switch or, with no value, put it back. Either way it is audited."""
        now = self._clock.now()

        def change(session: Session) -> None:
            if value:
                expires_at = now + lasts if lasts else None
                session.merge(
                    Switch(kind=kind, target=target, value=value, set_at=now, expires_at=expires_at)
                )
            elif switch := session.get(Switch, (kind, target)):
                session.delete(switch)
            words = (kind, target, value or "reset", f"for {lasts}" if lasts and value else "")
            audit.add(session, now, actor, "switch", " ".join(filter(None, words)))

        await self._database.write(change)
        await self.refresh()

    @contextmanager
    def interruptible(self, conversation_id: str, scope: asyncio.Timeout) -> Iterator[None]:
        self._turns[scope] = (conversation_id, self._clock.now())
        try:
            yield
        finally:
            self._turns.pop(scope)

    async def refresh(self) -> None:
        self._switches = await self._database.read(lambda session: session.exec(select(Switch)).all())
        for switch in (each for each in self.active if each.kind == "interrupt"):
            for scope, (conversation_id, started) in self._turns.items():
                is_meant = switch.target in (ALL, conversation_id) and started <= switch.set_at
                if is_meant and not scope.expired():
                    scope.reschedule(0)
