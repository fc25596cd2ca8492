from dataclasses import replace
from datetime import datetime

from sqlmodel import Session, col, select

from fallbacks.trace import Trace
from service.store.tables import TurnRecord

BACKGROUND = "background"  # the level of work that is no turn, such as an approval or a sweep
LOOKED_AT = 2000  # turns


def record(trace: Trace, conversation_id: str, level: str, now: datetime) -> TurnRecord:
    return TurnRecord(
        trace_id=trace.id,
        conversation_id=conversation_id,
        at=now,
        level=level,
        duration_ms=trace.elapsed_ms(),
        spans=[replace(span) for span in trace.spans],  # copies: a probe may still be filling its own in
    )


def find(session: Session, trace_id: str) -> list[TurnRecord]:
    """The turn, and then whatever was later done for the changes that it proposed."""
    query = select(TurnRecord).filter_by(trace_id=trace_id).order_by(col(TurnRecord.at), col(TurnRecord.id))
    return list(session.exec(query))


def latest_failed(session: Session, since: datetime, limit: int) -> list[TurnRecord]:
    """Among the latest turns, so that it is quick however many went well."""
    latest = select(TurnRecord.id).where(TurnRecord.at >= since).order_by(col(TurnRecord.at).desc())
    query = select(TurnRecord).where(
        col(TurnRecord.id).in_(latest.limit(LOOKED_AT)), col(TurnRecord.outcome).not_in(("", "served"))
    )
    return list(session.exec(query.order_by(col(TurnRecord.id).desc()).limit(limit)))


def latest_turns(session: Session, since: datetime, until: datetime, limit: int) -> list[TurnRecord]:
    query = select(TurnRecord).where(col(TurnRecord.at).between(since, until), TurnRecord.outcome != "")
    query = query.order_by(col(TurnRecord.at).desc(), col(TurnRecord.id).desc())
    return list(session.exec(query.limit(limit)))
