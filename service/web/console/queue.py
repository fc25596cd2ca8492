"""The queue."""

from collections.abc import Mapping

from litestar import Response, get
from litestar.di import NamedDependency

from fallbacks.database import Database
from service.operators.database_watch import DatabaseWatch
from service.operators.outbox import NO_CHANNEL
from service.store import action_rows, conversations, notifications, tickets
from service.web.console.describe import describe
from service.web.console.page import Page
from tools.writes import WriteTool


@get("/")
async def show(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    database_watch: NamedDependency[DatabaseWatch],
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
        database_problem=database_watch.problem,
    )


ROUTES = [show]
