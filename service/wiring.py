"""The composition root: settings in, a working Waybill out."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Literal

import httpx

from fallbacks.background import Background
from fallbacks.breaker import Breaker
from fallbacks.cache import LastKnownGood
from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.dependency import Dependency
from fallbacks.shared_state import SharedState
from prompts.catalog import SAMPLE, Catalog
from prompts.files import ConfigError
from service.actions.actions import Actions
from service.actions.checks import Checks
from service.actions.executor import Executor
from service.actions.proposals import Proposals
from service.actions.rulebook import Rulebook
from service.agent.changes import Changes
from service.agent.claims.check import ReplyCheck
from service.agent.contact_buttons import ContactButtons
from service.agent.follow_ups import FollowUps
from service.agent.ladder import Ladder
from service.agent.memory import Memory
from service.agent.models import GuardedModel
from service.agent.review import Review
from service.agent.runner import TurnRunner
from service.agent.turn_builder import TurnBuilder
from service.agent.understanding.classifier import Classifier
from service.connections.carriers import connect_carriers
from service.connections.shops import connect_shop
from service.customers.access import Access
from service.customers.limits import Limits
from service.customers.retention import expire_conversations
from service.demo.demo import Demo
from service.models.budget import Spending
from service.models.vendors import connect
from service.operators.accounts import Accounts
from service.operators.notifiers import Notifiers
from service.operators.outbox import Outbox
from service.operators.queue import Queue
from service.operators.rollbacks import Rollbacks
from service.operators.takeover import Takeover
from service.ops.alerts import alerts
from service.ops.recorder import Recorder
from service.ops.switches import POLL_SECONDS, Switchboard
from service.ops.timers import every
from service.ops.watch import Watch
from service.settings import Settings
from service.store import notifications
from service.store.cache import SqlCache
from service.store.events import Events
from service.store.setup import open_database, prepare
from tools.articles import Articles
from tools.lookups import Provider, Sources
from tools.registry import TOOLS
from tools.shops.builtin.shop import BuiltinShop
from tools.tool import Tool
from tools.writes import WriteTool

PROVIDER_CONCURRENCY = 100


@dataclass(frozen=True)
class Waybill:
    settings: Settings
    catalog: Catalog
    clock: Clock
    database: Database
    sources: Sources
    # For customers:
    access: Access
    limits: Limits
    runner: TurnRunner
    events: Events
    # For the shop's people, and for a fork's own code:
    actions: Actions
    rulebook: Rulebook
    rollbacks: Rollbacks
    queue: Queue
    takeover: Takeover
    accounts: Accounts
    switches: Switchboard
    outbox: Outbox
    dependencies: list[Dependency]
    timers: list[Callable[[], Awaitable[None]]]  # each runs every second
    background: Background
    demo: Demo | None


@asynccontextmanager
async def open_waybill(
    settings: Settings,
    clock: Clock,
    *,
    demo: Demo | None = None,
    tools: Sequence[Tool | WriteTool] = TOOLS,
    run_timers: bool = True,
) -> AsyncIterator[Waybill]:
    catalog = Catalog(
        [SAMPLE, settings.config_dir] if demo else [settings.config_dir], [tool.words for tool in tools]
    )
    async with AsyncExitStack() as closing:
        # Storage, and what workers share.
        database = closing.enter_context(open_database(settings, demo=bool(demo), serving=True))
        await prepare(database, demo=bool(demo))
        background, events = Background(), Events()
        state = SharedState(settings.redis_url, clock, background)
        closing.push_async_callback(state.close)
        switches, limits = Switchboard(database, clock), Limits(state, settings.rate_limit)
        await switches.refresh()

        # The outside world, each part behind its guard.
        dependencies: list[Dependency] = []

        def guard(name: str, kind: Literal["model", "provider"], model_name: str | None = None) -> Dependency:
            timeout = settings.model_timeout if model_name else settings.tool_timeout
            concurrency = settings.model_concurrency if model_name else PROVIDER_CONCURRENCY
            breaker = Breaker(f"{name}:{model_name}" if model_name else name, state, clock)
            dependencies.append(
                Dependency(name, kind, timeout, concurrency, breaker, switches, background, clock, model_name)
            )
            return dependencies[-1]

        spending, models = Spending(settings.token_budget, settings.daily_token_budget, database, clock), []
        for role in ("primary", "backup"):
            if model := connect(settings, role):
                closing.push_async_callback(model.close)
                model = demo.breakable(role, model) if demo else model
                models.append(GuardedModel(role, model, guard(role, "model", model.name), spending))

        builtin = BuiltinShop(database, [tool.name for tool in tools if isinstance(tool, WriteTool)], clock)
        if demo:
            shop, carriers = await demo.open_shop(builtin, database, catalog, clock), demo.carriers()
        else:
            remote = await closing.enter_async_context(connect_shop(settings, clock))
            shop = remote or builtin
            carriers = await closing.enter_async_context(connect_carriers(settings, database, clock))
        cache = SqlCache(database, clock)
        sources = Sources(
            shop,
            guard("shop", "provider"),
            [Provider(carrier, guard(carrier.name, "provider")) for carrier in carriers],
            LastKnownGood(cache, clock),
            settings.tracking_fresh_seconds,
        )
        channels = Notifiers(settings, await closing.enter_async_context(httpx.AsyncClient()), clock)

        exporter = None
        if settings.otlp_endpoint:
            from service.ops.otlp import Exporter  # OpenTelemetry is large, and few shops use it

            exporter = Exporter(settings)
            closing.push_async_callback(exporter.close)
        recorder = Recorder(
            settings, dependencies, state, exporter.export if exporter else None, database, clock
        )
        closing.push_async_callback(recorder.close)

        # The action path.
        def refused(problem: str) -> None:
            background.start(
                database.write(partial(notifications.add, now=clock.now(), kind="bad_rules", detail=problem))
            )

        rulebook = Rulebook(
            [folder / "rules.yaml" for folder in catalog.folders[1:]], catalog.reply_keys, refused
        )
        writes = {
            tool.name: tool for tool in tools if isinstance(tool, WriteTool) and tool.name in shop.tools
        }
        if missing := {key for tool in writes.values() for key in tool.words_needed} - catalog.reply_keys:
            raise ConfigError(f"A write tool lacks these words: {', '.join(sorted(missing))}")
        checks = Checks(writes, sources, rulebook, database, catalog.shop, clock)
        proposals = Proposals(checks, database, clock)
        actions = Actions(
            proposals,
            Executor(checks, proposals, database, switches, clock),
            database,
            background,
            recorder,
            clock,
        )

        # A turn.
        reads = {tool.name: tool for tool in tools if isinstance(tool, Tool)}
        classifier, articles = Classifier.load(catalog.folders), Articles(catalog.folders[1:])
        turns = TurnBuilder(classifier, catalog, reads, sources, articles, switches, database, events, clock)
        ladder = Ladder(
            models,
            catalog,
            Memory(catalog, settings.context_window),
            Review(ReplyCheck.load(catalog.folders), catalog, settings.link_hosts),
            Changes(actions, can_email=bool(settings.smtp_url)),
            ContactButtons(database, limits, can_email=bool(settings.smtp_url)),
            switches,
            settings,
        )
        runner = TurnRunner(
            settings.deadline,
            settings.capacity,
            turns,
            ladder,
            database,
            switches,
            events,
            background,
            recorder,
            clock,
        )

        # What goes on by itself.
        follow_ups = FollowUps(turns, ladder, database, events, recorder, clock)
        rollbacks = Rollbacks(actions, catalog, switches, database, events, clock)
        outbox = Outbox(channels, catalog, settings, database, clock)
        timers: list[Callable[[], Awaitable[None]]] = [
            runner.take_up_orphans,
            spending.share,
            actions.sweep,
            rollbacks.resume,
            follow_ups.announce_outcomes,
            follow_ups.keep_ticket_promises,
            recorder.save,
            Watch(alerts(settings), database, clock).look,
            outbox.deliver,
        ]
        if settings.retention_days:
            timers.append(partial(expire_conversations, settings.retention_days, database, clock))
        upkeep = Background()  # goes on while a stopping worker finishes its work
        closing.push_async_callback(upkeep.close, grace=0)
        closing.push_async_callback(background.close, grace=0)
        every(POLL_SECONDS, switches.refresh, upkeep)
        if state.redis:
            every(POLL_SECONDS, partial(events.relay, state.redis), upkeep)
        if run_timers:
            every(1, runner.renew_leases, upkeep)
            every(60, cache.drop_old, upkeep)
            for job in timers:
                every(1, job, background)

        secret = settings.identity_secret and settings.identity_secret.get_secret_value()
        yield Waybill(
            settings=settings,
            catalog=catalog,
            clock=clock,
            database=database,
            sources=sources,
            access=Access(database, sources, demo.secret if demo else secret or None, clock),
            limits=limits,
            runner=runner,
            events=events,
            actions=actions,
            rulebook=rulebook,
            rollbacks=rollbacks,
            queue=Queue(actions, catalog, events, database, clock),
            takeover=Takeover(catalog, database, events, clock),
            accounts=Accounts(database, clock),
            switches=switches,
            outbox=outbox,
            dependencies=dependencies,
            timers=timers,
            background=background,
            demo=demo,
        )
