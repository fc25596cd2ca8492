"""Builds a working Waybill from the settings. Each object is given what it needs, and no more."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Literal, Protocol

import httpx

from fallbacks.background import Background
from fallbacks.breaker import PROBES, Breaker
from fallbacks.cache import LastKnownGood
from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.dependency import Dependency, Read
from fallbacks.shared_state import SharedState
from prompts.catalog import Catalog
from service.actions.actions import Actions
from service.actions.checks import Checks
from service.actions.executor import Executor
from service.actions.outcomes import Outcomes
from service.actions.proposals import Proposals
from service.actions.rulebook import Rulebook
from service.actions.suggestions import Suggestions
from service.actions.sweep import Sweep
from service.agent.agent import Agent
from service.agent.between_turns import BetweenTurns
from service.agent.changes import Changes
from service.agent.check.checker import Checker
from service.agent.check.verdict import Judge
from service.agent.configuration import Configuration, load_configuration
from service.agent.consent import Consent
from service.agent.contact_forms import ContactForms
from service.agent.follow_ups import FollowUps
from service.agent.guests import Guests
from service.agent.ladder import Ladder
from service.agent.late_answers import LateAnswers
from service.agent.models import GuardedModel
from service.agent.reloading import Reloading
from service.agent.runner import TurnRunner
from service.agent.self_service.desk import SelfService
from service.agent.turn_builder import TurnBuilder
from service.channels import setup as channel_setup
from service.channels.reception import Reception
from service.connections.carriers import connect_carriers
from service.connections.shops import connect_shop
from service.customers.access import Access
from service.customers.card_numbers import CardMasker
from service.customers.limits import Limits
from service.customers.retention import Retention
from service.models.budget import TokenBudget
from service.models.messages import Model
from service.models.vendors import ROLES, WRITERS, ModelRole, checking_roles, connect
from service.operators.accounts import Accounts
from service.operators.after_sales import AfterSales
from service.operators.database_watch import DatabaseWatch
from service.operators.notifiers import Notifiers
from service.operators.outbox import Outbox
from service.operators.queue import Queue
from service.operators.rollbacks import Rollbacks
from service.operators.takeover import Takeover
from service.ops.alerts import alerts
from service.ops.recorder import Recorder
from service.ops.switches import POLL_SECONDS, Switchboard
from service.ops.timers import DueRows, Timer, WhenDue, every
from service.ops.watch import AlertWatch
from service.settings import Settings
from service.store import action_rows, conversations, leases, notifications, rollback_rows, tickets
from service.store.cache import SqlCache
from service.store.done_changes import with_done_changes
from service.store.events import Events
from service.store.expiry import Expiry
from service.store.setup import open_database, prepare
from tools.carriers.carrier import Carrier
from tools.carriers.chain import Provider
from tools.help.articles import Articles
from tools.registry import TOOLS
from tools.shops.builtin.shop import BuiltinShop
from tools.shops.shop import Shop
from tools.sources import Sources
from tools.tool import Tool
from tools.writes import WriteTool

PROVIDER_CONCURRENCY = 100


@dataclass(frozen=True)
class Waybill:
    """What the web app, the commands and a fork's own code are given. Each takes only the parts it needs."""

    settings: Settings
    catalog: Catalog
    articles: Articles
    read_tools: Mapping[str, Tool]
    write_tools: Mapping[str, WriteTool]  # those that the shop supports
    sources: Sources
    # For customers:
    access: Access
    limits: Limits
    runner: TurnRunner
    proposals: Proposals
    events: Events
    channels: channel_setup.Channels
    # For the shop's people:
    actions: Actions
    rulebook: Rulebook
    rollbacks: Rollbacks
    queue: Queue
    after_sales: AfterSales
    takeover: Takeover
    accounts: Accounts
    switches: Switchboard
    notifiers: Notifiers
    # For running it:
    dependencies: Sequence[Dependency]
    checkers: Sequence[Checker]
    recorder: Recorder
    timers: Sequence[Timer]  # each runs every second
    database_watch: DatabaseWatch
    background: Background
    shared_state: SharedState
    database: Database
    clock: Clock


class StandIns(Protocol):
    """What the demo puts in place of the outside world."""

    secret: str  # that signs its customers in

    async def open_shop(self, shop: BuiltinShop, database: Database, now: datetime) -> Shop: ...

    @property
    def carriers(self) -> Sequence[Carrier]: ...

    def breakable_model(self, role: ModelRole, model: Model) -> Model: ...


