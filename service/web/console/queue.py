"""The queue, and one item of it on one screen."""

from functools import partial
from typing import Any, cast, get_args

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath
from sqlmodel import Session, col, select

from service.operators.outbox import NO_CHANNEL
from service.operators.queue import PAGE, Choice, Fault, choices_for, open_tickets
from service.operators.rollbacks import UNDOABLE
from service.store.tables import Action, AuditEntry, Conversation, Message, Notification, Photo, Ticket
from service.web.console import forms
from service.web.console.describe import describe
from service.web.console.forms import BadForm
from service.web.console.health import RECENT_NOTIFICATIONS
from service.web.console.page import Page


@get("/")
async def queue(page: NamedDependency[Page]) -> Response[str]:
    def load(session: Session) -> dict[str, Any]:
        tickets = open_tickets(session, page.person.name if page.query("mine") else None, page.number("page"))
        actions = select(Action).where(
            col(Action.id).in_([each.action_id for each in tickets if each.action_id])
        )
        customers = select(Conversation).where(
            col(Conversation.id).in_([each.conversation_id for each in tickets])
        )
        latest = select(Notification).order_by(col(Notification.id).desc()).limit(RECENT_NOTIFICATIONS)
        return {
            "tickets": tickets,
            "actions": {action.id: describe(page, action) for action in session.exec(actions)},
            "customers": {each.id: each for each in session.exec(customers)},
            "taken": session.exec(
                select(Conversation).where(col(Conversation.operator) > "").limit(PAGE)
            ).all(),
            "undelivered": any(each.error not in ("", NO_CHANNEL) for each in session.exec(latest)),
        }

    return page.render("queue", page_size=PAGE, **await page.read(load))


@get("/items/{reference:str}")
async def item(page: NamedDependency[Page], reference: FromPath[str]) -> Response[str]:
    ticket = await page.get(Ticket, reference)

    def load(session: Session) -> dict[str, Any]:
        here = {"conversation_id": ticket.conversation_id}
        action = session.get(Action, ticket.action_id) if ticket.action_id else None
        tool = page.waybill.actions.proposals.checks.tools.get(action.tool) if action else None
        done = select(Action).filter_by(**here, undoes=None).where(col(Action.state).in_(UNDOABLE))
        said = select(Message).filter_by(**here).order_by(col(Message.seq).desc()).limit(6)
        steps = select(AuditEntry).filter_by(**here).order_by(col(AuditEntry.id).desc()).limit(30)
        return {
            "conversation": session.get_one(Conversation, ticket.conversation_id),
            "change": describe(page, action) if action else None,
            "choices": choices_for(ticket, action),
            "inputs": list(forms.inputs(tool.schema, action.arguments)) if action and tool else [],
            "done": [
                describe(page, each) for each in session.exec(done.order_by(col(Action.write_order).desc()))
            ],
            "messages": session.exec(said).all()[::-1],
            "steps": session.exec(steps).all()[::-1],
            "photos": session.exec(select(Photo.id).filter_by(**here)).all(),
        }

    return page.render(
        "item", ticket=ticket, operators=await page.waybill.accounts.all(), **await page.read(load)
    )


@post("/items/{reference:str}/decide")
async def decide(page: NamedDependency[Page], reference: FromPath[str]) -> Response[Any]:
    ticket = await page.get(Ticket, reference)
    form = await page.form()
    waybill = page.waybill
    operator = page.person.name
    choice, fault, arguments = form.get("choice"), form.get("fault", "none"), None
    if choice not in (*get_args(Choice), "roll_back") or fault not in get_args(Fault):
        raise BadForm
    decide = partial(waybill.queue.decide, reference, operator=operator, fault=cast(Fault, fault))
    if choice == "roll_back":
        if not (ticked := (await page.request.form()).getall("undo", [])):
            return page.go(flash=page.word("error.nothing_ticked"))
        if ticket.kind == "approval":  # any other item stays open: its own problem is still there
            await decide("abort")
        return page.go(f"/console/rollbacks/{(await waybill.rollbacks.start(ticked, operator)).id}")

    action = await waybill.actions.get(ticket.action_id) if ticket.action_id else None
    if action and (tool := waybill.actions.proposals.checks.tools.get(action.tool)):
        shown = forms.inputs(tool.schema, action.arguments)
        if choice == "continue" and any(
            form.get(each.name, each.value).split() != each.value.split() for each in shown
        ):
            return page.go(flash=page.word("error.edited"))
        arguments = forms.arguments(tool.schema, form) if choice == "edit" else None
    acted = await decide(cast(Choice, choice), arguments=arguments)
    return await to_review(page, acted) if acted else page.go("/console")


@post("/items/{reference:str}/assign")
async def assign(page: NamedDependency[Page], reference: FromPath[str]) -> Response[Any]:
    ticket = await page.get(Ticket, reference)
    await page.waybill.queue.assign(
        ticket.reference, (await page.form()).get("assignee", "")[:60] or None, page.person.name
    )
    return page.go()


@post("/items/{reference:str}/note")
async def note(page: NamedDependency[Page], reference: FromPath[str]) -> Response[Any]:
    if text := (await page.form()).get("text", "")[:4000]:
        await page.waybill.queue.note((await page.get(Ticket, reference)).reference, text, page.person.name)
    return page.go()


async def to_review(page: Page, action: Action) -> Response[Any]:
    """To the action's open item if it needs a person again, and otherwise to the queue, with how it ended."""
    query = select(Ticket.reference).filter_by(action_id=action.id, closed_at=None)
    reference = await page.read(lambda session: session.exec(query).first())
    described = describe(page, action)
    return page.go(
        f"/console/items/{reference}" if reference else "/console", f"{described.title}: {described.state}"
    )


ROUTES = [queue, item, decide, assign, note]
