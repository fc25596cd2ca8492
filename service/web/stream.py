"""A conversation's server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass

from litestar.response import ServerSentEventMessage

from fallbacks.database import Database
from fallbacks.errors import AgentError
from service.customers.access import Access, Unauthorized
from service.customers.limits import RateLimited
from service.customers.shares import SMALL_REQUEST, Pace, Seats
from service.store import notifications
from service.store.events import Events
from service.web.schemas import public

HEARTBEAT = 15  # seconds
PAGE = 20  # messages: all that is held for a reader who has stopped reading
MOST_STREAMS = 20  # for one conversation, on one worker
STREAMS_PER_TURN = 10  # a worker holds this many times `WAYBILL_CAPACITY`
STREAMS_EACH = 100  # for one visitor


@dataclass(frozen=True)
class Streams:
    access: Access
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
                for message in messages:
                    if message.role != "note":
                        yield _event("message", public(message), message.seq)
                    last_seq = message.seq
                if any(message.unasked for message in messages):  # they have seen it here
                    await self.database.write(notifications.drop_unsent_emails, conversation_id)
                if len(messages) == PAGE:
                    await self.pace.wait(visitor, SMALL_REQUEST)
                    continue
                if not caught_up:
                    caught_up = True
                    yield _event("ready", {})
                try:
                    while progress := await asyncio.wait_for(news.get(), HEARTBEAT):
                        yield _event("progress", progress.model_dump(mode="json"))
                except TimeoutError:
                    yield ServerSentEventMessage(data=None, comment="still here", sep="\n")


def _event(name: str, data: object, seq: int | None = None) -> ServerSentEventMessage:
    return ServerSentEventMessage(json.dumps(data), event=name, id=seq, sep="\n")