@asynccontextmanager
async def open_waybill(
    settings: Settings,
    clock: Clock,
    *,
    demo: StandIns | None = None,
    tools: Sequence[Tool | WriteTool] = TOOLS,
    run_timers: bool = True,
) -> AsyncIterator[Waybill]:
    configuration = load_configuration(settings, tools, sample=bool(demo))
    async with AsyncExitStack() as closing:
        base = await _open_base(settings, clock, closing, demo=bool(demo))
        models = _open_models(base, demo)
        sources = await _open_sources(base, configuration, demo)
        http = await closing.enter_async_context(httpx.AsyncClient(timeout=10))
        servers = _channel_servers(base, http)
        probed = [*_with_their_probes(models, sources), *servers]
        dependencies, trust = [dependency for dependency, _ in probed], _trust_in(base, models)
        recorder = _open_recorder(base, dependencies, trust)
        notifiers = Notifiers(settings, http, clock)
        path = _build_action_path(base, configuration, sources, recorder)
        secret = settings.identity_secret.get_secret_value() if settings.identity_secret else None
        access = Access(base.database, sources, base.limits, demo.secret if demo else secret, clock)
        judge = Judge(configuration.catalog, clock)
        checkers = [Checker(each, judge, trust[each.role], recorder) for each in models if each.role in trust]
        ladder = _build_ladder(base, configuration.catalog, models, checkers, path)
        runner, follow_ups = _build_agent(base, configuration, ladder, sources, path, access, recorder)
        catalog, database, events = configuration.catalog, base.database, base.events
        rollbacks = Rollbacks(
            path.tools, path.actions, path.checks, catalog, base.switches, events, database, clock
        )
        outbox = Outbox(notifiers, catalog, settings, database, clock)
        takeover = Takeover(catalog, database, events, clock)
        probes: list[Timer] = [
            *(partial(recorder.probe, *each) for each in probed),
            *(each.probe for each in checkers),
        ]
        timers = _timers(base, runner, follow_ups, path.sweep, rollbacks, takeover, probes, recorder, outbox)
        database_watch = DatabaseWatch(outbox, base.state, database, clock)
        reloading = Reloading(catalog, configuration.articles, database, clock)
        reception = Reception(runner, CardMasker(sources), catalog, database, clock)
        channels = channel_setup.build_channels(
            settings,
            {each.name: each for each, _ in servers},
            http,
            reception,
            sources,
            configuration.classifier,
            takeover,
            recorder,
            base.background,
            catalog,
            database,
            clock,
        )
        timers += [database_watch.look, reloading.look, *channels.timers]
        _start(base, [runner.renew_leases, channels.relay.renew_holds], timers if run_timers else [])

        yield Waybill(
            settings=settings,
            catalog=catalog,
            articles=configuration.articles,
            read_tools=configuration.read_tools,
            write_tools=path.tools,
            sources=sources,
            access=access,
            limits=base.limits,
            runner=runner,
            proposals=path.proposals,
            events=events,
            channels=channels,
            actions=path.actions,
            rulebook=path.rulebook,
            rollbacks=rollbacks,
            queue=Queue(path.actions, takeover, catalog, events, database, clock),
            after_sales=AfterSales(path.actions, database),
            takeover=takeover,
            accounts=Accounts(database, clock),
            switches=base.switches,
            notifiers=notifiers,
            dependencies=dependencies,
            checkers=checkers,
            recorder=recorder,
            timers=timers,
            database_watch=database_watch,
            background=base.background,
            shared_state=base.state,
            database=database,
            clock=clock,
        )


@dataclass(frozen=True)
class _Base:
    """What nearly everything is built on. It never leaves this file."""

    settings: Settings
    clock: Clock
    closing: AsyncExitStack
    database: Database
    background: Background
    state: SharedState
    events: Events
    switches: Switchboard
    limits: Limits
    budget: TokenBudget
    cache: SqlCache


async def _open_base(settings: Settings, clock: Clock, closing: AsyncExitStack, *, demo: bool) -> _Base:
    database = closing.enter_context(open_database(settings, demo=demo, serving=True))
    await prepare(database, demo=demo)
    background = Background()
    state = SharedState(settings.redis_url, clock, background)
    closing.push_async_callback(state.close)
    switches = Switchboard(database, clock)
    await switches.refresh()
    limits = Limits(state, settings.rate_limit)
    budget = TokenBudget(settings.token_budget, settings.daily_token_budget, database, clock)
    cache = SqlCache(database)
    return _Base(
        settings, clock, closing, database, background, state, Events(), switches, limits, budget, cache
    )


