"""Evaluates the alerts, for a shop that has no Prometheus. An incident is a row, so only one worker tells."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlmodel import Session, col, select

from fallbacks.clock import Clock, Interval
from fallbacks.database import Database
from service.ops.alerts import Alert, Measurement, measure
from service.ops.status import is_failing_now
from service.store import notifications, rows
from service.store.tables import Condition, Incident, Switch

EVERY = timedelta(seconds=5)
CALM = timedelta(minutes=2)  # before a recovery, so that a signal near its limit is one incident


class AlertWatch:
    def __init__(self, alerts: Sequence[Alert], database: Database, clock: Clock) -> None:
        self._alerts = alerts
        self._database = database
        self._clock = clock
        self._interval = Interval(EVERY, clock)

    async def look(self) -> None:
        if not self._interval.has_passed():
            return
        now = self._clock.now()

        def survey(session: Session) -> tuple[list[Measurement], bool]:
            firing = [each for each in measure(session, self._alerts, now) if each.firing]
            return firing, bool(session.exec(select(Incident)).first())

        firing, ongoing = await self._database.read(survey)
        if firing or ongoing:
            await self._database.write(_tell, firing, now)


def _tell(session: Session, firing: list[Measurement], now: datetime) -> None:
    locked = session.exec(select(Incident).order_by(Incident.subject).with_for_update())
    ongoing = {incident.subject: incident for incident in locked}
    for measured in firing:
        if incident := ongoing.pop(measured.subject, None):
            incident.seen_at = now
        elif _open(session, measured, now):
            alert = measured.alert
            detail = "\n".join([f"[{alert.severity}] {measured}", *_failing_now(session, now)])
            notifications.add(session, now, "alert", detail, about=measured.subject, path=runbook(alert.name))
    not_known_to_work = _not_known_to_work(session, now)
    for incident in ongoing.values():
        if incident.subject.partition(" ")[2] in not_known_to_work:
            incident.seen_at = now
        elif now - incident.seen_at >= CALM:
            session.delete(incident)
            subject = incident.subject
            notifications.add(session, now, "recovered", subject, about=subject, path=runbook(incident.alert))


def _failing_now(session: Session, now: datetime) -> list[str]:
    """An alert names a symptom. These are its likely causes."""
    failing = (each for each in rows.every(session, Condition) if is_failing_now(each, now))
    return [f"{each.name}: {each.cause}" for each in failing]


def _not_known_to_work(session: Session, now: datetime) -> set[str]:
    """Their alerts may be quiet only because nothing calls them, or because a restart lost a breaker."""
    off = {each.target for each in rows.every(session, Switch) if each.value == "off" and each.holds_at(now)}
    return off | {each.name for each in rows.every(session, Condition) if each.is_failing}


def _open(session: Session, measured: Measurement, now: datetime) -> bool:
    """False if another worker has just opened it: a row that is not there yet cannot be locked."""
    insert = rows.insert(session, Incident).values(
        subject=measured.subject, alert=measured.alert.name, since=now, seen_at=now
    )
    return session.scalar(insert.on_conflict_do_nothing().returning(col(Incident.subject))) is not None


def runbook(name: str) -> str:
    return f"/sop/runbooks/{name}"
