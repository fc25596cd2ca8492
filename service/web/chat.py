"""The chat API. docs/api.md is its manual."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from litestar import Request, Response, Router, delete, get, post
from litestar.di import NamedDependency
from litestar.exceptions import ClientException, NotFoundException, PermissionDeniedException
from litestar.params import FromPath, JSONBody
from litestar.response import Stream
from sqlmodel import Session

from fallbacks.errors import AgentError
from fallbacks.trace import start_trace
from service.agent.turn import ORDER_INTENTS, Press
from service.customers import photos
from service.customers.access import Unauthorized, viewer_of
from service.customers.limits import RateLimited
from service.store import conversations
from service.store.tables import Conversation, Message, Rating
from service.web.schemas import NewMessage, Proof, Reply, Start, Started, Thumb, public
from service.web.stream import admit_stream, stream
from service.wiring import Waybill
from tools.order_numbers import normalize

AnyRequest = Request[Any, Any, Any]


@post("/")
async def start(
    request: AnyRequest, waybill: NamedDependency[Waybill], data: JSONBody[Start | None] = None
) -> Started:
    data = data or Start()
    await waybill.limits.conversation(_client(request))
    conversation, token = await waybill.access.start(
        data.identity, waybill.catalog.replies(data.locale).language
    )
    return Started(id=conversation.id, token=token)


@post("/{conversation_id:str}/messages", status_code=200)
async def send(
    request: AnyRequest,
    waybill: NamedDependency[Waybill],
    conversation_id: FromPath[str],
    data: JSONBody[NewMessage],
) -> Response[Reply]:
    return await _turn(request, waybill, conversation_id, data)


@post("/{conversation_id:str}/verify", status_code=200)
async def verify(
    request: AnyRequest,
    waybill: NamedDependency[Waybill],
    conversation_id: FromPath[str],
    data: JSONBody[Proof],
) -> Response[Reply]:
    conversation = await _open(request, waybill, conversation_id)
    say, order_id = waybill.catalog.replies(conversation.language), normalize(data.order_id)
    if not viewer_of(conversation).is_guest:
        raise ClientException("Only a guest proves an order.")
    try:
        await waybill.limits.guess(_client(request), order_id)
    except RateLimited as error:
        raise RateLimited(error.seconds, say("verify.too_many")) from error
    if not await waybill.access.prove(conversation, order_id, data.contact, waybill.runner.deadline()):
        raise PermissionDeniedException(say("verify.failed"))
    # Go on with the question that the form interrupted.
    recent = await waybill.database.read(lambda session: conversations.recent(session, conversation))
    asked = recent[-1].intent if recent else None
    press = Press(intent=asked if asked and asked in ORDER_INTENTS else "track_order", order_id=order_id)
    message = NewMessage(client_id=secrets.token_hex(), text=say("verify.proven", id=order_id), button=press)
    return await _turn(request, waybill, conversation_id, message)


@post("/{conversation_id:str}/actions/{action_id:str}/confirm", status_code=200)
async def confirm(
    request: AnyRequest,
    waybill: NamedDependency[Waybill],
    conversation_id: FromPath[str],
    action_id: FromPath[str],
) -> Response[Reply]:
    return await _decide(request, waybill, conversation_id, action_id, "confirm")


@post("/{conversation_id:str}/actions/{action_id:str}/decline", status_code=200)
async def decline(
    request: AnyRequest,
    waybill: NamedDependency[Waybill],
    conversation_id: FromPath[str],
    action_id: FromPath[str],
) -> Response[Reply]:
    return await _decide(request, waybill, conversation_id, action_id, "decline")


@post("/{conversation_id:str}/photos", status_code=200, request_max_body_size=photos.LARGEST_UPLOAD)
async def attach_photo(
    request: AnyRequest, waybill: NamedDependency[Waybill], conversation_id: FromPath[str]
) -> Response[Reply]:
    """The body is the image itself: a JPEG, PNG or WebP of up to 10 MB."""
    conversation = await _open(request, waybill, conversation_id)
    say = waybill.catalog.replies(conversation.language)
    await waybill.limits.message(conversation.id)
    try:
        jpeg = await asyncio.to_thread(photos.cleaned, await request.body())
        await waybill.database.write(
            lambda session: photos.attach(session, conversation.id, jpeg, waybill.clock.now())
        )
    except photos.BadPhoto as error:
        raise ClientException(say(str(error))) from error
    message = NewMessage(client_id=secrets.token_hex(), text=say("photo.sent"), button=Press(intent="photo"))
    return await _turn(request, waybill, conversation_id, message)


@post("/{conversation_id:str}/ratings", status_code=204)
async def rate(
    request: AnyRequest,
    waybill: NamedDependency[Waybill],
    conversation_id: FromPath[str],
    data: JSONBody[Thumb],
) -> None:
    conversation = await _open(request, waybill, conversation_id)
    if data.seq > conversation.last_seq:
        raise NotFoundException("This conversation has no such message.")
    rating = Rating(conversation_id=conversation.id, at=waybill.clock.now(), **data.model_dump())

    def store(session: Session) -> None:
        conversations.lock(session, conversation.id)  # or a double click inserts it twice
        session.merge(rating)

    await waybill.database.write(store)


@get("/{conversation_id:str}/events")
async def events(
    request: AnyRequest, waybill: NamedDependency[Waybill], conversation_id: FromPath[str]
) -> Stream:
    await _open(request, waybill, conversation_id)
    admit_stream(waybill, conversation_id)
    last = request.headers.get("Last-Event-ID") or "0"
    if not (last.isascii() and last.isdecimal() and len(last) < 10):
        raise ClientException("Last-Event-ID must be the number of a message.")
    headers = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
    return Stream(
        stream(waybill, conversation_id, _token(request), int(last)),
        media_type="text/event-stream",
        headers=headers,
    )


@delete("/{conversation_id:str}")
async def end(request: AnyRequest, waybill: NamedDependency[Waybill], conversation_id: FromPath[str]) -> None:
    await waybill.access.end(await _open(request, waybill, conversation_id))
    waybill.events.publish(conversation_id)


async def _decide(
    request: AnyRequest, waybill: Waybill, conversation_id: str, action_id: str, choice: str
) -> Response[Any]:
    async def pressed(conversation: Conversation) -> NewMessage:
        if not await waybill.actions.was_offered(action_id, conversation.id):
            raise NotFoundException("This conversation has no such card.")
        label = waybill.catalog.replies(conversation.language)(f"button.{choice}")
        press = Press(intent=choice, values={"action_id": action_id})
        return NewMessage(client_id=secrets.token_hex(), text=label, button=press)

    return await _turn(request, waybill, conversation_id, pressed)


async def _turn(
    request: AnyRequest,
    waybill: Waybill,
    conversation_id: str,
    message: NewMessage | Callable[[Conversation], Awaitable[NewMessage]],
) -> Response[Any]:
    waybill.runner.admit()
    start_trace()
    deadline = waybill.runner.deadline()
    try:
        async with deadline.enforced():
            conversation = await _open(request, waybill, conversation_id)
            message = await message(conversation) if callable(message) else message
    except AgentError:  # the token cannot be checked, but this reply tells nobody anything private
        return _respond(waybill.runner.without_database("" if callable(message) else message.text))
    await waybill.limits.message(conversation.id)
    return _respond(
        await waybill.runner.send(conversation, message.client_id, message.text, message.button, deadline)
    )


def _respond(reply: Message) -> Response[Any]:
    headers = {
        "X-Trace-Id": reply.trace_id,
        "X-Agent-Level": reply.level,
        "X-Agent-Model": reply.model or "none",
    }
    return Response(public(reply), headers={name: str(value) for name, value in headers.items()})


async def _open(request: AnyRequest, waybill: Waybill, conversation_id: str) -> Conversation:
    return await waybill.access.open(conversation_id, _token(request))


def _token(request: AnyRequest) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthorized("Send the conversation's token as `Authorization: Bearer TOKEN`.")
    return token


def _client(request: AnyRequest) -> str:
    return request.client.host if request.client else "unknown"


def chat_routes() -> Router:
    return Router(
        "/api/conversations",
        route_handlers=[start, send, verify, confirm, decline, attach_photo, rate, events, end],
    )
