"""Counters in SQL, shared by every worker. Reading one costs the same after ten turns or ten million."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from sqlalchemy import event
from sqlmodel import Session, col, delete, func, select

from service.store import rows
from service.store.tables import Tally

FINE, HOURLY, TOTAL = 10, 3600, 0  # seconds that one row covers
KEPT = {FINE: timedelta(hours=2), HOURLY: timedelta(days=62)}

Counts = defaultdict[tuple[int, int, str, str], float]  # by grain, start, name and label
ByName = defaultdict[str, dict[str, float]]  # and then by label


def note(counts: Counts, now: datetime, name: str, label: str = "", amount: float = 1) -> None:
    second = int(now.timestamp())
    for grain in (FINE, HOURLY, TOTAL):
        start = 0 if grain == TOTAL else second - second % grain
        counts[grain, start, name, label] += amount


def save(session: Session, counts: Counts) -> None:
    """In the keys' order, so that two workers cannot deadlock."""
    insert = rows.insert(session, Tally)
    key = ("grain", "start", "name", "label")
    add = insert.on_conflict_do_update(
        index_elements=key, set_={"value": Tally.value + insert.excluded.value}
    )
    if values := [dict(zip(key, each, strict=True), value=counts[each]) for each in sorted(counts)]:
        # With RETURNING they go as one statement. Pipeline mode would let a frozen worker keep these locks.
        session.connection().execute(add.returning(col(Tally.grain)), values)


def count(session: Session, now: datetime, name: str, amount: float = 1) -> None:
    """Count it if this transaction commits. The rows are locked last, since every worker wants them."""

    def last(_session: Session) -> None:
        session.flush()
        save(session, session.info["counts"])

    if "counts" not in session.info:
        session.info["counts"] = defaultdict(float)
        event.listen(session, "before_commit", last)
    note(session.info["counts"], now, name, amount=amount)


def within(session: Session, names: Collection[str], window: timedelta, until: datetime) -> ByName:
    """A window of over an hour moves in whole hours."""
    grain, end = FINE if window.total_seconds() <= HOURLY else HOURLY, int(until.timestamp())
    query = (
        select(Tally.name, Tally.label, func.sum(Tally.value))
        .where(Tally.grain == grain, col(Tally.name).in_(names))
        .where(Tally.start > end - int(window.total_seconds()), Tally.start <= end)
    )
    return _by_name(session.exec(query.group_by(Tally.name, Tally.label)))


def totals(session: Session) -> ByName:
    return _by_name(session.exec(select(Tally.name, Tally.label, Tally.value).filter_by(grain=TOTAL)))


def _by_name(counts: Iterable[tuple[str, str, float]]) -> ByName:
    found: ByName = defaultdict(dict)
    for name, label, value in counts:
        found[name][label] = value
    return found


def prune(session: Session, now: datetime) -> None:
    for grain, kept in KEPT.items():
        old = col(Tally.grain) == grain, col(Tally.start) < int((now - kept).timestamp())
        session.exec(delete(Tally).where(*old))
