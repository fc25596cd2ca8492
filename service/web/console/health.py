"""The first five minutes on call: what is firing, what is failing, the failed turns, and the switches."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from functools import partial

from litestar import Response, get
from litestar.di import NamedDependency

from fallbacks.dependency import Dependency
from service.operators.database_watch import DatabaseWatch
from service.operators.notices import alert_name, name_of
from service.operators.notifiers import Notifiers
from service.ops.alerts import alerts
from service.ops.recorder import Recorder, first_fault
from service.ops.status import status_of
from service.ops.switch_forms import BadSwitch, SwitchForms
from service.ops.switches import Switchboard
from service.settings import Settings
from service.store import notifications
from service.store.tables import Switch
from service.web.console.once import form_handler
from service.web.console.page import Done, Page, Refused, stamp_of
from service.web.proxies import Proxies
from tools.tool import Tool
from tools.writes import WriteTool

NOTIFICATIONS = 20  # the latest


@get("/health")
async def health(
    page: NamedDependency[Page],
    settings: NamedDependency[Settings],
    recorder: NamedDependency[Recorder],
    dependencies: NamedDependency[Sequence[Dependency]],
    read_tools: NamedDependency[Mapping[str, Tool]],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
    notifiers: NamedDependency[Notifiers],
    proxies: NamedDependency[Proxies],
    database_watch: NamedDependency[DatabaseWatch],
) -> Response[str]:
    await proxies.notice(page.request)
    if not database_watch.problem:
        await recorder.catch_up()
    status = await page.database.read(status_of, alerts(settings), page.clock.now())
    sent = await page.database.read(notifications.latest, NOTIFICATIONS)
    return page.render(
        "health",
        seen=_stamp(status.switches),
        now=status,
        failed_turns=[(each, first_fault(each)) for each in status.failed_turns],
        alert_name=partial(alert_name, words=page.word),
        unlisted_proxy=await proxies.unlisted(),
        database_problem=database_watch.problem,
        models={each.name: each.model_name for each in dependencies if each.model_name},
        lines_only=settings.own_words == "never",
        tools=[*read_tools, *write_tools],
        channels=list(notifiers.team),
        notifications=[(each, name_of(each, page.word)) for each in sent],
    )


@form_handler("/health/switch", role="admin")
async def switch(
    page: NamedDependency[Page],
    dependencies: NamedDependency[Sequence[Dependency]],
    switches: NamedDependency[Switchboard],
    read_tools: NamedDependency[Mapping[str, Tool]],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
) -> Done:
    await switches.refresh()
    page.require_as_seen(_stamp(switches.active))
    form = page.form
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
        raise Refused("error.bad_form") from error
    return Done("/console/health")


def _stamp(switches: Sequence[Switch]) -> str:
    lasting = sorted((each.kind, each.target, each.value) for each in switches if each.kind != "interrupt")
    return stamp_of(lasting)


ROUTES = [health, switch]
