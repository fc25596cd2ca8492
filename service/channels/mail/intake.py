"""Takes new mail in. A mail and the place reached in the mailbox are stored in one transaction."""

import asyncio
from dataclasses import dataclass, replace
from datetime import timedelta
from email.utils import parseaddr
from functools import partial

from sqlmodel import Session

from fallbacks.clock import Clock, Interval
from fallbacks.database import Database
from fallbacks.dependency import Dependency
from fallbacks.errors import AgentError
from fallbacks.trace import start_trace
from prompts.catalog import Catalog
from service.channels.calls import call_once
from service.channels.mail.filing import file_mail
from service.channels.mail.mailbox import Fetched, Mailbox
from service.channels.mail.parsing import parse
from service.channels.mail.reading import Read, Reader
from service.ops.logs import log_bug
from service.ops.recorder import Recorder
from service.store import pacing, rows
from service.store.threads import MailboxCursor

EVERY = timedelta(seconds=8)  # among all workers
CLOCKS_DIFFER_BY = timedelta(hours=1)  # ours and the mail server's, at most


@dataclass
class Intake:
    mailbox: Mailbox
    dependency: Dependency
    mail_from: str
    reader: Reader
    catalog: Catalog
    recorder: Recorder
    database: Database
    clock: Clock

    def __post_init__(self) -> None:
        self._interval = Interval(EVERY, self.clock)

    async def poll(self) -> None:
        if not self._interval.has_passed():
            return
        if await self.database.write(pacing.book, "mailbox", EVERY.total_seconds(), 0, self.clock):
            return  # another worker has just looked
        trace = start_trace()
        try:
            while await self._take_a_batch():
                pass
        except AgentError:
            pass  # its trace and the breaker tell of it, and the mail waits
        finally:
            self.recorder.routine(trace)

    async def _take_a_batch(self) -> bool:
        if not (cursor := await self.database.read(rows.get, MailboxCursor, self.mailbox.name)):
            await self._begin()
            return False
        after = partial(self.mailbox.after, cursor.validity, cursor.last_uid)
        validity, mails = await call_once(self.dependency, after)
        if validity != cursor.validity:
            await self.database.write(_start_over, cursor, validity)
            return True
        for fetched in mails:
            await self._take(cursor, fetched)
        return bool(mails)

    async def _begin(self) -> None:
        """What is there at the first start is left alone."""
        top = await call_once(self.dependency, self.mailbox.top)
        # Old mail ends with the newest that is there, unless its time is too far from our own clock.
        earliest, latest = self.clock.now() - CLOCKS_DIFFER_BY, self.clock.now() + CLOCKS_DIFFER_BY
        old_until = max(earliest, min(top.newest_at or earliest, latest))
        values = {"validity": top.validity, "last_uid": top.last_uid, "old_until": old_until}

        def begin(session: Session) -> None:
            insert = rows.insert(session, MailboxCursor).values(
                mailbox=self.mailbox.name, is_renumbered=False, **values
            )
            session.exec(insert.on_conflict_do_nothing())

        await self.database.write(begin)

    async def _take(self, cursor: MailboxCursor, fetched: Fetched) -> None:
        # Old mail gets a new UID when it is moved into the folder. Times are only to the second.
        is_old = fetched.at < cursor.old_until or (cursor.is_renumbered and fetched.at == cursor.old_until)
        mail = None if is_old else await asyncio.to_thread(parse, fetched.raw)
        own_address = parseaddr(self.mail_from)[1].lower()
        if not mail or (mail.is_automatic and mail.sender == own_address):  # Waybill's own
            await self.database.write(_move_past, cursor, fetched)
            return
        mail = replace(
            mail,
            is_readable=mail.is_readable and fetched.is_whole,
            is_automatic=mail.is_automatic or (mail.sender == own_address and not mail.reply_to),
        )
        try:
            await self.database.write(self._store, cursor, fetched, await self.reader.read(mail))
        except Exception as error:
            if isinstance(error, AgentError) and error.retryable:
                raise
            log_bug(error)  # and a person gets it, so that one mail never blocks the rest
            await self.database.write(self._store, cursor, fetched, self.reader.unreadable(mail))

    def _store(self, session: Session, cursor: MailboxCursor, fetched: Fetched, read: Read) -> None:
        if _move_past(session, cursor, fetched):
            file_mail(session, read, self.catalog, self.clock.now())


def _move_past(session: Session, seen: MailboxCursor, fetched: Fetched) -> bool:
    """False if another worker has. The row's lock makes them take turns."""
    cursor = session.get_one(MailboxCursor, seen.mailbox, with_for_update=True)
    if cursor.validity != seen.validity or cursor.last_uid >= fetched.uid:
        return False
    cursor.last_uid = fetched.uid
    return True


def _start_over(session: Session, seen: MailboxCursor, validity: int) -> None:
    """The server has numbered its mail anew. What was taken before is known by its key."""
    cursor = session.get_one(MailboxCursor, seen.mailbox, with_for_update=True)
    if cursor.validity == seen.validity:
        cursor.validity, cursor.last_uid, cursor.is_renumbered = validity, 0, True
