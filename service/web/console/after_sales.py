"""The part of an item's page that settles a return, or puts a reported problem right."""

from collections.abc import Collection
from dataclasses import dataclass, field

from litestar.di import NamedDependency
from litestar.params import FromPath

from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from fallbacks.errors import AgentError, BusinessError
from service.actions.receipts import card_lines
from service.actions.what_follows import REMEDIES
from service.operators.after_sales import AfterSales, remedy_arguments
from service.operators.queue import Queue
from service.store import tickets
from service.store.leases import LONGEST_MESSAGE
from service.store.tables import Ticket
from service.web.console.case import fresh_ticket, order_as_it_is
from service.web.console.describe import to_review
from service.web.console.once import form_handler
from service.web.console.page import Done, Page, Refused
from tools.cards import Line
from tools.changes.units import units_in
from tools.reads.after_sales import after_sales as after_sales_lines
from tools.records import Order
from tools.sources import Sources
from tools.writes import Arguments


@dataclass(frozen=True)
class Offer:
    """A change that the operator can start, as it would be now."""

    lines: list[Line] = field(default_factory=list)
    obstacle: str = ""


@dataclass(frozen=True)
class Panel:
    order: Order
    offers: dict[str, Offer]  # by a return's key, or by a remedy's tool
    tools: Collection[str]  # those that the shop supports
    so_far: list[str]  # how its returns and replacements stand
    waiting: list[tuple[str, str]]  # the reference and the title of each that has been started


async def panel_for(
    page: Page, ticket: Ticket, after_sales: AfterSales, sources: Sources, database: Database
) -> Panel | None:
    """None when the shop is not answering."""
    assert ticket.report

    async def offer(tool: str, arguments: Arguments) -> Offer:
        if tool not in sources.write_tools:
            return Offer(obstacle=page.word("after_sales.by_hand"))
        if tool in REMEDIES and not arguments["item_ids"]:
            return Offer()
        try:
            draft = await after_sales.preview(ticket, tool, arguments)
        except BusinessError as error:
            return Offer(obstacle=page.word.why_refused(error))
        return Offer(card_lines(draft.plan, page.say))

    terms = Terms(ticket.conversation_id, Deadline.after(sources.shop_timeout))
    try:
        if not (order := await order_as_it_is(ticket.report.order_id, sources, terms)):
            return None
        if ticket.kind == "problem":
            offers = {
                tool: await offer(tool, remedy_arguments(ticket, ticket.report.units)) for tool in REMEDIES
            }
        else:
            offers = {
                key: await offer("receive_return", {"order_id": order.id, "return_id": key})
                for key in order.open_returns
            }
    except AgentError:
        return None
    waiting = [
        (item.reference, page.word.title(action))
        for action in await after_sales.under_way(ticket)
        for item in await database.read(tickets.open_with, action_id=action.id)
    ]
    return Panel(order, offers, sources.write_tools, after_sales_lines(page.say, order), waiting)


@form_handler("/items/{reference:str}/remedy")
async def remedy(
    page: NamedDependency[Page], after_sales: NamedDependency[AfterSales], reference: FromPath[str]
) -> Done:
    ticket, tool = await fresh_ticket(page, reference), page.form.get("tool", "")
    if ticket.kind != "problem" or tool not in REMEDIES:
        raise Refused("error.bad_form")
    if not (units := units_in(page.form)):
        raise Refused("error.no_units")
    return await to_review(page, await after_sales.remedy(ticket, tool, units, page.person.name))


@form_handler("/items/{reference:str}/instruct")
async def instruct(
    page: NamedDependency[Page], queue: NamedDependency[Queue], reference: FromPath[str]
) -> Done:
    ticket, text = await fresh_ticket(page, reference), page.form.get("text", "")
    if ticket.kind != "instructions" or not text:
        raise Refused("error.bad_form")
    await queue.answer(ticket, text[:LONGEST_MESSAGE], page.person.name)
    return Done("/console", page.word("item.closed", reference=reference))


ROUTES = [remedy, instruct]
