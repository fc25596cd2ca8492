"""What `/metrics` says. It all comes from SQL, so every worker gives the whole shop's figures."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from sqlmodel import Session

from service.ops.alerts import Alert
from service.ops.objective import monthly
from service.ops.recorder import BUCKETS
from service.store import tallies, tickets

# Each counter's label, if it has one, and its meaning.
COUNTERS = {
    "turns": ("outcome", "Turns, by how they ended."),
    "replies": ("level", "Replies, by the level that gave them."),
    "failed_turns": ("", "Turns that ended canned, or with no reply."),
    "degraded_turns": ("", "Turns that were degraded at any layer."),
    "retried_turns": ("", "Turns with a retry."),
    "invalid_turns": (
        "",
        "Turns in which a model's output, a provider's data or a change failed validation.",
    ),
    "slow_turns": ("", "Turns that took longer than the objective."),
    "conversations": ("", "Conversations that had a first turn."),
    "takeovers": ("", "Conversations that a person took from the agent."),
    "tool_calls": ("tool", "Tool calls and writes."),
    "tool_failures": ("tool", "Tool calls and writes that failed. A true refusal is no failure."),
    "dependency_calls": ("dependency", "Requests to a model, the shop or a carrier."),
    "dependency_failures": ("dependency", "Requests to a model, the shop or a carrier that failed."),
    "checker_failures": ("model", "Checks and probes in which a checker gave no valid verdict."),
    "breaker_open_seconds": ("dependency", "Time with the breaker open, summed over workers."),
    "redis_down_seconds": ("", "Time spent doing without Redis, summed over workers."),
    "input_tokens": ("model", "Tokens sent."),
    "output_tokens": ("model", "Tokens received."),
    "cost": ("", "What the tokens cost, at the prices in the settings."),
    "changes": ("", "Changes made."),
    "undos": ("", "Changes undone."),
    "pauses": ("", "Changes paused for a person."),
    "resumes": ("", "Pauses that ended."),
    "pause_seconds": ("", "The length of the pauses that ended."),
}


def collect(
    session: Session, now: datetime, alerts: Sequence[Alert], known: Mapping[str, Sequence[str]]
) -> Iterator[Metric]:
    """`known` lists each label's values. They start at zero, or Prometheus would miss their first rise."""
    totals = tallies.totals(session)
    for name, (label, meaning) in COUNTERS.items():
        counter = CounterMetricFamily(f"waybill_{name}", meaning, labels=[label] if label else [])
        zeros = dict.fromkeys(known[label] if label else [""], 0.0)
        for value, total in (zeros | totals[name]).items():
            counter.add_metric([value] if label else [], total)
        yield counter

    buckets, so_far = [], 0.0
    for bound in (*map(str, BUCKETS), "+Inf"):
        so_far += totals["turns_within"].get(bound, 0)
        buckets.append((bound, so_far))
    yield HistogramMetricFamily(
        "waybill_turn_seconds", "From message to reply.", buckets, totals["turn_seconds"].get("", 0)
    )

    queue = dict.fromkeys(known["kind"], 0.0) | tickets.count_open(session)
    yield _gauges("open_tickets", "The queue.", "kind", queue)
    yield _gauges(
        "alert_limit", "Each alert's threshold.", "alert", {each.name: each.limit for each in alerts}
    )
    month = monthly(session, now)
    figures = {name: getattr(month, name) for name in ("available", "target", "budget_left", "fully_served")}
    yield _gauges("objective_ratio", "The availability objective, over thirty days.", "figure", figures)


def _gauges(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    gauge = GaugeMetricFamily(f"waybill_{name}", meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge
