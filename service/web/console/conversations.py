"""Finding a conversation, and working in it."""

from collections.abc import Mapping
from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath

from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from fallbacks.errors import AgentError, BusinessError
from prompts.catalog import Catalog
from service.actions.actions import Actions
from service.customers.access import caller_of, viewer_of
from service.operators.takeover import Takeover
from service.store import action_rows, conversations, tickets
from service.store.tables import Conversation, Photo
from service.web.console import forms
from service.web.console.describe import describe, to_review
from service.web.console.forms import BadForm
from service.web.console.page import Page, found
from service.web.schemas import LONGEST_MESSAGE
from tools.lookups import Lookups
from tools.records import Order
from tools.sources import Sources
from tools.writes import WriteTool

FOUND, MESSAGES = 50, 200


@get("/conversations")
async def search(page: NamedDependency[Page], database: NamedDependency[Database]) -> Response[str]:
    return page.render(
        "search", found=await database.read(conversations.search, page.query("q")[:254], FOUND)
    )


@get("/conversations/{conversation_id:str}")
async def show(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    sources: NamedDependency[Sources],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
    catalog: NamedDependency[Catalog],
    conversation_id: FromPath[str],
) -> Response[str]:
    conversation = await found(database, Conversation, conversation_id)
    messages = await database.read(conversations.latest_messages, conversation_id, MESSAGES)
    changes = await database.read(action_rows.latest, FOUND, conversation_id=conversation_id)
    intents = dict.fromkeys(message.intent for message in messages)
    return page.render(
        "conversation",
        conversation=conversation,
        messages=messages,
        intents=[intent for intent in intents if f"menu.{intent}" in catalog.reply_keys],
        changes=[describe(page, action, write_tools) for action in changes if action.seen],
        tickets=await database.read(tickets.in_conversation, conversation_id),
        photos=await database.read(conversations.photo_ids, conversation_id),
        # A live refresh leaves the shop alone: the page keeps the orders that it has.
        orders=[] if page.is_a_refresh else await orders_of(conversation, sources),
        tools=[
            (tool, list(forms.inputs(tool.schema, {})))
            for tool in write_tools.values()
            if "return_id" not in tool.schema["properties"]
        ],  # each return has its own buttons
        supported=write_tools,
    )


@post("/conversations/{conversation_id:str}/{verb:str}")
async def act(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    takeover: NamedDependency[Takeover],
    actions: NamedDependency[Actions],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
    conversation_id: FromPath[str],
    verb: FromPath[str],
) -> Response[Any]:
    await found(database, Conversation, conversation_id)
    form, operator = await page.form(), page.person.name
    text = form.get("text", "")[:LONGEST_MESSAGE]
    match verb:
        case "take":
            await takeover.take(conversation_id, operator, form.get("from") or None)
        case "write" if text:
            await takeover.write(conversation_id, operator, text)
        case "hand-back":
            await takeover.hand_back(conversation_id, operator, text)
        case "pause" | "resume":
            await takeover.pause(conversation_id, operator, paused=verb == "pause")
        case "start" if tool := write_tools.get(form.get("tool", "")):
            started = await actions.start(
                conversation_id, tool.name, forms.arguments(tool.schema, form), operator
            )
            return await to_review(page, database, started)
        case _:
            raise BadForm
    return page.go()


@get("/photos/{photo_id:str}", media_type="image/jpeg")
async def photo(database: NamedDependency[Database], photo_id: FromPath[str]) -> bytes:
    return (await found(database, Photo, photo_id)).jpeg


async def orders_of(conversation: Conversation, sources: Sources) -> list[Order] | None:
    """None when the shop is not answering."""
    terms = Terms(caller_of(conversation), Deadline.after(sources.shop_timeout))
    try:
        return (await Lookups(sources, viewer_of(conversation)).recent(terms)).value
    except BusinessError:  # a guest who has proven nothing
        return []
    except AgentError:
        return None


ROUTES = [search, show, act, photo]
