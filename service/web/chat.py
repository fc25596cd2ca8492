"""The chat API. docs/api.md is its manual."""

import asyncio
import secrets
from typing import Any

from litestar import Response, Router, delete, get, post
from litestar.di import NamedDependency
from litestar.exceptions import ClientException, NotFoundException, PermissionDeniedException
from litestar.params import FromPath, JSONBody
from litestar.response import ServerSentEvent

from fallbacks.clock import Clock
from fallbacks.database import Database
from prompts.catalog import Catalog
from service.agent.runner import TurnRunner
from service.customers import photos
from service.customers.access import Access, viewer_of
from service.customers.limits import Limits, RateLimited
from service.store import conversations
from service.store.events import Events
from service.store.tables import Message, Rating
from service.web.inbox import Inbox
from service.web.requests import AnyRequest, client_of, token_of
from service.web.schemas import NewMessage, Proof, Reply, Start, Started, Thumb, public
from service.web.stream import Streams
from tools.cards import Press
from tools.order_numbers import normalize


@post("/")
async def start(
    request: AnyRequest,
    access: NamedDependency[Access],
    limits: NamedDependency[Limits],
    catalog: NamedDependency[Catalog],
    data: JSONBody[Start | None] = None,
) -> Started:
    data = data or Start()
    await limits.conversation(client_of(request))
    language = catalog.replies(data.locale).language
    conversation, token = await access.start(data.identity, language, data.time_zone)
    return Started(id=conversation.id, token=token)


@post("/{conversation_id:str}/messages", status_code=200)
async def send(
    request: AnyRequest,
    inbox: NamedDependency[Inbox],
    conversation_id: FromPath[str],
    data: JSONBody[NewMessage],
) -> Response[Reply]:
    return _respond(await inbox.send(conversation_id, token_of(request), data, client_of(request)))


@post("/{conversation_id:str}/actions/{action_id:str}/confirm", status_code=200)
async def confirm(
    request: AnyRequest,
    inbox: NamedDependency[Inbox],
    conversation_id: FromPath[str],
    action_id: FromPath[str],
) -> Response[Reply]:
    return _respond(await inbox.answer_card(conversation_id, token_of(request), action_id, "confirm"))


@post("/{conversation_id:str}/actions/{action_id:str}/decline", status_code=200)
async def decline(
    request: AnyRequest,
    inbox: NamedDependency[Inbox],
    conversation_id: FromPath[str],
    action_id: FromPath[str],
) -> Response[Reply]:
    return _respond(await inbox.answer_card(conversation_id, token_of(request), action_id, "decline"))


@post("/{conversation_id:str}/verify", status_code=200)
async def verify(
    request: AnyRequest,
    access: NamedDependency[Access],
    limits: NamedDependency[Limits],
    inbox: NamedDependency[Inbox],
    runner: NamedDependency[TurnRunner],
    catalog: NamedDependency[Catalog],
    conversation_id: FromPath[str],
    data: JSONBody[Proof],
) -> Response[Reply]:
    conversation = await access.open(conversation_id, token_of(request))
    say, order_id = catalog.replies(conversation.language), normalize(data.order_id)
    if not viewer_of(conversation).is_guest:
        raise ClientException("Only a guest proves an order.")
    try:
        await limits.guess(client_of(request), order_id)
    except RateLimited as error:
        raise RateLimited(error.seconds, say("verify.too_many")) from error
    if not await access.prove(conversation, order_id, data.contact, runner.deadline()):
        raise PermissionDeniedException(say("verify.failed"))

    # Go on with the question that the form interrupted.
    press = Press(intent="proven", order_id=order_id)
    message = NewMessage(client_id=secrets.token_hex(), text=say("verify.proven", id=order_id), button=press)
    return _respond(await inbox.send(conversation_id, token_of(request), message, client_of(request)))


@post("/{conversation_id:str}/photos", status_code=200, request_max_body_size=photos.LARGEST_UPLOAD)
async def attach_photo(
    request: AnyRequest,
    access: NamedDependency[Access],
    limits: NamedDependency[Limits],
    inbox: NamedDependency[Inbox],
    catalog: NamedDependency[Catalog],
    database: NamedDependency[Database],
    clock: NamedDependency[Clock],
    conversation_id: FromPath[str],
) -> Response[Reply]:
    """The body is the image itself: a JPEG, PNG or WebP of up to 10 MB."""
    conversation = await access.open(conversation_id, token_of(request))
    say = catalog.replies(conversation.language)
    await limits.message(conversation.id)
    try:
        jpeg = await asyncio.to_thread(photos.cleaned, await request.body())
        await database.write(photos.attach, conversation.id, jpeg, clock.now())
    except photos.BadPhoto as error:
        raise ClientException(say(str(error))) from error
    message = NewMessage(client_id=secrets.token_hex(), text=say("photo.sent"), button=Press(intent="photo"))
    return _respond(await inbox.send(conversation_id, token_of(request), message, client_of(request)))


@post("/{conversation_id:str}/ratings", status_code=204)
async def rate(
    request: AnyRequest,
    access: NamedDependency[Access],
    database: NamedDependency[Database],
    clock: NamedDependency[Clock],
    conversation_id: FromPath[str],
    data: JSONBody[Thumb],
) -> None:
    conversation = await access.open(conversation_id, token_of(request))
    if data.seq > conversation.last_seq:
        raise NotFoundException("This conversation has no such message.")
    rating = Rating(conversation_id=conversation.id, seq=data.seq, helpful=data.helpful, at=clock.now())
    await database.write(conversations.rate, rating)


@get("/{conversation_id:str}/events")
async def events(
    request: AnyRequest, streams: NamedDependency[Streams], conversation_id: FromPath[str]
) -> ServerSentEvent:
    await streams.admit(conversation_id, token_of(request))
    last = request.headers.get("Last-Event-ID") or "0"
    if not (last.isascii() and last.isdecimal() and len(last) < 10):
        raise ClientException("Last-Event-ID must be the number of a message.")
    return ServerSentEvent(streams.stream(conversation_id, token_of(request), int(last)))


@delete("/{conversation_id:str}")
async def end(
    request: AnyRequest,
    access: NamedDependency[Access],
    events: NamedDependency[Events],
    conversation_id: FromPath[str],
) -> None:
    await access.end(await access.open(conversation_id, token_of(request)))
    events.publish(conversation_id)


def _respond(reply: Message) -> Response[Any]:
    headers = {
        "X-Trace-Id": str(reply.trace_id),
        "X-Agent-Level": str(reply.level),
        "X-Agent-Model": reply.model or "none",
    }
    return Response(public(reply), headers=headers)


def chat_routes() -> Router:
    return Router(
        "/api/conversations",
        route_handlers=[start, send, verify, confirm, decline, attach_photo, rate, events, end],
    )
