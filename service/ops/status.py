"""What `waybill status` says: what is firing, what is failing, and what has been switched."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from sqlmodel import Session

from service.ops.alerts import QUARTER, Alert, measure
from service.ops.objective import monthly
from service.ops.times import shown
from service.store import rollback_rows, rows, tallies, tickets
from service.store.tables import Incident, Switch


def status_lines(session: Session, alerts: Sequence[Alert], now: datetime, quiet_too: bool) -> list[str]:
    return [
        *_alerts(session, alerts, now, quiet_too),
        *_failures(session, now),
        *_under_way(session, now),
        _month(session, now),
    ]


def _alerts(session: Session, alerts: Sequence[Alert], now: datetime, quiet_too: bool) -> Iterator[str]:
    measured = [each for alert in alerts for each in measure(session, alert, now)]
    firing = {each.subject for each in measured if each.firing}
    for each in measured:
        if each.firing:
            yield f"FIRING    {each}  sop/runbooks/{each.alert.name}.md"
        elif quiet_too:
            yield f"quiet     {each}"
    if not firing:
        yield "No alert is firing."
    for incident in rows.every(session, Incident):
        if incident.subject not in firing:
            yield f"calming   {incident.subject}, last seen {shown(incident.seen_at)}"


def _failures(session: Session, now: datetime) -> Iterator[str]:
    for what in ("dependency", "tool"):
        calls = tallies.within(session, f"{what}_calls", QUARTER, now)
        for name, failures in tallies.within(session, f"{what}_failures", QUARTER, now).items():
            yield f"failing   {name}: {failures:.0f} of {calls[name]:.0f} recent calls"
    for name, failures in tallies.within(session, "checker_failures", QUARTER, now).items():
        yield f"failing   checker ({name}): {failures:.0f} recent verdicts were not valid"


def _under_way(session: Session, now: datetime) -> Iterator[str]:
    for switch in rows.every(session, Switch):
        if not switch.expires_at or switch.expires_at > now:
            yield f"switched  {' '.join(filter(None, (switch.kind, switch.target, switch.value)))}"
    for rollback in rollback_rows.unfinished(session):
        left = sum(step.outcome == "to_do" for step in rollback.steps)
        yield f"rollback  {rollback.id}: {left} of {len(rollback.steps)} changes to go"
    if counts := tickets.count_open(session):
        yield f"queue     {', '.join(f'{count} {kind}' for kind, count in counts.items())}"


def _month(session: Session, now: datetime) -> str:
    month = monthly(session, now)
    return (
        f"30 days   {month.turns} turns, {month.available:.2%} available (objective {month.target:.1%}), "
        f"{month.budget_left:.0%} of the error budget left, {month.fully_served:.1%} fully served"
    )
