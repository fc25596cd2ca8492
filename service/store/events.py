"""Tells open event streams, on any worker, that something happened. What they miss, they find in SQL."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_json
from redis import RedisError
from redis.asyncio import Redis

from service.store.tables import Message
from tools.cards import Card

BACKLOG = 16  # a reader that falls further behind loses progress notes, never a message
OUTGOING = 1000
GATHER = 0.05  # seconds. A call to Redis for each event would cost a busy worker more than the events do
CHANNEL = "waybill:news"


class Progress(BaseModel):
    """What a turn is doing, and its cards so far."""

    text: str
    cards: list[Card]


class Event(NamedTuple):
    name: Literal["progress", "message"]
    data: str  # JSON
    seq: int | None = None  # a message's


News = tuple[str, Event | None]  # for a conversation. None says that SQL has something new
RELAYED = TypeAdapter(list[News])


def event_of(message: Message) -> Event:
    return Event("message", to_json(message.public()).decode(), message.seq)


class Events:
    def __init__(self) -> None:
        self.closed = False
        self._readers: defaultdict[str, set[asyncio.Queue[Event | None]]] = defaultdict(set)
        self._outgoing: asyncio.Queue[News] | None = None
        self._worker = secrets.token_hex(8)

    def publish(self, conversation_id: str, what: Progress | Message | None = None) -> None:
        """It never waits. A stored message that is given here spares each of its readers a query."""
        if not (self._outgoing or conversation_id in self._readers):
            return
        event = None
        if isinstance(what, Progress):
            event = Event("progress", what.model_dump_json())
        elif what:
            event = event_of(what)
        self._deliver(conversation_id, event)
        if self._outgoing:
            with suppress(asyncio.QueueFull):
                self._outgoing.put_nowait((conversation_id, event))

    def readers(self, conversation_id: str) -> int:
        return len(self._readers.get(conversation_id, ()))

    def conversations_read(self) -> list[str]:
        return list(self._readers)

    @contextmanager
    def subscribe(self, conversation_id: str) -> Iterator[asyncio.Queue[Event | None]]:
        queue: asyncio.Queue[Event | None] = asyncio.Queue(BACKLOG)
        self._readers[conversation_id].add(queue)
        try:
            yield queue
        finally:
            self._readers[conversation_id].discard(queue)
            if not self._readers[conversation_id]:
                del self._readers[conversation_id]

    def close(self) -> None:
        """End every stream, which would otherwise keep a stopping server alive."""
        self.closed = True
        self._wake_all()

    async def relay(self, redis: Redis) -> None:
        """Exchange events with the other workers until Redis fails. Call it again to reconnect."""
        outgoing = self._outgoing = self._outgoing or asyncio.Queue(OUTGOING)

        async def send() -> None:
            while not _cancelled():
                batch = [await outgoing.get()]
                await asyncio.sleep(GATHER)
                batch += [outgoing.get_nowait() for _ in range(outgoing.qsize())]
                await redis.publish(CHANNEL, f"{self._worker} {RELAYED.dump_json(batch).decode()}")

        async def listen() -> None:
            async with redis.pubsub() as pubsub:
                await pubsub.subscribe(CHANNEL)
                while not _cancelled():
                    message = await pubsub.get_message(timeout=0.5)
                    if message and message["type"] == "subscribe":
                        self._wake_all()  # for whatever was missed meanwhile
                    elif message:
                        self._receive(message["data"])

        try:
            async with asyncio.TaskGroup() as both:
                both.create_task(send())
                both.create_task(listen())
        except* RedisError:
            pass  # each stream also looks in SQL at every heartbeat

    def _receive(self, message: str) -> None:
        worker, _, batch = message.partition(" ")
        if worker != self._worker:
            for news in RELAYED.validate_json(batch):
                self._deliver(*news)

    def _wake_all(self) -> None:
        for conversation_id in self._readers:
            self._deliver(conversation_id, None)

    def _deliver(self, conversation_id: str, event: Event | None) -> None:
        for queue in self._readers.get(conversation_id, ()):
            if not queue.full():
                queue.put_nowait(event)
            elif not event or event.name == "message":
                queue.get_nowait()
                queue.put_nowait(None)


def _cancelled() -> bool:
    """On Python 3.11, redis-py swallows a cancellation that comes just as it has sent a command."""
    task = asyncio.current_task()
    return bool(task and task.cancelling())
