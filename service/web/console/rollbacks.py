from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.exceptions import PermissionDeniedException
from litestar.params import FromPath
from sqlmodel import Session, col, select

from service.operators.rollbacks import CHUNK
from service.store.tables import Action, Rollback
from service.web.console.describe import Described, describe
from service.web.console.page import Page

PREVIEWED = 500  # the latest; roll those back, and preview again for the rest


@get("/rollbacks")
async def preview(page: NamedDependency[Page]) -> Response[str]:
    since = None
    with suppress(ValueError):
        since = datetime.fromisoformat(page.query("since")).replace(tzinfo=page.say.shop.time_zone)

    def load(session: Session) -> dict[str, Any]:
        done = select(Action).filter_by(tool=page.query("tool"), state="done", undoes=None, corrected=False)
        found: Iterable[Action] = (
            session.exec(
                done.where(Action.moved_at >= since).order_by(col(Action.write_order).desc()).limit(PREVIEWED)
            )
            if since
            else []
        )
        return {
            "done": [describe(page, action) for action in found],
            "earlier": session.exec(select(Rollback).order_by(col(Rollback.at).desc()).limit(20)).all(),
        }

    tools = page.waybill.actions.proposals.checks.tools
    return page.render("rollbacks", tools=list(tools), since=since, **await page.read(load))


@post("/rollbacks/start")
async def start(page: NamedDependency[Page]) -> Response[Any]:
    """Exactly the changes that the preview showed and that were left ticked."""
    chosen = (await page.request.form()).getall("undo", [])[:PREVIEWED]
    if len(chosen) > CHUNK and not page.person.may("admin"):
        raise PermissionDeniedException
    return page.go(f"/console/rollbacks/{(await page.waybill.rollbacks.start(chosen, page.person.name)).id}")


@get("/rollbacks/{rollback_id:str}")
async def report(page: NamedDependency[Page], rollback_id: FromPath[str]) -> Response[str]:
    rollback = await page.get(Rollback, rollback_id)

    def load(session: Session) -> list[tuple[dict[str, str], Described]]:
        return [(step, describe(page, session.get_one(Action, step["action_id"]))) for step in rollback.steps]

    return page.render("rollback", rollback=rollback, steps=await page.read(load))


ROUTES = [preview, start, report]
