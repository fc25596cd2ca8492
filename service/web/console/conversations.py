"""Finding a conversation, and working in it."""

from contextlib import suppress
from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath
from sqlmodel import Session, col, or_, select

from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from fallbacks.errors import AgentError, BusinessError
from service.customers.access import caller_of, viewer_of
from service.store.tables import Action, Conversation, Mention, Message, Photo, Ticket, TurnRecord
from service.web.console import forms
from service.web.console.describe import describe
from service.web.console.forms import BadForm
from service.web.console.page import Page
from service.web.console.queue import to_review
from service.web.schemas import LONGEST_MESSAGE
from tools.lookups import Lookups
from tools.order_numbers import normalize
from tools.records import Order

FOUND, MESSAGES = 50, 200


@get("/conversations")
async def search(page: NamedDependency[Page]) -> Response[str]:
    def find(session: Session) -> list[Conversation]:
        query = select(Conversation).where(Conversation.last_seq > 0)
        if typed := page.query("q")[:254]:
            ids = [
                typed.lower(),
                *session.exec(
                    select(Mention.conversation_id).filter_by(order_id=normalize(typed)).limit(1000)
                ),
                *session.exec(select(TurnRecord.conversation_id).filter_by(trace_id=typed.lower())),
                *session.exec(select(Ticket.conversation_id).filter_by(reference=typed.upper())),
            ]
            query = query.where(or_(col(Conversation.id).in_(ids), Conversation.email == typed.lower()))
        return list(session.exec(query.order_by(col(Conversation.active_at).desc()).limit(FOUND)))

    return page.render("search", found=await page.read(find))


@get("/conversations/{conversation_id:str}")
async def show(page: NamedDependency[Page], conversation_id: FromPath[str]) -> Response[str]:
    conversation, here = await page.get(Conversation, conversation_id), {"conversation_id": conversation_id}

    def load(session: Session) -> dict[str, Any]:
        said = select(Message).filter_by(**here).order_by(col(Message.seq).desc()).limit(MESSAGES)
        actions = select(Action).filter_by(**here).order_by(col(Action.created_at).desc()).limit(FOUND)
        return {
            "messages": session.exec(said).all()[::-1],
            "changes": [describe(page, action) for action in session.exec(actions) if action.seen],
            "tickets": session.exec(
                select(Ticket).filter_by(**here).order_by(col(Ticket.created_at).desc())
            ).all(),
            "photos": session.exec(select(Photo.id).filter_by(**here)).all(),
        }

    tools = page.waybill.actions.proposals.checks.tools.values()
    return page.render(
        "conversation",
        conversation=conversation,
        # A live refresh leaves the shop alone: the page keeps the orders that it has.
        orders=[] if "X-Live" in page.request.headers else await orders_of(page, conversation),
        tools=[(tool, list(forms.inputs(tool.schema, {}))) for tool in tools],
        **await page.read(load),
    )


@post("/conversations/{conversation_id:str}/{verb:str}")
async def act(
    page: NamedDependency[Page], conversation_id: FromPath[str], verb: FromPath[str]
) -> Response[Any]:
    await page.get(Conversation, conversation_id)
    form, waybill, operator = await page.form(), page.waybill, page.person.name
    text, tools = form.get("text", "")[:LONGEST_MESSAGE], waybill.actions.proposals.checks.tools
    match verb:
        case "take":
            await waybill.takeover.take(conversation_id, operator, form.get("from") or None)
        case "write" if text:
            await waybill.takeover.write(conversation_id, operator, text)
        case "hand-back":
            await waybill.takeover.hand_back(conversation_id, operator, text)
        case "pause" | "resume":
            await waybill.takeover.pause(conversation_id, operator, paused=verb == "pause")
        case "start" if tool := tools.get(form.get("tool", "")):
            arguments = forms.arguments(tool.schema, form)
            return await to_review(
                page, await waybill.actions.start(conversation_id, tool.name, arguments, operator)
            )
        case _:
            raise BadForm
    return page.go()


@get("/photos/{photo_id:str}", media_type="image/jpeg")
async def photo(page: NamedDependency[Page], photo_id: FromPath[str]) -> bytes:
    return (await page.get(Photo, photo_id)).jpeg


async def orders_of(page: Page, conversation: Conversation) -> list[Order] | None:
    """None when the shop is not answering."""
    terms = Terms(caller_of(conversation), Deadline.after(page.waybill.settings.tool_timeout))
    with suppress(AgentError):
        with suppress(BusinessError):  # a guest who has proven nothing
            return (await Lookups(page.waybill.sources, viewer_of(conversation)).recent(terms)).value
        return []
    return None


ROUTES = [search, show, act, photo]
