"""The counts behind the console's overview."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, func, select

from service.store import tallies
from service.store.tables import AuditEntry, Conversation, Rating, Ticket, TurnRecord


@dataclass(frozen=True)
class Overview:
    days: dict[str, Counter[str]]  # each day's replies, by level
    active: int  # conversations
    taken: int  # conversations that a person took over
    with_a_person: int  # those, and those that put anything in the queue
    topics: dict[str, float]  # conversations, by what their customers wrote about
    waits: list[timedelta]  # from each request for a person to their first reply
    not_answered: int  # requests for a person that got no reply in the chat
    cost: float  # of a conversation, on average
    tokens: float  # likewise
    rules: Counter[str]  # how often each paused a change
    thumbs: dict[bool, int]
    faults: Sequence[tuple[str | None, int]]  # what closed tickets were blamed on


def last_days(session: Session, now: datetime, count: int, levels: Sequence[str]) -> Overview:
    since = (now - timedelta(days=count - 1)).replace(hour=0, minute=0, second=0, microsecond=0)
    active = select(func.count()).where(Conversation.active_at >= since, Conversation.last_seq > 0)
    taken = select(func.count(col(AuditEntry.conversation_id).distinct()))
    thumbs = select(Rating.helpful, func.count()).where(Rating.at >= since)
    blamed = select(Ticket.fault, func.count()).where(col(Ticket.closed_at) >= since, Ticket.fault != "none")
    waits = _waits(session, since)

    def counted(name: str) -> dict[str, float]:
        return tallies.within(session, [name], now - since + timedelta(seconds=1), now)[name]

    def for_each_conversation(*names: str) -> float:
        started = sum(counted("conversations").values())
        return sum(sum(counted(name).values()) for name in names) / (started or 1)

    return Overview(
        days=_replies(session, since, count, levels),
        active=session.exec(active).one(),
        taken=session.exec(taken.where(AuditEntry.at >= since, AuditEntry.step == "takeover")).one(),
        with_a_person=session.exec(active.where(_needed_a_person())).one(),
        topics=counted("topics"),
        waits=[each for each in waits if each is not None],
        not_answered=waits.count(None),
        cost=for_each_conversation("cost"),
        tokens=for_each_conversation("input_tokens", "output_tokens"),
        rules=_pausing_rules(session, since),
        thumbs=dict(session.exec(thumbs.group_by(col(Rating.helpful))).all()),
        faults=session.exec(blamed.group_by(col(Ticket.fault))).all(),
    )


def _needed_a_person() -> ColumnElement[bool]:
    """An item that Waybill closed itself needed nobody."""
    items = select(Ticket).where(
        Ticket.conversation_id == Conversation.id, func.coalesce(Ticket.closed_by, "") != "system"
    )
    takeovers = select(AuditEntry).where(
        AuditEntry.conversation_id == Conversation.id, AuditEntry.step == "takeover"
    )
    return items.exists() | takeovers.exists()


def _waits(session: Session, since: datetime) -> list[timedelta | None]:
    first_reply = select(func.min(AuditEntry.at)).where(
        AuditEntry.conversation_id == Ticket.conversation_id,
        AuditEntry.step == "wrote",
        AuditEntry.at >= Ticket.created_at,
    )
    asked = select(Ticket.created_at, first_reply.scalar_subquery()).filter_by(kind="handoff")
    found = session.exec(asked.where(Ticket.created_at >= since))
    return [answered - at if answered else None for at, answered in found]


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
