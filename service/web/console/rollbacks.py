"""Previewing a rollback, starting it, and its report."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.params import FromPath

from fallbacks.database import Database
from service.operators.histories import histories_of
from service.operators.rollbacks import CHUNK, Rollbacks
from service.store import action_rows, rollback_rows
from service.store.state import State
from service.store.tables import Action, Rollback
from service.web.console.describe import Described, describe
from service.web.console.once import form_handler
from service.web.console.page import Done, Page, Refused, found
from tools.writes import WriteTool

PREVIEWED = 500  # the latest; roll those back, and preview again for the rest
EARLIER = 20


@dataclass(frozen=True)
class ToTick:
    change: Described
    obstacle: str  # why it is not expected to be undone
    is_ticked: bool


def most_at_once(page: Page) -> int:
    return PREVIEWED if page.person.may("admin") else CHUNK


async def to_tick(page: Page, changes: Sequence[Action], rollbacks: Rollbacks) -> list[ToTick]:
    """Ticked are those that can be undone, up to the operator's limit."""
    undos = await rollbacks.preview(changes)
    listed: list[ToTick] = []
    for change in changes:
        if change.id in undos:
            obstacle = page.word.why_not_undone(undos[change.id])
        else:
            obstacle = page.word("undo.unchecked" if change.reversible else "cannot_undo")
        has_room = sum(each.is_ticked for each in listed) < most_at_once(page)
        listed.append(ToTick(describe(page, change, rollbacks.tools), obstacle, has_room and not obstacle))
    return listed


async def ticked_changes(page: Page) -> list[str]:
    """Exactly those that the page showed and that were left ticked."""
    if not (ids := list(dict.fromkeys(map(str, page.sent.getall("undo", []))))):
        raise Refused("error.nothing_ticked")
    if len(ids) > most_at_once(page):
        raise Refused("rollbacks.limit", most=most_at_once(page))
    changes = await page.database.read(action_rows.with_ids, ids)
    histories = await page.database.read(histories_of, changes)
    if len(changes) < len(ids) or not all(histories[each.id].may_undo(each) for each in changes):
        raise Refused("error.stale")
    return ids


@get("/rollbacks")
async def preview(
    page: NamedDependency[Page], database: NamedDependency[Database], rollbacks: NamedDependency[Rollbacks]
) -> Response[str]:
    since = None
    with suppress(ValueError):
        since = datetime.fromisoformat(page.query("since")).replace(tzinfo=page.say.shop.time_zone)
    done: Sequence[Action] = []
    if since:
        done = await database.read(action_rows.written_by, page.query("tool"), since, [State.DONE], PREVIEWED)
    return page.render(
        "rollbacks",
        tools=list(rollbacks.tools),
        since=since,
        done=await to_tick(page, done, rollbacks),
        most=most_at_once(page),
        earlier=await database.read(rollback_rows.latest, EARLIER),
    )


@form_handler("/rollbacks/start")
async def start(page: NamedDependency[Page], rollbacks: NamedDependency[Rollbacks]) -> Done:
    rollback = await rollbacks.start(await ticked_changes(page), page.person.name)
    return Done(f"/console/rollbacks/{rollback.id}")


@get("/rollbacks/{rollback_id:str}")
async def report(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
    rollback_id: FromPath[str],
) -> Response[str]:
    rollback = await found(database, Rollback, rollback_id)
    ids = [each for step in rollback.steps for each in (step.action_id, step.undo_id)]
    actions = {each.id: each for each in await database.read(action_rows.with_ids, ids)}
    histories = await database.read(histories_of, actions.values())
    steps = [
        {
            "outcome": step.outcome,
            "change": describe(page, histories[step.action_id].change, write_tools),
            "makes_it_again": not histories[step.action_id].is_a_redo(actions[step.action_id]),
            "why": page.word.why_not_undone(actions[step.undo_id]) if step.outcome == "failed" else "",
        }
        for step in rollback.steps
    ]
    undos = (actions[step.undo_id] for step in rollback.steps if step.outcome == "undone")
    to_take_back = [each.id for each in undos if histories[each.id].may_undo(each)]
    return page.render("rollback", rollback=rollback, steps=steps, to_take_back=to_take_back)


ROUTES = [preview, start, report]
