"""Turns finished traces into counts. They reach SQL once a second, so a turn waits for none of it."""

from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TypeVar

import structlog
from sqlmodel import Session

from fallbacks.breaker import EVERYONE, Breaker
from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.dependency import Dependency, Read
from fallbacks.errors import AgentError
from fallbacks.shared_state import SharedState
from fallbacks.trace import Span, Trace, start_trace
from service.ops.objective import is_fault
from service.settings import OpsSettings
from service.store import conditions, tallies, traces
from service.store.tables import Action, TurnRecord

T = TypeVar("T")
Seen = defaultdict[conditions.Key, dict[str, object]]  # the columns that have news

BUCKETS = (0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 40, 60)  # of a turn's seconds
UNSAVED = 1000  # traces held while the database is down


class Recorder:
    def __init__(
        self,
        settings: OpsSettings,
        dependencies: Sequence[Dependency],
        trust: Mapping[str, Breaker],  # in each checker, by its role
        state: SharedState,
        export: Callable[[TurnRecord], None] | None,
        database: Database,
        clock: Clock,
    ) -> None:
        self._settings = settings
        self._dependencies = dependencies
        self._breakers: dict[conditions.Key, Breaker] = {
            **{(each.kind, each.name): each.breaker for each in dependencies},
            **{("checker", role): breaker for role, breaker in trust.items()},
        }
        self._is_open: dict[conditions.Key, bool] = {}  # as last saved
        self._excused: dict[str, datetime] = {}  # until when an open breaker is not counted
        self._state = state
        self._export = export
        self._database = database
        self._clock = clock
        self._counts: tallies.Counts = defaultdict(float)
        self._seen: Seen = defaultdict(dict)
        self._unsaved = deque[TurnRecord](maxlen=UNSAVED)

    def turn(self, turn: TurnRecord, *, stored: bool, first: bool = False, topic: str = "") -> None:
        """`topic` is what the customer wrote about, if it is new in that conversation."""
        seconds, spans = turn.duration_ms / 1000, turn.spans
        self._count("turns", turn.outcome)
        self._count("replies", turn.level)
        if topic:
            self._count("topics", topic)
        self._count("turn_seconds", amount=seconds)
        bucket = next((str(bound) for bound in BUCKETS if seconds <= bound), "+Inf")
        self._count("turns_within", bucket)
        for name, happened in {
            "conversations": first,
            "failed_turns": turn.level == "canned",
            "degraded_turns": turn.outcome != "served",
            "retried_turns": any(span.event_type == "retry" for span in spans),
            "invalid_turns": any(map(_failed_validation, spans)),
            "slow_turns": seconds > self._settings.p95_seconds,
        }.items():
            if happened:
                self._count(name)
        structlog.get_logger().info(
            turn.level,
            trace_id=turn.trace_id,
            event_type="turn",
            model_name=next((span.model_name for span in reversed(spans) if span.model_name), None),
            duration_ms=turn.duration_ms,
            error_type=first_fault(turn),
        )
        self._finish(turn, stored=stored)

    def no_reply(self) -> None:
        self._count("turns", "unavailable")
        self._count("failed_turns")

    async def traced(self, action: Action, work: Callable[[], Awaitable[T]]) -> T:
        """Work on an action outside any turn. It joins the trace of the turn that proposed the action."""
        trace = start_trace(action.trace_id)
        try:
            return await work()
        finally:
            if trace.spans:
                self.background(trace, action.conversation_id)

    def background(self, trace: Trace, conversation_id: str) -> None:
        self._finish(
            traces.record(trace, conversation_id, traces.BACKGROUND, self._clock.now()), stored=False
        )

    def routine(self, trace: Trace) -> None:
        """Work that is done every few seconds. It is counted, and its trace is kept only if it failed."""
        record = traces.record(trace, "", traces.BACKGROUND, self._clock.now())
        self._finish(record, stored=not any(map(is_fault, record.spans)))

    async def probe(self, dependency: Dependency, own_request: Read | None) -> None:
        trace = start_trace()
        await dependency.probe(own_request)
        if trace.spans:
            self.background(trace, "")

    async def save(self) -> None:
        """Runs every second, so it also counts the seconds of trouble that only this worker may know of."""
        await self._look_at_breakers()
        now = self._clock.now()
        for each in self._dependencies:
            if each.is_switched_off:  # it gets no probes, and needs time for one once it is on again
                self._excused[each.name] = now + timedelta(seconds=each.timeout + 1)
            elif self._is_open[each.kind, each.name] and now >= self._excused.get(each.name, now):
                self._count("breaker_open_seconds", each.name)
        if self._state.misses_redis:
            self._count("redis_down_seconds")
        await self._save()

    async def catch_up(self) -> None:
        """So that whoever reads the database next sees all that this worker knows."""
        with suppress(AgentError):
            await self._look_at_breakers()
            await self._save()

    async def close(self) -> None:
        with suppress(AgentError):
            await self._save()

    async def _look_at_breakers(self) -> None:
        if not self._is_open:
            await self._database.write(conditions.keep_only, list(self._breakers))
        for key, breaker in self._breakers.items():
            is_open = await breaker.open_for() == EVERYONE
            if is_open != self._is_open.get(key):
                self._seen[key]["is_open"] = self._is_open[key] = is_open

    async def _save(self) -> None:
        counts, seen, records = self._counts, self._seen, list(self._unsaved)
        if not (counts or seen or records):
            return
        self._counts, self._seen = defaultdict(float), defaultdict(dict)
        self._unsaved.clear()
        try:
            await self._database.write(_store, counts, seen, records)
        except AgentError:  # an outage of the database is counted once it is over
            self._unsaved.extend(records)
            for key, amount in counts.items():
                self._counts[key] += amount
            for part, columns in seen.items():
                self._seen[part] = columns | self._seen[part]
            raise

    def _finish(self, record: TurnRecord, *, stored: bool) -> None:
        for span in record.spans:
            kind, name = span.event_type, span.name
            if kind in ("tool_call", "write"):
                self._count_call("tool", span)
            elif kind in ("model_call", "provider_call"):
                self._count_call("dependency", span)
                self._see(kind.removesuffix("_call"), span)
            elif kind == "checker_failed":
                self._count("checker_failures", name)
                self._see("checker", span)
            if span.input_tokens or span.output_tokens:
                self._count("input_tokens", name, span.input_tokens)
                self._count("output_tokens", name, span.output_tokens)
                self._count("cost", amount=cost_of(span, self._settings))
        if not stored:
            self._unsaved.append(record)
        if self._export:
            self._export(record)

    def _count_call(self, what: str, span: Span) -> None:
        self._count(f"{what}_calls", span.name)
        if is_fault(span):
            self._count(f"{what}_failures", span.name)

    def _see(self, kind: str, span: Span) -> None:
        seen = self._seen[kind, span.name]
        seen["is_failing"] = is_fault(span) and kind != "checker"  # a checker is shut out instead
        if is_fault(span):
            seen.update(cause=span.error_type, failed_at=self._clock.now())

    def _count(self, name: str, label: str = "", amount: float = 1) -> None:
        tallies.note(self._counts, self._clock.now(), name, label, amount)


def cost_of(call: Span, prices: OpsSettings) -> float:
    """A model call's span is named after the model's role."""
    input_price: float = getattr(prices, f"{call.name}_input_price")
    output_price: float = getattr(prices, f"{call.name}_output_price")
    return (call.input_tokens * input_price + call.output_tokens * output_price) / 1e6


def first_fault(turn: TurnRecord) -> str | None:
    """What went wrong first. A tool's own span says only that something inside it did."""
    faults = [span for span in turn.spans if is_fault(span)]
    if not faults and turn.level == "canned":  # by a switch
        faults = [span for span in turn.spans if span.event_type == "fallback"]
    faults.sort(key=lambda span: (span.event_type == "tool_call", span.start_ms + span.duration_ms))
    return faults[0].error_type if faults else None


def _failed_validation(span: Span) -> bool:
    """A model's output, a provider's data, or a change that broke a hard rule."""
    return span.event_type == "reask" or span.error_type in ("tool.bad_data", "business.hard")


def _store(session: Session, counts: tallies.Counts, seen: Seen, records: list[TurnRecord]) -> None:
    session.add_all(TurnRecord(**dict(record)) for record in records)  # copies, since this may be retried
    session.flush()
    conditions.update(session, seen)
    tallies.save(session, counts)
