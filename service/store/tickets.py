"""Tickets: everything that needs a person. Together, the open ones are the queue."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlmodel import JSON, Session, case, col, func, select, type_coerce, update
from sqlmodel.sql.expression import SelectOfScalar

from service.store import audit, conversations, notifications
from service.store.tables import Conversation, Ticket
from tools.records import Report

READABLE = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # nothing that is confused when read over the phone
LONGEST_REASON = 8000
STAYS_OPEN = timedelta(days=4)  # a conversation with a ticket outlasts a weekend
# When Waybill itself next looks at a ticket: has a person come, and is the outage over?
DUE_AFTER = {"handoff": timedelta(minutes=5), "outage_question": timedelta(seconds=5)}
PAGE = 100
RETURN = "return"  # it waits for a parcel, and not for a person, so it is listed apart and notifies nobody
ORDER_ID = type_coerce(Ticket.report, JSON)["order_id"].as_string()
MOST_PRESSING = ("unknown_outcome", "mismatch", "failed_rollback")  # money or an order may be wrong right now


def open_ticket(
    session: Session,
    conversation_id: str,
    kind: str,
    reason: str,
    *,
    urgent: bool,
    now: datetime,
    action_id: str | None = None,
    report: Report | None = None,
    notifies: bool = True,
) -> tuple[str, bool]:
    """Returns its reference, and whether it is new.

    There is one open ticket of a kind for an action, or for a conversation and the order of its `report`.
    """
    same = select(Ticket).filter_by(
        conversation_id=conversation_id, kind=kind, action_id=action_id, closed_at=None
    )
    if ticket := session.exec(same.where(report.order_id == ORDER_ID) if report else same).first():
        if report and ticket.report:
            ticket.report = ticket.report.joined(report)
        if reason not in ticket.reason:
            ticket.reason = f"{ticket.reason}\n{reason}"[:LONGEST_REASON]
        ticket.urgent |= urgent
        return ticket.reference, False
    reference = "T-" + "".join(secrets.choice(READABLE) for _ in range(8))
    session.add(
        Ticket(
            reference=reference,
            conversation_id=conversation_id,
            action_id=action_id,
            kind=kind,
            reason=reason,
            report=report,
            urgent=urgent,
            created_at=now,
            due_at=now + DUE_AFTER[kind] if kind in DUE_AFTER else None,
        )
    )
    # Skipped if a turn has the row: waiting for it here, with an action's row in hand, could deadlock.
    alive = select(Conversation.id).filter_by(id=conversation_id).where(Conversation.expires_at > now)
    these = col(Conversation.id).in_(alive.with_for_update(skip_locked=True, key_share=True))
    session.exec(update(Conversation).where(these).values(expires_at=now + STAYS_OPEN))
    # A customer's own words stay out of notifications, which go to other companies' servers.
    if notifies and kind != RETURN:
        notifications.add(session, now, kind, "", reference=reference, about=action_id)
    return reference, True


def open_for_customer(
    session: Session,
    conversation_id: str,
    kind: str,
    reason: str,
    *,
    urgent: bool,
    now: datetime,
    report: Report | None = None,
) -> tuple[str, bool]:
    """`open_ticket`, where no action's lock keeps two from being opened at once."""
    conversations.lock(session, conversation_id)
    return open_ticket(session, conversation_id, kind, reason, urgent=urgent, now=now, report=report)


def back_in_the_queue(session: Session, conversation_id: str, now: datetime) -> Ticket:
    """Its request for a person, unassigned. The caller holds the conversation's lock, and notifies."""
    reference, _ = open_ticket(session, conversation_id, "handoff", "", urgent=True, now=now, notifies=False)
    ticket = session.get_one(Ticket, reference)
    ticket.assignee = ticket.due_at = None
    return ticket


def close(session: Session, reference: str, actor: str, now: datetime) -> bool:
    """False if somebody else has closed it."""
    ticket = session.get_one(Ticket, reference, with_for_update=True)
    if ticket.closed_at:
        return False
    ticket.closed_at, ticket.closed_by, ticket.due_at = now, actor, None
    audit.add(
        session,
        now,
        actor,
        "closed",
        f"{ticket.kind} {reference}",
        action_id=ticket.action_id,
        conversation_id=ticket.conversation_id,
    )
    return True


def close_for(session: Session, action_id: str, kind: str, actor: str, now: datetime) -> None:
    for reference in session.exec(
        select(Ticket.reference).filter_by(action_id=action_id, kind=kind, closed_at=None)
    ):
        close(session, reference, actor, now)


def escalate(session: Session, action_id: str, now: datetime) -> None:
    for ticket in session.exec(
        select(Ticket).filter_by(action_id=action_id, closed_at=None, escalated=False)
    ):
        ticket.escalated = ticket.urgent = True
        notifications.add(session, now, "escalated", "", reference=ticket.reference, about=action_id)


def queue(
    session: Session, assignee: str | None = None, page: int = 0, *, returns: bool = False
) -> Sequence[Ticket]:
    """The open tickets, the most pressing first."""
    races_the_warehouse = col(Ticket.urgent) & (col(Ticket.kind) == "approval") & ~col(Ticket.escalated)
    rank = case(
        (col(Ticket.kind).in_(MOST_PRESSING), 0),
        (races_the_warehouse, 1),
        (col(Ticket.urgent), 2),
        (col(Ticket.kind).in_(("handoff", "problem")), 3),
        else_=4,
    )
    query = select(Ticket).filter_by(closed_at=None).order_by(rank, col(Ticket.created_at))
    query = query.where(Ticket.kind == RETURN if returns else Ticket.kind != RETURN)
    if assignee:
        query = query.filter_by(assignee=assignee)
    return session.exec(query.offset(page * PAGE).limit(PAGE)).all()


def open_with(session: Session, /, **columns: str) -> Sequence[Ticket]:
    """A page of the open tickets with these values, oldest first."""
    query = select(Ticket).filter_by(closed_at=None, **columns)
    return session.exec(query.order_by(col(Ticket.created_at)).limit(PAGE)).all()


def open_about(session: Session, order_id: str, *kinds: str) -> Sequence[Ticket]:
    query = select(Ticket).filter_by(closed_at=None).where(col(Ticket.kind).in_(kinds), order_id == ORDER_ID)
    return session.exec(query.order_by(col(Ticket.created_at))).all()


def count_open(session: Session) -> dict[str, float]:
    """By kind."""
    query = select(Ticket.kind, func.count()).filter_by(closed_at=None).group_by(Ticket.kind)
    return dict(session.exec(query).all())


def in_conversation(session: Session, conversation_id: str) -> Sequence[Ticket]:
    query = select(Ticket).filter_by(conversation_id=conversation_id)
    return session.exec(query.order_by(col(Ticket.created_at).desc())).all()


def due(now: datetime) -> SelectOfScalar[str]:
    return select(Ticket.reference).where(col(Ticket.due_at) <= now).order_by(col(Ticket.due_at))
