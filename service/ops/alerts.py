"""Every alert and its threshold. Waybill's own watch and the Prometheus rules both come from this list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Literal

from sqlmodel import Session

from service.settings import OpsSettings
from service.store import tallies, tickets

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
SHORT, QUARTER = 3 * MINUTE, 15 * MINUTE
FEW = 3  # fewer bad events than this are no trend, whatever share of a quiet night they make


@dataclass(frozen=True)
class Alert:
    name: str  # also its runbook's and its drill's
    severity: Literal["page", "warning"]
    # share, mean: `counter` divided by `per`. count: `counter` itself. growth: against the window before.
    # tickets: how many are open of the kind `counter`.
    kind: Literal["share", "mean", "count", "growth", "tickets"]
    counter: str
    limit: float
    window: timedelta = timedelta()
    per: str = ""
    least: float = 0  # of `counter`, in the window
    each: str = ""  # the label, if each of its values is judged apart

    def shown(self, value: float) -> str:
        if self.kind in ("share", "growth"):
            return f"{value:.1%}".replace(".0%", "%")
        return f"{value:.0f} s" if self.kind == "mean" else f"{value:.0f}"

    @property
    def period(self) -> str:
        """As Prometheus writes it."""
        minutes = self.window // MINUTE
        if not minutes:
            return ""
        return f"{minutes}m" if minutes % 60 else f"{minutes // 60}h"


def alerts(settings: OpsSettings) -> list[Alert]:
    failures = round(1 - settings.tool_success_floor, 6)
    return [
        Alert("errors", "page", "share", "failed_turns", 0.05, SHORT, "turns", FEW),
        Alert("retries", "warning", "share", "retried_turns", 0.3, SHORT, "turns", FEW),
        Alert("degradation", "page", "share", "degraded_turns", 0.1, SHORT, "turns", FEW),
        # The P95 is above the objective exactly when over 5% of turns are.
        Alert("slow-turns", "page", "share", "slow_turns", 0.05, SHORT, "turns", FEW),
        Alert("token-cost", "warning", "growth", "cost", 0.5, DAY, least=1),
        Alert(
            "tool-failures", "page", "share", "tool_failures", failures, QUARTER, "tool_calls", FEW, "tool"
        ),
        Alert("validation-failures", "warning", "share", "invalid_turns", 0.05, QUARTER, "turns", FEW),
        Alert("checker-failing", "warning", "count", "checker_failures", FEW - 1, SHORT),
        Alert("pauses", "warning", "count", "pauses", 10, HOUR),
        Alert("takeovers", "warning", "share", "takeovers", 0.1, HOUR, "conversations", FEW),
        Alert("rollbacks", "warning", "share", "undos", settings.rollback_rate_limit, DAY, "changes", FEW),
        Alert(
            "slow-approvals", "warning", "mean", "pause_seconds", settings.mean_pause_seconds, DAY, "resumes"
        ),
        Alert("breaker-open", "page", "count", "breaker_open_seconds", 0, MINUTE, each="dependency"),
        Alert("redis-down", "warning", "count", "redis_down_seconds", 30, MINUTE),
        Alert("unknown-outcome", "page", "tickets", "unknown_outcome", 0),
        Alert("failed-rollback", "page", "tickets", "failed_rollback", 0),
    ]


@dataclass(frozen=True)
class Measurement:
    alert: Alert
    label: str
    value: float
    firing: bool

    @property
    def subject(self) -> str:
        return f"{self.alert.name} {self.label}".strip()

    def __str__(self) -> str:
        alert, sign = self.alert, ">" if self.value > self.alert.limit else "≤"
        period = f" ({alert.period})" if alert.period else ""
        return f"{self.subject}: {alert.shown(self.value)} {sign} {alert.shown(alert.limit)}{period}"


def measure(session: Session, alerts: Sequence[Alert], now: datetime) -> list[Measurement]:
    """With one query for each window, since every worker does this every few seconds."""

    @cache
    def counts(window: timedelta, ago: timedelta) -> tallies.ByName:
        names = {name for each in alerts if each.window == window for name in (each.counter, each.per)}
        return tallies.within(session, names, window, now - ago)

    open_tickets = tickets.count_open(session)
    return [each for alert in alerts for each in _measure(alert, counts, open_tickets)]


def _measure(
    alert: Alert, counts: Callable[[timedelta, timedelta], tallies.ByName], open_tickets: dict[str, float]
) -> list[Measurement]:
    """One for each value of the label `alert.each`, or else just one."""

    def counted(name: str, ago: timedelta = timedelta()) -> dict[str, float]:
        found = counts(alert.window, ago)[name]
        return found if alert.each else {"": sum(found.values())}

    if alert.kind == "tickets":
        amounts = {"": open_tickets.get(alert.counter, 0.0)}
    else:
        amounts = counted(alert.counter) or {"": 0}

    values = amounts
    if alert.kind == "growth":
        earlier = counted(alert.counter, ago=alert.window)
        values = {
            label: amounts[label] / earlier[label] - 1 if earlier.get(label) else 0 for label in amounts
        }
    elif alert.per:
        wholes = counted(alert.per)
        values = {label: amounts[label] / max(wholes.get(label, 0), 1) for label in amounts}

    return [
        Measurement(alert, label, value, firing=value > alert.limit and amounts[label] >= alert.least)
        for label, value in sorted(values.items())
    ]
