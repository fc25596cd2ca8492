"""A conversation's server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from math import inf
from typing import Literal

from litestar.response import ServerSentEventMessage

from fallbacks.clock import Clock, Interval
from fallbacks.database import Database
from fallbacks.errors import AgentError
from service.customers.access import Access, Unauthorized, digest
from service.customers.limits import RateLimited
from service.customers.shares import SMALL_REQUEST, Pace, Seats
from service.store import notifications
from service.store.events import Event, Events, event_of

HEARTBEAT = 15  # seconds
LOOK_AGAIN = timedelta(seconds=3)
PAGE = 20  # messages: all that is held for a reader who has stopped reading
MOST_STREAMS = 20  # for one conversation, on one worker
STREAMS_PER_TURN = 10  # a worker holds this many times `WAYBILL_CAPACITY`
STREAMS_EACH = 100  # for one visitor


class Lookout:
    """Finds what a lost event would have told a stream. One query serves all of a worker's streams."""

    def __init__(self, access: Access, events: Events, clock: Clock) -> None:
        self._access = access
        self._events = events
        self._interval = Interval(LOOK_AGAIN, clock)
        self._last_seqs: dict[tuple[str, str], int] = {}

    async def is_quiet(self, conversation_id: str, token: str, last_seq: int) -> bool:
        """Whether its token still held, and it had no further message, a moment ago."""
        if self._interval.has_passed():
            self._last_seqs = await self._access.last_seqs(self._events.conversations_read())
        return self._last_seqs.get((conversation_id, digest(token)), inf) <= last_seq


@dataclass(frozen=True)
class Streams:
    access: Access
    lookout: Lookout
    events: Events
    database: Database
    seats: Seats
    pace: Pace

    def admit(self, conversation_id: str, visitor: str) -> None:
        if self.events.readers(conversation_id) >= MOST_STREAMS:
            raise RateLimited(HEARTBEAT, "This conversation has too many open streams.")
        self.seats.require_one_free(visitor)

    async def stream(
        self, conversation_id: str, token: str, visitor: str, last_seq: int
    ) -> AsyncIterator[ServerSentEventMessage]:
        """Messages after `last_seq`, then live ones. It ends with the token, or on an error."""
        with (
            suppress(Unauthorized, AgentError, RateLimited),
            self.seats.held(visitor),
            self.events.subscribe(conversation_id) as news,
        ):
            is_ready, is_behind = False, True
            while not self.events.closed:
                if is_behind:
                    messages = await self.access.messages_after(conversation_id, token, last_seq, PAGE)
                    for event in [event_of(each) for each in messages if each.role != "note"]:
                        yield _sent(*event)
                    last_seq = messages[-1].seq if messages else last_seq
                    if any(each.unasked for each in messages):  # they have seen it here
                        await self.database.write(notifications.drop_unsent_emails, conversation_id)
                    if is_behind := len(messages) == PAGE:
                        await self.pace.wait(visitor, SMALL_REQUEST)
                    messages.clear()  # or a thousand idle streams would each hold on to their last reply
                elif not is_ready:
                    is_ready = True
                    yield _sent("ready", "{}")
                elif (live := await _next(news)) == "nothing":
                    yield ServerSentEventMessage(data=None, comment="still here", sep="\n")
                    is_behind = not await self.lookout.is_quiet(conversation_id, token, last_seq)
                elif live and live.seq in (None, last_seq + 1):
                    last_seq = live.seq or last_seq
                    yield _sent(*live)
                else:
                    is_behind = True


async def _next(news: asyncio.Queue[Event | None]) -> Event | Literal["nothing"] | None:
    with suppress(TimeoutError):
        async with asyncio.timeout(HEARTBEAT):
            return await news.get()
    return "nothing"


def _sent(name: str, data: str, seq: int | None = None) -> ServerSentEventMessage:
    return ServerSentEventMessage(data, event=name, id=seq, sep="\n")
