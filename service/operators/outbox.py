"""Notifications to the team and emails to customers, sent from SQL and tried again until they arrive."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError
from prompts.catalog import Catalog
from service.operators.notices import ABOUT_AN_ALERT, notice_of
from service.operators.notifiers import TIMEOUT, Notice, Notifier, Notifiers
from service.operators.wording import Wording
from service.settings import Settings
from service.store import pacing, rows
from service.store.tables import Action, Notification, Ticket

ATTEMPTS = 10  # they span about four hours
NO_CHANNEL = "no channel is set up"
FIRST_WAIT = timedelta(seconds=30)
# Seconds between messages. DingTalk and WeCom take 20 a minute, and DingTalk then blocks for ten minutes.
# Slack takes one a second, and Feishu five a second and 100 a minute.
GAPS = {"dingtalk": 4.0, "wecom": 4.0, "slack": 1.0, "feishu": 1.0}
# How many may go at once. Alerts have more, so there is room for one however long the queue is.
BURST, ALERTS_BURST = 3, 5


@dataclass(frozen=True)
class Outbox:
    notifiers: Notifiers
    catalog: Catalog
    settings: Settings
    database: Database
    clock: Clock

    async def deliver(self, notification_id: int) -> None:
        if booked := await self.database.write(self._book_attempt, notification_id):
            row, waits = booked
            delivered, errors = await self.send(row, but=waits)
            again_at = self.clock.now() + timedelta(seconds=min(waits.values())) if waits else None
            await self.database.write(_record, row, delivered, errors, again_at)

    def _book_attempt(
        self, session: Session, notification_id: int
    ) -> tuple[Notification, dict[str, float]] | None:
        """The next is booked before this one is made, so that a crash loses nothing."""
        row, now = session.get(Notification, notification_id, with_for_update=True), self.clock.now()
        if not row or not row.due_at or row.due_at > now:  # another worker has it
            return None
        row.due_at = now + FIRST_WAIT * 2**row.attempts
        row.attempts += 1
        return row, {} if row.recipient else self._waits(session, row)

    def _waits(self, session: Session, row: Notification) -> dict[str, float]:
        """Books a slot in each channel that has one free. For the others, returns the seconds to wait."""
        waits = {}
        for name, gap in GAPS.items():
            if name in self.notifiers.team and name not in row.delivered:
                ahead = gap * ((ALERTS_BURST if row.kind == "alert" else BURST) - 1)
                waits[name] = pacing.book(session, f"notify:{name}", gap, ahead, self.clock) - ahead
        return {name: wait for name, wait in waits.items() if wait > 0}

    def _channels_for(self, row: Notification) -> dict[str, Notifier]:
        if not row.recipient:
            return self.notifiers.team
        return {"email": partial(self.notifiers.email, row.recipient)} if self.settings.smtp_url else {}

    def _to_a_customer(self, row: Notification) -> Notice:
        say = self.catalog.replies(row.language)
        site = say.shop.url or next(iter(self.settings.allowed_origins), self.settings.public_url)
        subject, body = say(f"email.{row.kind}.subject"), say(f"email.{row.kind}.body", detail=row.detail)
        return Notice(row.kind, subject, body, f"{site}#waybill" if row.kind == "update" else "")

    async def _to_the_team(self, row: Notification) -> Notice:
        ticket = action = None
        if row.reference:
            ticket = await self.database.read(rows.get, Ticket, row.reference)
        if row.about and row.kind not in ABOUT_AN_ALERT:
            action = await self.database.read(rows.get, Action, row.about)
        words = Wording(self.catalog, self.catalog.replies(self.catalog.shop.language))
        return notice_of(row, ticket, action, words, f"{self.settings.public_url}/console")

    async def send(self, row: Notification, but: Collection[str] = ()) -> tuple[list[str], list[str]]:
        """The channels that now have it, and what went wrong. An alert needs no database."""
        channels = self._channels_for(row)
        notice = self._to_a_customer(row) if row.recipient else await self._to_the_team(row)
        delivered = list(row.delivered)
        errors = [] if channels else [NO_CHANNEL]

        async def through(name: str) -> None:
            try:
                async with Deadline.after(2 * TIMEOUT).enforced("tool", "timeout"):
                    await channels[name](notice)
                delivered.append(name)
            except AgentError as error:
                errors.append(f"{name}: {error}")

        await asyncio.gather(*(through(name) for name in channels if name not in (*row.delivered, *but)))
        return delivered, errors


def _record(
    session: Session, sent: Notification, delivered: list[str], errors: list[str], again_at: datetime | None
) -> None:
    if row := session.get(Notification, sent.id):
        row.delivered, row.error = delivered, "; ".join(errors)
        if again_at and not errors:  # to wait for a slot is no failed attempt
            row.due_at, row.attempts = again_at, sent.attempts - 1
        elif errors in ([], [NO_CHANNEL]) or sent.attempts >= ATTEMPTS:
            row.due_at = None
            if row.recipient:
                row.detail = ""  # it holds a code, or a customer's details
