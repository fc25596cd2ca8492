"""Previewing a rollback, starting it, and its report."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.exceptions import PermissionDeniedException
from litestar.params import FromPath

from fallbacks.database import Database
from service.operators.rollbacks import CHUNK, Rollbacks
from service.store import action_rows, rollback_rows
from service.store.state import State
from service.store.tables import Action, Rollback
from service.web.console.describe import describe
from service.web.console.page import Page, found
from tools.writes import WriteTool

PREVIEWED = 500  # the latest; roll those back, and preview again for the rest
EARLIER = 20


@get("/rollbacks")
async def preview(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
) -> Response[str]:
    since = None
    with suppress(ValueError):
        since = datetime.fromisoformat(page.query("since")).replace(tzinfo=page.say.shop.time_zone)
    done: Sequence[Action] = []
    if since:
        done = await database.read(action_rows.written_by, page.query("tool"), since, [State.DONE], PREVIEWED)
    return page.render(
        "rollbacks",
        tools=list(write_tools),
        since=since,
        done=[describe(page, action, write_tools) for action in done],
        earlier=await database.read(rollback_rows.latest, EARLIER),
    )


@post("/rollbacks/start")
async def start(page: NamedDependency[Page], rollbacks: NamedDependency[Rollbacks]) -> Response[Any]:
    """Exactly the changes that the preview showed and that were left ticked."""
    chosen = (await page.request.form()).getall("undo", [])[:PREVIEWED]
    if len(chosen) > CHUNK and not page.person.may("admin"):
        raise PermissionDeniedException
    rollback = await rollbacks.start(chosen, page.person.name)
    return page.go(f"/console/rollbacks/{rollback.id}")


@get("/rollbacks/{rollback_id:str}")
async def report(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
    rollback_id: FromPath[str],
) -> Response[str]:
    rollback = await found(database, Rollback, rollback_id)
    changes = await database.read(action_rows.with_ids, [step.action_id for step in rollback.steps])
    described = {action.id: describe(page, action, write_tools) for action in changes}
    return page.render(
        "rollback", rollback=rollback, steps=[(step, described[step.action_id]) for step in rollback.steps]
    )


ROUTES = [preview, start, report]
