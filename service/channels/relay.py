"""Works on one thread at a time, on any worker: a turn for each arrival, and every reply sent out."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Protocol

from sqlmodel import Session

from fallbacks.background import Background
from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.errors import AgentError, FatalError, RetryableError
from fallbacks.trace import start_trace
from service.customers.limits import RateLimited
from service.ops.logs import log_bug
from service.ops.recorder import Recorder
from service.store import conversations, threads, tickets
from service.store.tables import Conversation, Message
from service.store.threads import Arrival, Thread

AFTER_AN_OUTAGE, AFTER_A_BUG = timedelta(seconds=5), timedelta(minutes=5)
MOST_AT_ONCE = 100  # messages that are sent as one


class Channel(Protocol):
    """After a crash or an outage, either method may be called again with the same arguments."""

    async def take(self, thread: Thread, arrival: Arrival) -> None: ...

    async def deliver(self, thread: Thread, conversation: Conversation, replies: Sequence[Message]) -> None:
        """There may be no replies. `FatalError` means that they can never be delivered."""


class Lost(Exception):
    """This worker stalled past its time, or the conversation was erased."""


@dataclass(frozen=True)
class Relay:
    channels: Mapping[str, Channel]
    recorder: Recorder
    background: Background
    database: Database
    clock: Clock
    _holders: set[str] = field(default_factory=set)

    def wake(self, conversation_id: str) -> None:
        """Begin now, and not at the timer's next round."""
        self.background.start(self.work(conversation_id))

    async def renew_holds(self) -> None:
        if self._holders:
            await self.database.write(threads.renew, list(self._holders), self.clock.now())

    async def work(self, conversation_id: str) -> None:
        holder = secrets.token_hex(8)
        if not (thread := await self.database.write(_hold, conversation_id, holder, self.clock.now())):
            return
        self._holders.add(holder)
        try:
            with suppress(Lost):
                await self._work_while_held(thread)
        finally:
            self._holders.discard(holder)

    async def _work_while_held(self, thread: Thread) -> None:
        try:
            while await self._round(thread):
                pass
        except Lost:
            raise
        except (AgentError, RateLimited) as error:
            asked_for = error.retry_after if isinstance(error, RetryableError) else None
            wait = timedelta(seconds=min(asked_for, 300)) if asked_for else AFTER_AN_OUTAGE
            await self.database.write(_put_off, thread, self.clock.now() + wait)
        except Exception as error:  # noqa: BLE001 - a person must hear of it, whatever it was
            log_bug(error)
            await self.database.write(
                call_a_person, thread.conversation_id, "orchestration.bug", self.clock.now()
            )
            await self.database.write(_put_off, thread, self.clock.now() + AFTER_A_BUG)

    async def _round(self, held: Thread) -> bool:
        """Whether there is more to do. While replies cannot go out, arrivals are still taken."""
        if not (channel := self.channels.get(held.channel)):
            raise FatalError("tool", "not_set_up")
        thread, arrivals = await self.database.read(_waiting, held)
        if arrivals:
            await self._take(channel, thread, arrivals[0])
        try:
            await self._deliver(channel, held)
        except AgentError:
            if len(arrivals) <= 1:
                raise
        return not await self.database.write(_let_go_if_done, held)

    async def _take(self, channel: Channel, thread: Thread, arrival: Arrival) -> None:
        trace = start_trace()
        try:
            await channel.take(thread, arrival)
        finally:
            self.recorder.routine(trace)
        await self.database.write(_note_taken, thread, arrival)

    async def _deliver(self, channel: Channel, held: Thread) -> None:
        thread, conversation, messages = await self.database.read(_unsent, held)
        replies = list(filter(_is_for_the_customer, messages))
        trace = start_trace(replies[-1].trace_id if replies else None)
        try:
            await channel.deliver(thread, conversation, replies)
        except FatalError as error:
            if replies:
                await self.database.write(call_a_person, conversation.id, error.error_type, self.clock.now())
        finally:
            if trace.spans:
                self.recorder.background(trace, conversation.id)
        if messages:
            await self.database.write(_note_relayed, held, messages[-1].seq)


def call_a_person(session: Session, conversation_id: str, cause: str, now: datetime) -> None:
    """Open a ticket, because a reply did not reach the customer."""
    tickets.open_for_customer(session, conversation_id, "undelivered", cause, urgent=True, now=now)


def _is_for_the_customer(message: Message) -> bool:
    """Not "a person has joined" and its like, and not what a help desk's staff have sent themselves."""
    if message.role == "operator":
        return message.unasked
    return message.role == "agent" and message.level != "human"


def _hold(session: Session, conversation_id: str, holder: str, now: datetime) -> Thread | None:
    conversations.lock(session, conversation_id)
    thread = session.get(Thread, conversation_id)
    if not (thread and thread.due_at and thread.due_at <= now):
        return None
    thread.holder, thread.due_at = holder, now + threads.HELD_FOR
    return thread


def _still_held(session: Session, held: Thread) -> Thread:
    thread = session.get(Thread, held.conversation_id)
    if not thread or thread.holder != held.holder:
        raise Lost
    return thread


def _locked(session: Session, held: Thread) -> Thread:
    conversations.lock(session, held.conversation_id)
    return _still_held(session, held)


def _waiting(session: Session, held: Thread) -> tuple[Thread, Sequence[Arrival]]:
    return _still_held(session, held), threads.waiting(session, held.conversation_id)


def _unsent(session: Session, held: Thread) -> tuple[Thread, Conversation, Sequence[Message]]:
    thread = _still_held(session, held)
    messages = conversations.after(session, thread.conversation_id, thread.relayed, MOST_AT_ONCE)
    return thread, conversations.get(session, thread.conversation_id), messages


def _note_taken(session: Session, held: Thread, arrival: Arrival) -> None:
    thread = _locked(session, held)
    thread.parent = arrival.parent or thread.parent
    threads.mark_taken(session.get_one(Arrival, arrival.id))


def _note_relayed(session: Session, held: Thread, seq: int) -> None:
    _locked(session, held).relayed = seq


def _let_go_if_done(session: Session, held: Thread) -> bool:
    thread = _locked(session, held)
    is_behind = conversations.get(session, held.conversation_id).last_seq > thread.relayed
    if is_behind or threads.waiting(session, held.conversation_id):
        return False
    thread.holder = thread.due_at = None
    return True


def _put_off(session: Session, held: Thread, until: datetime) -> None:
    thread = _locked(session, held)
    thread.holder, thread.due_at = None, until
