"""Queries on rollbacks."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import Session, col, select, update
from sqlmodel.sql.expression import SelectOfScalar

from service.store.tables import Rollback


def latest(session: Session, limit: int) -> Sequence[Rollback]:
    return session.exec(select(Rollback).order_by(col(Rollback.at).desc()).limit(limit)).all()


def unfinished(session: Session) -> Sequence[Rollback]:
    return session.exec(select(Rollback).where(col(Rollback.due_at).is_not(None))).all()


def due(now: datetime) -> SelectOfScalar[str]:
    return select(Rollback.id).where(col(Rollback.due_at) <= now)


def take(session: Session, rollback_id: str, now: datetime, until: datetime) -> Rollback | None:
    """None if it is finished, or another worker has it."""
    still_due = update(Rollback).where(col(Rollback.id) == rollback_id, col(Rollback.due_at) <= now)
    taken = session.exec(still_due.values(due_at=until)).rowcount
    return session.get_one(Rollback, rollback_id) if taken else None


def save(session: Session, rollback: Rollback) -> None:
    session.merge(rollback)
