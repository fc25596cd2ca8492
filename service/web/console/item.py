"""One item of the queue on one screen, and deciding it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import cast, get_args

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.params import FromPath

from fallbacks.database import Database
from fallbacks.errors import AgentError
from service.actions.states import UNDOABLE
from service.operators.accounts import Accounts
from service.operators.after_sales import AfterSales
from service.operators.queue import Choice, Fault, Queue, choices_for
from service.operators.rollbacks import Rollbacks
from service.store import action_rows, audit, conversations, tickets
from service.store.leases import LONGEST_MESSAGE
from service.store.tables import Ticket
from service.web.console import forms, item_picker
from service.web.console.after_sales import panel_for
from service.web.console.case import case_of, fresh_ticket, order_as_it_is, terms_for
from service.web.console.describe import describe, to_review
from service.web.console.once import form_handler
from service.web.console.page import Done, Page, Refused, found
from service.web.console.rollbacks import most_at_once, ticked_changes, to_tick
from service.web.console.transcript import transcript
from tools.records import Order
from tools.sources import Sources
from tools.writes import WriteTool, fields_of

MESSAGES, STEPS = 6, 30  # the latest, beside an item
MATTERS = ("status", "address", "units", "refunded", "returns")  # of an order, to a decision


@get("/items/{reference:str}")
async def show(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    accounts: NamedDependency[Accounts],
    after_sales: NamedDependency[AfterSales],
    rollbacks: NamedDependency[Rollbacks],
    sources: NamedDependency[Sources],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
    reference: FromPath[str],
) -> Response[str]:
    ticket = await found(database, Ticket, reference)
    conversation_id = ticket.conversation_id
    case = await case_of(page, conversation_id)
    action = await database.read(action_rows.get, ticket.action_id) if ticket.action_id else None
    original = await database.read(action_rows.get, action.edit_of) if action and action.edit_of else None
    order = checked = action.seen if action and isinstance(action.seen, Order) else None
    order_id = action.order_id if action else ticket.report.order_id if ticket.report else None
    suggested = await database.read(action_rows.suggested_on, f"order:{order_id}") if order_id else []
    choices = choices_for(ticket, action)
    has_panel = ticket.kind in ("problem", tickets.RETURN) and not ticket.closed_at

    inputs, items, done, panel = [], [], [], None
    if choices and not page.is_a_refresh:  # a refresh redraws no form, so it need not ask the shop
        terms = terms_for(case.conversation, sources)
        if order:
            with suppress(AgentError):  # while the shop is down, it is shown as it was last checked
                order = await order_as_it_is(order.id, sources, terms) or order
        if "edit" in choices and action and (tool := write_tools.get(action.tool)):
            inputs = list(forms.inputs(tool.schema, action.arguments))
            items = await item_picker.rows_for(tool.schema, action.arguments, order, sources, terms)
        made = await database.read(action_rows.written_in, conversation_id, UNDOABLE)
        done = await to_tick(page, made, rollbacks)
        panel = await panel_for(page, ticket, after_sales, sources, database) if has_panel else None
    return page.render(
        "item",
        seen=case.stamp,
        ticket=ticket,
        case=case,
        conversation=case.conversation,
        order=panel.order if panel else order,
        change=action and describe(page, action, write_tools),
        has_changed=order and checked and fields_of(order, MATTERS) != fields_of(checked, MATTERS),
        suggested=[describe(page, each, write_tools) for each in suggested],
        is_a_draft=action and await database.read(action_rows.is_private, action),
        original=original and describe(page, original, write_tools),
        choices=choices,
        inputs=inputs,
        items=items,
        done=done,
        most=most_at_once(page),
        has_panel=has_panel,
        panel=panel,
        messages=await transcript(page, conversation_id, MESSAGES),
        steps=await database.read(audit.latest, STEPS, conversation_id=conversation_id),
        photos=await database.read(conversations.photo_ids, conversation_id),
        operators=await accounts.all(),
    )


@form_handler("/items/{reference:str}/decide")
async def decide(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    queue: NamedDependency[Queue],
    rollbacks: NamedDependency[Rollbacks],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
    reference: FromPath[str],
) -> Done:
    ticket, operator = await fresh_ticket(page, reference), page.person.name
    choice, fault = page.form.get("choice"), cast(Fault, page.form.get("fault", "none"))
    if choice not in (*get_args(Choice), "roll_back") or fault not in get_args(Fault):
        raise Refused("error.bad_form")

    if choice == "roll_back":
        ticked = await ticked_changes(page)
        if ticket.kind == "approval":  # any other item stays open: its own problem is still there
            await queue.decide(reference, "abort", operator, fault)
        rollback = await rollbacks.start(ticked, operator)
        return Done(f"/console/rollbacks/{rollback.id}")

    arguments = None
    action = await database.read(action_rows.get, ticket.action_id) if ticket.action_id else None
    if action and (tool := write_tools.get(action.tool)):
        if choice in ("continue", "afresh") and forms.was_edited(tool.schema, action.arguments, page.form):
            raise Refused("error.edited")
        if choice == "edit":
            arguments = forms.arguments(page, tool.schema)
    if acted := await queue.decide(reference, cast(Choice, choice), operator, fault, arguments):
        return await to_review(page, acted)
    return Done("/console", page.word("item.closed", reference=reference))


@form_handler("/items/{reference:str}/assign")
async def assign(
    page: NamedDependency[Page],
    accounts: NamedDependency[Accounts],
    queue: NamedDependency[Queue],
    reference: FromPath[str],
) -> Done:
    ticket, assignee = await fresh_ticket(page, reference), page.form.get("assignee") or None
    if assignee and not any(each.name == assignee and each.role != "viewer" for each in await accounts.all()):
        raise Refused("error.stale")
    await queue.assign(ticket, assignee, page.person.name)
    return Done(page.origin)


@form_handler("/items/{reference:str}/note")
async def note(page: NamedDependency[Page], queue: NamedDependency[Queue], reference: FromPath[str]) -> Done:
    """A note overwrites nothing, so it is taken from an old page too."""
    await found(page.database, Ticket, reference)
    if text := page.form.get("text", "")[:LONGEST_MESSAGE]:
        await queue.note(reference, text, page.person.name)
    return Done(page.origin)


ROUTES = [show, decide, assign, note]
