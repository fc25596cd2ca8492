from datetime import timedelta
from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency
from sqlmodel import col, select

from service.ops.switch_forms import BadSwitch, flip
from service.store.tables import Notification
from service.web.console.forms import BadForm
from service.web.console.page import Page

RECENT_NOTIFICATIONS = 50


@get("/health")
async def health(page: NamedDependency[Page]) -> Response[str]:
    waybill = page.waybill
    latest = select(Notification).order_by(col(Notification.id).desc()).limit(RECENT_NOTIFICATIONS)
    return page.render(
        "health",
        dependencies=[(each, await each.breaker.health()) for each in waybill.dependencies],
        switches=waybill.switches,
        tools=[*waybill.runner.turns.tools, *waybill.actions.proposals.checks.tools],
        channels=list(waybill.outbox.channels.team),
        notifications=await page.read(lambda session: session.exec(latest).all()),
    )


@post("/health/switch", opt={"role": "admin"})
async def switch(page: NamedDependency[Page]) -> Response[Any]:
    form = await page.form()
    minutes, words = form.get("minutes", ""), [form[name] for name in ("target", "value") if form.get(name)]
    lasts = timedelta(minutes=int(minutes[:5])) if minutes.isdecimal() else None
    try:
        await flip(page.waybill.switches, form.get("kind", ""), words, actor=page.person.name, lasts=lasts)
    except BadSwitch as error:
        raise BadForm from error
    return page.go()


ROUTES = [health, switch]
