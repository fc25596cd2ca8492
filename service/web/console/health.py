"""The dependencies, the checkers, the switches and the latest notifications."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency

from fallbacks.database import Database
from fallbacks.dependency import Dependency
from service.agent.check.checker import Checker
from service.operators.database_watch import DatabaseWatch
from service.operators.notifiers import Notifiers
from service.ops.switch_forms import BadSwitch, SwitchForms
from service.ops.switches import Switchboard
from service.store import notifications
from service.web.console.forms import BadForm
from service.web.console.page import Page
from service.web.proxies import Proxies
from tools.tool import Tool
from tools.writes import WriteTool


@get("/health")
async def health(
    page: NamedDependency[Page],
    dependencies: NamedDependency[Sequence[Dependency]],
    switches: NamedDependency[Switchboard],
    read_tools: NamedDependency[Mapping[str, Tool]],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
    checkers: NamedDependency[Sequence[Checker]],
    notifiers: NamedDependency[Notifiers],
    proxies: NamedDependency[Proxies],
    database_watch: NamedDependency[DatabaseWatch],
    database: NamedDependency[Database],
) -> Response[str]:
    await proxies.notice(page.request)
    return page.render(
        "health",
        unlisted_proxy=await proxies.unlisted(),
        database_problem=database_watch.problem,
        dependencies=[(each, await each.breaker.health()) for each in dependencies],
        checkers=[(each.model, await each.is_trusted()) for each in checkers],
        switches=switches,
        tools=[*read_tools, *write_tools],
        channels=list(notifiers.team),
        notifications=await database.read(notifications.latest),
    )


@post("/health/switch", opt={"role": "admin"})
async def switch(
    page: NamedDependency[Page],
    dependencies: NamedDependency[Sequence[Dependency]],
    switches: NamedDependency[Switchboard],
    read_tools: NamedDependency[Mapping[str, Tool]],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
) -> Response[Any]:
    form = await page.form()
    words = [form[name] for name in ("target", "value") if form.get(name)]
    minutes = form.get("minutes", "")
    lasts = timedelta(minutes=int(minutes[:5])) if minutes.isdecimal() else None
    # So that a switch on what is no longer configured can still be reset.
    switched = [each.target for each in switches.active]
    providers = [each.name for each in dependencies if each.kind == "provider"]
    forms = SwitchForms(switches, [*providers, *switched], [*read_tools, *write_tools, *switched])
    try:
        await forms.flip(form.get("kind", ""), words, actor=page.person.name, lasts=lasts)
    except BadSwitch as error:
        raise BadForm from error
    return page.go()


ROUTES = [health, switch]
