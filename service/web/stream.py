import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from functools import partial

from sqlmodel import Session, col, delete

from fallbacks.errors import AgentError
from service.customers.access import Unauthorized
from service.customers.limits import RateLimited
from service.store import conversations
from service.store.tables import Message, Notification
from service.web.schemas import public
from service.wiring import Waybill

HEARTBEAT = 15  # seconds
PAGE = 20  # messages: all that is held for a reader who has stopped reading
MOST_STREAMS = 20  # for one conversation, on one worker
STREAMS_PER_TURN = 10  # a worker holds this many times `WAYBILL_CAPACITY`


def admit_stream(waybill: Waybill, conversation_id: str) -> None:
    if waybill.events.readers(conversation_id) >= MOST_STREAMS:
        raise RateLimited(HEARTBEAT, "This conversation has too many open streams.")
    if waybill.events.all_readers >= STREAMS_PER_TURN * waybill.settings.capacity:
        raise RateLimited(HEARTBEAT, "Waybill is very busy. Please try again in a moment.")


async def stream(waybill: Waybill, conversation_id: str, token: str, last_seq: int) -> AsyncIterator[str]:
    """Messages after `last_seq`, then live ones. It ends with the token, or on an error."""

    def unsent(session: Session) -> Sequence[Message]:
        is_behind = waybill.access.opened(session, conversation_id, token).last_seq > last_seq
        return conversations.after(session, conversation_id, last_seq, PAGE) if is_behind else []

    caught_up = False
    with waybill.events.subscribe(conversation_id) as news, suppress(Unauthorized, AgentError):
        while not waybill.events.closed:
            messages = await waybill.database.read(unsent)
            for message in messages:
                if message.role != "note":
                    yield f"id: {message.seq}\n{_event('message', public(message))}"
                last_seq = message.seq
            if any(message.unasked for message in messages):
                await waybill.database.write(partial(_no_email_needed, conversation_id=conversation_id))
            if len(messages) == PAGE:
                continue
            if not caught_up:
                caught_up = True
                yield _event("ready", {})
            try:
                while progress := await asyncio.wait_for(news.get(), HEARTBEAT):
                    yield _event("progress", progress)
            except TimeoutError:
                yield ": still here\n\n"


def _event(name: str, data: object) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"


def _no_email_needed(session: Session, conversation_id: str) -> None:
    unsent = col(Notification.conversation_id) == conversation_id, col(Notification.attempts) == 0
    session.exec(delete(Notification).where(*unsent))