def _guard(base: _Base, name: str, model_name: str | None = None, probes: int = PROBES) -> Dependency:
    """The retries, breaker, cap and time-out in front of a model, the shop or a carrier."""
    kind: Literal["model", "provider"]
    if model_name:
        kind, timeout, concurrency = "model", base.settings.model_timeout, base.settings.model_concurrency
    else:
        kind, timeout, concurrency = "provider", base.settings.tool_timeout, PROVIDER_CONCURRENCY
    breaker = Breaker(f"{name}:{model_name}" if model_name else name, base.state, base.clock, probes)
    return Dependency(name, kind, timeout, concurrency, breaker, base.switches, base.clock, model_name)


def _open_models(base: _Base, demo: StandIns | None) -> list[GuardedModel]:
    models = []
    for role in ROLES:
        if model := connect(base.settings, role):
            base.closing.push_async_callback(model.close)
            model = demo.breakable_model(role, model) if demo else model
            models.append(GuardedModel(role, model, _guard(base, role, model.name), base.budget))
    return models


async def _open_sources(base: _Base, configuration: Configuration, demo: StandIns | None) -> Sources:
    settings, database, clock = base.settings, base.database, base.clock
    builtin = BuiltinShop(database, configuration.write_tools, clock)
    if demo:
        local_now = clock.now().astimezone(configuration.catalog.shop.time_zone)
        shop, carriers = await demo.open_shop(builtin, database, local_now), demo.carriers
    else:
        remote = await base.closing.enter_async_context(connect_shop(settings, clock))
        shop = remote or builtin
        carriers = await base.closing.enter_async_context(connect_carriers(settings, database, clock))
    return Sources(
        shop,
        _guard(base, "shop"),
        # One probe is enough for a carrier: it is about a real parcel, which some allow once in half an hour.
        [Provider(carrier, _guard(base, carrier.name, probes=1)) for carrier in carriers],
        LastKnownGood(base.cache, clock),
        settings.tracking_fresh_seconds,
        partial(with_done_changes, database),
        clock,
    )


def _with_their_probes(
    models: Sequence[GuardedModel], sources: Sources
) -> list[tuple[Dependency, Read | None]]:
    return [
        *((model.dependency, model.ping) for model in models),
        (sources.shop_dependency, sources.ping),
        *((provider.dependency, None) for provider in sources.providers),
    ]


def _channel_servers(base: _Base, http: httpx.AsyncClient) -> list[tuple[Dependency, Read]]:
    return [
        (replace(_guard(base, name, probes=1), timeout=channel_setup.SECONDS[name]), ping)
        for name, ping in channel_setup.pings(base.settings, http).items()
    ]


def _trust_in(base: _Base, models: Sequence[GuardedModel]) -> dict[str, Breaker]:
    """For each model that checks replies, a breaker that is open while it is shut out."""
    return {
        each.role: Breaker(f"trust:{each.role}:{each.model.name}", base.state, base.clock)
        for each in models
        if each.role in checking_roles(base.settings)
    }


def _open_recorder(base: _Base, dependencies: Sequence[Dependency], trust: Mapping[str, Breaker]) -> Recorder:
    export = None
    if base.settings.otlp_endpoint:
        from service.ops.otlp import Exporter  # OpenTelemetry is large, and few shops use it

        exporter = Exporter(base.settings)
        base.closing.push_async_callback(exporter.close)
        export = exporter.export
    recorder = Recorder(base.settings, dependencies, trust, base.state, export, base.database, base.clock)
    base.closing.push_async_callback(recorder.close)
    return recorder


@dataclass(frozen=True)
class _ActionPath:
    tools: Mapping[str, WriteTool]
    rulebook: Rulebook
    checks: Checks
    proposals: Proposals
    actions: Actions
    sweep: Sweep


def _build_action_path(
    base: _Base, configuration: Configuration, sources: Sources, recorder: Recorder
) -> _ActionPath:
    database, clock = base.database, base.clock

    async def report_bad_rules(problem: str) -> None:
        await database.write(notifications.add, clock.now(), "bad_rules", problem)

    tools = {name: tool for name, tool in configuration.write_tools.items() if name in sources.write_tools}
    rulebook = Rulebook(configuration.rules_files, configuration.catalog, report_bad_rules)
    checks = Checks(tools, sources, rulebook, configuration.catalog, database, clock)
    proposals = Proposals(tools, checks, database, clock)
    suggestions = Suggestions(proposals, checks, database, clock)
    outcomes = Outcomes(tools, checks, sources, rulebook, configuration.catalog, database, clock)
    executor = Executor(
        tools, checks, outcomes, sources.shop, sources.shop_timeout, base.switches, database, clock
    )
    actions = Actions(suggestions, checks, executor, outcomes, recorder, base.background, database, clock)
    sweep = Sweep(executor, outcomes, recorder, database, clock)
    return _ActionPath(tools, rulebook, checks, proposals, actions, sweep)


