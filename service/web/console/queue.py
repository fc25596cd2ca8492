"""The queue, and one item of it on one screen."""

from collections.abc import Mapping
from typing import Any, cast, get_args

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath

from fallbacks.database import Database
from service.actions.states import UNDOABLE
from service.operators.accounts import Accounts
from service.operators.after_sales import AfterSales
from service.operators.outbox import NO_CHANNEL
from service.operators.queue import Choice, Fault, Queue, choices_for
from service.operators.rollbacks import Rollbacks
from service.store import action_rows, audit, conversations, notifications, tickets
from service.store.tables import Ticket
from service.web.console import forms
from service.web.console.after_sales import panel_for
from service.web.console.describe import describe, to_review
from service.web.console.forms import BadForm
from service.web.console.page import Page, found
from tools.sources import Sources
from tools.writes import WriteTool

MESSAGES, STEPS = 6, 30  # the latest, beside an item


@get("/")
async def show_queue(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
) -> Response[str]:
    assignee = page.person.name if page.query("mine") else None
    listed = await database.read(
        tickets.queue, assignee, page.number("page"), returns=bool(page.query("returns"))
    )
    changes = await database.read(action_rows.with_ids, [each.action_id for each in listed if each.action_id])
    customers = await database.read(conversations.with_ids, [each.conversation_id for each in listed])
    latest = await database.read(notifications.latest)
    return page.render(
        "queue",
        page_size=tickets.PAGE,
        tickets=listed,
        actions={action.id: describe(page, action, write_tools) for action in changes},
        customers={each.id: each for each in customers},
        taken=await database.read(conversations.taken_over, tickets.PAGE),
        undelivered=any(each.error not in ("", NO_CHANNEL) for each in latest),
    )


@get("/items/{reference:str}")
async def show_item(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    accounts: NamedDependency[Accounts],
    after_sales: NamedDependency[AfterSales],
    sources: NamedDependency[Sources],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
    reference: FromPath[str],
) -> Response[str]:
    ticket = await found(database, Ticket, reference)
    conversation_id = ticket.conversation_id
    action = await database.read(action_rows.get, ticket.action_id) if ticket.action_id else None
    original = await database.read(action_rows.get, action.edit_of) if action and action.edit_of else None
    tool = write_tools.get(action.tool) if action else None
    done = await database.read(action_rows.written_in, conversation_id, UNDOABLE)
    # A live refresh leaves the shop alone.
    has_panel = ticket.kind in ("problem", tickets.RETURN) and not (ticket.closed_at or page.is_a_refresh)
    return page.render(
        "item",
        has_panel=has_panel,
        panel=has_panel and await panel_for(page, ticket, after_sales, sources, database),
        ticket=ticket,
        conversation=await database.read(conversations.get, conversation_id),
        change=action and describe(page, action, write_tools),
        original=original and describe(page, original, write_tools),
        choices=choices_for(ticket, action),
        inputs=list(forms.inputs(tool.schema, action.arguments)) if action and tool else [],
        done=[describe(page, each, write_tools) for each in done],
        messages=await database.read(conversations.latest_messages, conversation_id, MESSAGES),
        steps=await database.read(audit.latest, STEPS, conversation_id=conversation_id),
        photos=await database.read(conversations.photo_ids, conversation_id),
        operators=await accounts.all(),
    )


@post("/items/{reference:str}/decide")
async def decide(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    queue: NamedDependency[Queue],
    rollbacks: NamedDependency[Rollbacks],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
    reference: FromPath[str],
) -> Response[Any]:
    ticket = await found(database, Ticket, reference)
    form, operator = await page.form(), page.person.name
    choice, fault = form.get("choice"), cast(Fault, form.get("fault", "none"))
    if choice not in (*get_args(Choice), "roll_back") or fault not in get_args(Fault):
        raise BadForm

    if choice == "roll_back":
        if not (ticked := (await page.request.form()).getall("undo", [])):
            return page.go(flash=page.word("error.nothing_ticked"))
        if ticket.kind == "approval":  # any other item stays open: its own problem is still there
            await queue.decide(reference, "abort", operator, fault)
        rollback = await rollbacks.start(ticked, operator)
        return page.go(f"/console/rollbacks/{rollback.id}")

    arguments = None
    action = await database.read(action_rows.get, ticket.action_id) if ticket.action_id else None
    if action and (tool := write_tools.get(action.tool)):
        if choice == "continue" and forms.was_edited(tool.schema, action.arguments, form):
            return page.go(flash=page.word("error.edited"))
        if choice == "edit":
            arguments = forms.arguments(tool.schema, form)
    acted = await queue.decide(reference, cast(Choice, choice), operator, fault, arguments)
    return await to_review(page, database, acted) if acted else page.go("/console")


@post("/items/{reference:str}/assign")
async def assign(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    queue: NamedDependency[Queue],
    reference: FromPath[str],
) -> Response[Any]:
    await found(database, Ticket, reference)
    assignee = (await page.form()).get("assignee", "")[:60]
    await queue.assign(reference, assignee or None, page.person.name)
    return page.go()


@post("/items/{reference:str}/note")
async def note(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    queue: NamedDependency[Queue],
    reference: FromPath[str],
) -> Response[Any]:
    await found(database, Ticket, reference)
    if text := (await page.form()).get("text", "")[:4000]:
        await queue.note(reference, text, page.person.name)
    return page.go()


ROUTES = [show_queue, show_item, decide, assign, note]
