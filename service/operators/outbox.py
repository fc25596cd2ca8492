import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from sqlmodel import Session, col, select

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError
from prompts.catalog import Catalog
from service.operators.notifiers import TIMEOUT, Note, Notifiers
from service.settings import Settings
from service.store.tables import Notification

AT_ONCE, ATTEMPTS = 10, 10  # ten attempts span about four hours
NO_CHANNEL = "no channel is set up"
FIRST_WAIT = timedelta(seconds=30)


@dataclass(frozen=True)
class Outbox:
    channels: Notifiers
    catalog: Catalog
    settings: Settings
    database: Database
    clock: Clock

    async def deliver(self) -> None:
        due = (
            select(Notification)
            .where(col(Notification.due_at) <= self.clock.now())
            .order_by(col(Notification.due_at))
            .limit(AT_ONCE)
        )

        def claim(session: Session) -> list[Notification]:
            """The next attempt is booked before this one is made, so a crash loses nothing."""
            rows = list(session.exec(due.with_for_update(skip_locked=True)))
            for row in rows:
                row.due_at, row.attempts = self.clock.now() + FIRST_WAIT * 2**row.attempts, row.attempts + 1
            return rows

        if await self.database.read(lambda session: session.exec(due).first()):
            await asyncio.gather(*map(self._send, await self.database.write(claim)))

    def note(self, row: Notification) -> Note:
        """What stopped, why, what to decide, and a link."""
        shop = self.catalog.shop
        if row.recipient:
            say = self.catalog.replies(row.language)
            site = shop.url or next(iter(self.settings.allowed_origins), self.settings.public_url)
            link = f"{site}#waybill" if row.kind == "update" else ""
            return Note(
                row.kind,
                say(f"email.{row.kind}.subject"),
                say(f"email.{row.kind}.body", detail=row.detail),
                link,
            )
        words = self.catalog.console[shop.language]
        path = row.path or (f"/items/{row.reference}" if row.reference else "")
        subject = " ".join(filter(None, (f"[{shop.name}]", words[f"kind.{row.kind}"], row.reference)))
        body = "\n".join(filter(None, (row.detail, words[f"decide.{row.kind}"])))
        return Note(row.kind, subject, body, f"{self.settings.public_url}/console{path}")

    async def _send(self, row: Notification) -> None:
        channels: dict[str, Callable[[Note], Awaitable[None]]] = self.channels.team
        if row.recipient:
            channels = (
                {"email": partial(self.channels.email, row.recipient)} if self.settings.smtp_url else {}
            )
        delivered, errors = list(row.delivered), [] if channels else [NO_CHANNEL]

        async def through(name: str) -> None:
            try:
                async with Deadline.after(2 * TIMEOUT).enforced("tool", "timeout"):
                    await channels[name](self.note(row))
                delivered.append(name)
            except AgentError as error:
                errors.append(f"{name}: {error}")

        await asyncio.gather(*(through(name) for name in channels if name not in row.delivered))

        def record(session: Session) -> None:
            if stored := session.get(Notification, row.id):
                stored.delivered, stored.error = delivered, "; ".join(errors)
                if not errors or not channels or row.attempts >= ATTEMPTS:
                    stored.due_at = None
                    stored.detail = "" if row.recipient else stored.detail  # a code or a customer's details

        await self.database.write(record)