def _build_ladder(
    base: _Base,
    catalog: Catalog,
    models: Sequence[GuardedModel],
    checkers: Sequence[Checker],
    path: _ActionPath,
) -> Ladder:
    settings, changes = base.settings, Changes(path.tools, path.proposals, path.actions)
    return Ladder(
        [model for model in models if model.role in WRITERS],
        {role: each for role in WRITERS for each in checkers if each.model.role in (role, "checker")},
        catalog,
        settings.link_hosts,
        changes,
        SelfService(changes, ContactForms(base.database, base.limits, bool(settings.smtp_url))),
        base.switches,
        context_window=settings.context_window,
        turn_seconds=settings.deadline,
        tool_timeout=settings.tool_timeout,
        max_steps=settings.max_steps,
    )


def _build_agent(
    base: _Base,
    configuration: Configuration,
    ladder: Ladder,
    sources: Sources,
    path: _ActionPath,
    access: Access,
    recorder: Recorder,
) -> tuple[TurnRunner, FollowUps]:
    settings, database, clock, catalog = base.settings, base.database, base.clock, configuration.catalog
    switches, events, can_email = base.switches, base.events, bool(settings.smtp_url)
    builder = TurnBuilder(
        configuration.classifier,
        catalog,
        configuration.read_tools,
        sources,
        configuration.articles,
        switches,
        database,
        events,
        clock,
    )
    guests = Guests(access, catalog, database, clock)
    agent = Agent(builder, guests, Consent(path.actions, can_email), ladder)
    runner = TurnRunner(
        settings.deadline,
        settings.capacity,
        agent,
        builder,
        configuration.classifier,
        catalog,
        switches,
        events,
        recorder,
        base.background,
        database,
        clock,
    )
    between_turns = BetweenTurns(events, database, clock)
    late_answers = LateAnswers(agent, between_turns, settings.deadline, catalog, recorder, database, clock)
    return runner, FollowUps(late_answers, between_turns, catalog, database, clock)


def _timers(
    base: _Base,
    runner: TurnRunner,
    follow_ups: FollowUps,
    sweep: Sweep,
    rollbacks: Rollbacks,
    takeover: Takeover,
    probes: Sequence[Timer],
    recorder: Recorder,
    outbox: Outbox,
) -> list[Timer]:
    settings, database, clock = base.settings, base.database, base.clock
    timers: list[Timer] = [
        DueRows(database, clock, leases.orphans, runner.take_up_orphan, settings.capacity, in_order=True),
        *probes,
        base.budget.sync,
        DueRows(database, clock, action_rows.due, sweep.take_up, limit=20),
        DueRows(database, clock, rollback_rows.due, rollbacks.advance, limit=10, in_order=True),
        DueRows(database, clock, action_rows.news, follow_ups.announce, limit=50, in_order=True),
        DueRows(database, clock, conversations.due_to_go_on, follow_ups.late_answers.go_on, limit=10),
        DueRows(database, clock, tickets.due, follow_ups.keep_promise, limit=50, in_order=True),
        DueRows(database, clock, conversations.held_too_long, takeover.move_on, limit=20, in_order=True),
        recorder.save,
        AlertWatch(alerts(settings), database, clock).look,
        DueRows(database, clock, notifications.due, outbox.deliver, limit=10),
        Expiry(database, clock).drop_what_is_old,
    ]
    if settings.retention_days:
        retention = Retention(settings.retention_days, database, clock)
        timers.append(DueRows(database, clock, retention.due, retention.expire, limit=20, in_order=True))
    return timers


def _start(base: _Base, renewals: Sequence[Timer], timers: Sequence[Timer]) -> None:
    upkeep = Background()  # unlike the timers, this goes on while a stopping worker finishes its turns
    base.closing.push_async_callback(upkeep.close, grace=0)
    base.closing.push_async_callback(base.background.close, grace=0)
    every(POLL_SECONDS, base.switches.refresh, upkeep)
    if base.state.redis:
        every(POLL_SECONDS, partial(base.events.relay, base.state.redis), upkeep)
    if not timers:
        return
    for renew in renewals:
        every(1, renew, upkeep)
    for_rows = [each for each in timers if isinstance(each, DueRows)]
    every(1, WhenDue(for_rows, base.background, base.database, base.clock), base.background)
    for timer in timers:
        if timer not in for_rows:
            every(1, timer, base.background)
