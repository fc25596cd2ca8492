"""A conversation's server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from math import inf

from litestar.response import ServerSentEventMessage

from fallbacks.clock import Clock, Interval
from fallbacks.database import Database
from fallbacks.errors import AgentError
from service.customers.access import Access, Unauthorized, digest
from service.customers.limits import RateLimited
from service.customers.shares import SMALL_REQUEST, Pace, Seats
from service.store import notifications
from service.store.events import Events
from service.store.tables import Message
from service.web.schemas import public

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
        caught_up = False
        with (
            suppress(Unauthorized, AgentError, RateLimited),
            self.seats.held(visitor),
            self.events.subscribe(conversation_id) as news,
        ):
            while not self.events.closed:
                messages = await self.access.messages_after(conversation_id, token, last_seq, PAGE)
                for event in _events_of(messages):
                    yield event
                last_seq = messages[-1].seq if messages else last_seq
                if any(message.unasked for message in messages):  # they have seen it here
                    await self.database.write(notifications.drop_unsent_emails, conversation_id)
                if len(messages) == PAGE:
                    await self.pace.wait(visitor, SMALL_REQUEST)
                    continue
                messages.clear()  # or a thousand idle streams would each hold on to their last reply
                if not caught_up:
                    caught_up = True
                    yield _event("ready", "{}")
                async for event in self._until_there_is_news(news, conversation_id, token, last_seq):
                    yield event

    async def _until_there_is_news(
        self, news: asyncio.Queue[str | None], conversation_id: str, token: str, last_seq: int
    ) -> AsyncIterator[ServerSentEventMessage]:
        """Progress notes and heartbeats."""
        while True:
            try:
                async with asyncio.timeout(HEARTBEAT):
                    progress = await news.get()
            except TimeoutError:
                yield ServerSentEventMessage(data=None, comment="still here", sep="\n")
                if await self.lookout.is_quiet(conversation_id, token, last_seq):
                    continue
                return
            if not progress:
                return
            yield _event("progress", progress)


def _events_of(messages: list[Message]) -> list[ServerSentEventMessage]:
    return [_event("message", json.dumps(public(each)), each.seq) for each in messages if each.role != "note"]


def _event(name: str, data: str, seq: int | None = None) -> ServerSentEventMessage:
    return ServerSentEventMessage(data, event=name, id=seq, sep="\n")
