"""The audit log. Entries are only ever added."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlmodel import Session, col, select

from service.store.tables import AuditEntry

NEWEST_FIRST = select(AuditEntry).order_by(col(AuditEntry.id).desc())


def add(session: Session, now: datetime, actor: str, step: str, detail: str, **about: Any) -> AuditEntry:
    session.add(entry := AuditEntry(at=now, actor=actor, step=step, detail=detail, **about))
    return entry


def page(session: Session, before_id: int, limit: int) -> Sequence[AuditEntry]:
    """Newest first. A `before_id` of 0 gives the first page."""
    query = NEWEST_FIRST.where(col(AuditEntry.id) < before_id) if before_id else NEWEST_FIRST
    return session.exec(query.limit(limit)).all()


def latest(session: Session, /, limit: int | None, **columns: str) -> list[AuditEntry]:
    """The last entries with these values, oldest first."""
    return list(reversed(session.exec(NEWEST_FIRST.filter_by(**columns).limit(limit)).all()))
