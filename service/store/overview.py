"""The counts behind the console's overview."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session, col, func, select

from service.store.tables import AuditEntry, Conversation, Rating, Ticket, TurnRecord


@dataclass(frozen=True)
class Overview:
    days: dict[str, Counter[str]]  # each day's replies, by level
    active: int  # conversations
    taken: int  # conversations that a person took over
    rules: Counter[str]  # how often each paused a change
    thumbs: dict[bool, int]
    faults: Sequence[tuple[str | None, int]]  # what closed tickets were blamed on


def last_days(session: Session, now: datetime, count: int, levels: Sequence[str]) -> Overview:
    since = (now - timedelta(days=count - 1)).replace(hour=0, minute=0, second=0, microsecond=0)
    active = select(func.count()).where(Conversation.active_at >= since, Conversation.last_seq > 0)
    taken = select(func.count(col(AuditEntry.conversation_id).distinct()))
    thumbs = select(Rating.helpful, func.count()).where(Rating.at >= since)
    blamed = select(Ticket.fault, func.count()).where(col(Ticket.closed_at) >= since, Ticket.fault != "none")
    return Overview(
        days=_replies(session, since, count, levels),
        active=session.exec(active).one(),
        taken=session.exec(taken.where(AuditEntry.at >= since, AuditEntry.step == "takeover")).one(),
        rules=_pausing_rules(session, since),
        thumbs=dict(session.exec(thumbs.group_by(col(Rating.helpful))).all()),
        faults=session.exec(blamed.group_by(col(Ticket.fault))).all(),
    )


def _replies(session: Session, since: datetime, count: int, levels: Sequence[str]) -> dict[str, Counter[str]]:
    days = {str((since + timedelta(days=n)).date()): Counter[str]() for n in range(count)}
    day = func.date(TurnRecord.at)
    query = select(day, TurnRecord.level, func.count()).group_by(day, TurnRecord.level)
    for date, level, replies in session.exec(
        query.where(TurnRecord.at >= since, col(TurnRecord.level).in_(levels))
    ):
        days.setdefault(str(date), Counter())[level] = replies
    return days


def _pausing_rules(session: Session, since: datetime) -> Counter[str]:
    entries = session.exec(
        select(AuditEntry.verdict).where(AuditEntry.at >= since, AuditEntry.step == "paused")
    )
    verdicts = (verdict for entry in entries for verdict in entry.split(", "))
    return Counter(verdict.removesuffix(" (soft)") for verdict in verdicts if verdict.endswith("(soft)"))
