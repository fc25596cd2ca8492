"""The console's forms that have been sent, so that one that is sent twice is done once."""

from datetime import datetime

from sqlmodel import Session, col, delete, update

from service.store import rows
from service.store.tables import Submission


def claim(session: Session, key: str, now: datetime) -> Submission | None:
    """None if this is the first, and otherwise the first."""
    insert = rows.insert(session, Submission).values(key=key, at=now, flash="")
    if session.scalar(insert.on_conflict_do_nothing().returning(col(Submission.key))):
        return None
    return session.get(Submission, key) or Submission(key=key, at=now)


def finish(session: Session, key: str, location: str, flash: str) -> None:
    session.exec(update(Submission).filter_by(key=key).values(location=location, flash=flash))


def forget(session: Session, key: str) -> None:
    session.exec(delete(Submission).filter_by(key=key))
