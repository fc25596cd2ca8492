"""The chat API. docs/api.md is its manual."""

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
from service.customers.shares import PHOTO, SMALL_REQUEST, Pace
from service.store import conversations
from service.store.events import Events
from service.store.tables import Message, Rating
from service.web.door import Door, visitor_of
from service.web.inbox import Inbox
from service.web.proxies import Proxies
from service.web.requests import AnyRequest, client_of, token_of
from service.web.schemas import NewMessage, Proof, Reply, Start, Started, Thumb
from service.web.stream import Streams
from service.web.uploads import Uploads
from tools.cards import Press
from tools.order_numbers import normalize


@post("/")
async def start(
    request: AnyRequest,
    access: NamedDependency[Access],
    limits: NamedDependency[Limits],
    pace: NamedDependency[Pace],
    proxies: NamedDependency[Proxies],
    catalog: NamedDependency[Catalog],
    data: JSONBody[Start | None] = None,
) -> Started:
    data = data or Start()
    await proxies.notice(request)
    # The guests at an address cannot keep a signed-in customer waiting, or out.
    visitor = access.customer_in(data.identity) if data.identity else client_of(request)
    await pace.wait(visitor, SMALL_REQUEST)
    await limits.conversation(visitor)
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
    return _respond(await inbox.send(request, conversation_id, data))


@post("/{conversation_id:str}/actions/{action_id:str}/confirm", status_code=200)
async def confirm(
    request: AnyRequest,
    inbox: NamedDependency[Inbox],
    conversation_id: FromPath[str],
    action_id: FromPath[str],
) -> Response[Reply]:
    return _respond(await inbox.answer_card(request, conversation_id, action_id, "confirm"))


@post("/{conversation_id:str}/actions/{action_id:str}/decline", status_code=200)
async def decline(
    request: AnyRequest,
    inbox: NamedDependency[Inbox],
    conversation_id: FromPath[str],
    action_id: FromPath[str],
) -> Response[Reply]:
    return _respond(await inbox.answer_card(request, conversation_id, action_id, "decline"))


@post("/{conversation_id:str}/verify", status_code=200)
async def verify(
    request: AnyRequest,
    door: NamedDependency[Door],
    access: NamedDependency[Access],
    inbox: NamedDependency[Inbox],
    runner: NamedDependency[TurnRunner],
    catalog: NamedDependency[Catalog],
    conversation_id: FromPath[str],
    data: JSONBody[Proof],
) -> Response[Reply]:
    conversation = await door.open(request, conversation_id)
    say, order_id = catalog.replies(conversation.language), normalize(data.order_id)
    if not viewer_of(conversation).is_guest:
        raise ClientException("Only a guest proves an order.")
    deadline = runner.deadline()
    try:
        proven = await access.prove(conversation, order_id, data.contact, client_of(request), deadline)
    except RateLimited as error:
        raise RateLimited(error.seconds, say("verify.too_many")) from error
    if not proven:
        raise PermissionDeniedException(await access.why_not_proven(conversation, say, deadline))

    # Go on with the question that the form interrupted.
    press = Press(intent="proven", order_id=proven)
    message = NewMessage(client_id=secrets.token_hex(), text=say("verify.proven", id=proven), button=press)
    return _respond(await inbox.send(request, conversation_id, message))


@post("/{conversation_id:str}/photos", status_code=200, request_max_body_size=photos.LARGEST_UPLOAD)
async def attach_photo(
    request: AnyRequest,
    door: NamedDependency[Door],
    limits: NamedDependency[Limits],
    uploads: NamedDependency[Uploads],
    inbox: NamedDependency[Inbox],
    catalog: NamedDependency[Catalog],
    database: NamedDependency[Database],
    clock: NamedDependency[Clock],
    conversation_id: FromPath[str],
) -> Response[Reply]:
    """The body is the image itself: a JPEG, PNG or WebP of up to 10 MB."""
    conversation = await door.open(request, conversation_id, PHOTO)
    say, visitor = catalog.replies(conversation.language), visitor_of(request, conversation)
    try:
        await limits.photo(visitor)
        jpeg = await uploads.photo(visitor, request.stream())
        await database.write(photos.attach, conversation.id, jpeg, clock.now())
    except RateLimited as error:
        raise RateLimited(error.seconds, say("photo.too_fast")) from error
    except photos.BadPhoto as error:
        raise ClientException(say(str(error))) from error
    message = NewMessage(client_id=secrets.token_hex(), text=say("photo.sent"), button=Press(intent="photo"))
    return _respond(await inbox.send(request, conversation_id, message))


@post("/{conversation_id:str}/ratings", status_code=204)
async def rate(
    request: AnyRequest,
    door: NamedDependency[Door],
    database: NamedDependency[Database],
    clock: NamedDependency[Clock],
    conversation_id: FromPath[str],
    data: JSONBody[Thumb],
) -> None:
    conversation = await door.open(request, conversation_id)
    if data.seq > conversation.last_seq:
        raise NotFoundException("This conversation has no such message.")
    rating = Rating(conversation_id=conversation.id, seq=data.seq, helpful=data.helpful, at=clock.now())
    await database.write(conversations.rate, rating)


@get("/{conversation_id:str}/events")
async def events(
    request: AnyRequest,
    door: NamedDependency[Door],
    streams: NamedDependency[Streams],
    conversation_id: FromPath[str],
) -> ServerSentEvent:
    visitor = visitor_of(request, await door.open(request, conversation_id))
    streams.admit(conversation_id, visitor)
    last = request.headers.get("Last-Event-ID") or "0"
    if not (last.isascii() and last.isdecimal() and len(last) < 10):
        raise ClientException("Last-Event-ID must be the number of a message.")
    return ServerSentEvent(streams.stream(conversation_id, token_of(request), visitor, int(last)))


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
    return Response(reply.public(), headers=headers)


def chat_routes() -> Router:
    return Router(
        "/api/conversations",
        route_handlers=[start, send, verify, confirm, decline, attach_photo, rate, events, end],
    )
