"""How Waybill is just now. `waybill status` and the console's Health page both show this."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlmodel import Session

from service.ops.alerts import DAY, MINUTE, QUARTER, Alert, Measurement, measure
from service.ops.objective import Month, monthly
from service.ops.switch_forms import CHANNEL_OF
from service.store import rollback_rows, rows, tallies, tickets, traces
from service.store.tables import Condition, Incident, Rollback, Switch, TurnRecord

FAILED_TURNS = 5
KINDS = ("model", "checker", "provider", "tool")

PartState = Literal["off", "open", "failing", "unsteady", "healthy", "idle"]


@dataclass(frozen=True)
class Part:
    """A model, a checker, a provider or a tool, with its calls in the last quarter of an hour."""

    condition: Condition
    calls: int
    failures: int
    is_off: bool
    is_failing: bool

    @property
    def state(self) -> PartState:
        if self.is_off:
            return "off"
        if self.condition.is_open:
            return "open"
        if self.is_failing:
            return "failing"
        if self.failures:
            return "unsteady"
        return "healthy" if self.calls else "idle"

    @property
    def runbook(self) -> str:
        if channel := CHANNEL_OF.get(self.condition.name):
            return f"{channel}-down"
        return {"checker": "checker-failing", "tool": "tool-failures"}.get(
            self.condition.kind, "breaker-open"
        )


@dataclass(frozen=True)
class Status:
    firing: list[Measurement]  # the most severe first
    quiet: list[Measurement]
    calming: list[Incident]  # no longer firing, and not yet recovered
    parts: list[Part]
    misses_redis: bool  # any worker did, in the last minute
    failed_turns: list[TurnRecord]
    switches: list[Switch]
    rollbacks: Sequence[Rollback]  # that are unfinished
    queue: dict[str, float]  # open tickets, by kind
    month: Month


def status_of(session: Session, alerts: Sequence[Alert], now: datetime) -> Status:
    measured = measure(session, alerts, now)
    firing = [each for each in measured if each.firing]
    firing.sort(key=lambda each: each.alert.severity != "page")
    subjects = {each.subject for each in firing}
    switches = [each for each in rows.every(session, Switch) if each.holds_at(now)]
    return Status(
        firing=firing,
        quiet=[each for each in measured if not each.firing],
        calming=[each for each in rows.every(session, Incident) if each.subject not in subjects],
        parts=_parts(session, switches, now),
        misses_redis=bool(tallies.within(session, ["redis_down_seconds"], MINUTE, now)),
        failed_turns=traces.latest_failed(session, now - DAY, FAILED_TURNS),
        switches=switches,
        rollbacks=rollback_rows.unfinished(session),
        queue=tickets.count_open(session),
        month=monthly(session, now),
    )


def is_failing_now(condition: Condition, now: datetime) -> bool:
    """Its latest call failed, and not long ago: an old failure says nothing of now."""
    return condition.is_failing and condition.failed_at is not None and now - condition.failed_at < QUARTER


def _parts(session: Session, switches: list[Switch], now: datetime) -> list[Part]:
    """A tool has no stored condition, and is listed only while it has recent failures."""
    names = [f"{what}_{name}" for what in ("dependency", "checker", "tool") for name in ("calls", "failures")]
    counted = tallies.within(session, names, QUARTER, now)
    tools = [Condition(kind="tool", name=name) for name in counted["tool_failures"]]
    off = {(each.kind, each.target) for each in switches if each.value == "off"}

    def part(each: Condition) -> Part:
        what = each.kind if each.kind in ("checker", "tool") else "dependency"
        calls, failures = (int(counted[f"{what}_{name}"].get(each.name, 0)) for name in ("calls", "failures"))
        switch = "model" if each.kind == "checker" else each.kind
        return Part(
            each, calls, failures, is_off=(switch, each.name) in off, is_failing=is_failing_now(each, now)
        )

    conditions = [*rows.every(session, Condition), *tools]
    conditions.sort(key=lambda each: (KINDS.index(each.kind), each.name != "primary", each.name))
    return [part(each) for each in conditions]
