from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlmodel import Session, col, delete, select
from sqlmodel.sql.expression import SelectOfScalar

from service.store.tables import Notification


def add(session: Session, /, now: datetime, kind: str, detail: str, **columns: Any) -> None:
    """Stored in the same transaction as what it reports, so that neither exists without the other."""
    session.add(Notification(at=now, due_at=now, kind=kind, detail=detail, **columns))


def due(now: datetime) -> SelectOfScalar[Any]:
    """Alerts and customers' mail first, so that a backlog of tickets holds up neither."""
    can_wait = (col(Notification.kind) != "alert") & col(Notification.recipient).is_(None)
    query = select(Notification.id).where(col(Notification.due_at) <= now)
    return query.order_by(can_wait, col(Notification.due_at), col(Notification.id))


def latest(session: Session, limit: int = 50) -> Sequence[Notification]:
    return session.exec(select(Notification).order_by(col(Notification.id).desc()).limit(limit)).all()


def drop_unsent_emails(session: Session, conversation_id: str) -> None:
    session.exec(delete(Notification).filter_by(conversation_id=conversation_id, attempts=0))
