"""Queries on conversations and their messages. Each runs inside the caller's transaction."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlmodel import Session, bindparam, col, select
from sqlmodel.sql.expression import SelectOfScalar

from service.store import rows, threads
from service.store.tables import (
    UNANSWERED,
    Conversation,
    Mention,
    Message,
    Notification,
    Photo,
    Rating,
)
from tools.cards import ActionCard, Press

RECENT = 80  # messages that a turn loads
ORDERS_REMEMBERED = 10
LONGEST_WAIT_FOR_A_PERSON = timedelta(minutes=15)  # who has taken the conversation over
TIME_TO_SEE = timedelta(minutes=1)  # after which a customer is taken to have left

# Every turn runs these, and building a statement costs more than running it.
# FOR NO KEY UPDATE: the full lock could deadlock with a new row that refers to this one.
LOCK = select(Conversation).filter_by(id=bindparam("id")).with_for_update(key_share=True)
LATER = select(Message).filter_by(conversation_id=bindparam("id")).where(Message.seq > bindparam("after"))
LATEST = LATER.order_by(col(Message.seq).desc()).limit(RECENT)
NEXT = LATER.order_by(col(Message.seq)).limit(bindparam("limit"))


def get(session: Session, conversation_id: str) -> Conversation:
    return session.get_one(Conversation, conversation_id)


def lock(session: Session, conversation_id: str) -> Conversation:
    return session.exec(LOCK, params={"id": conversation_id}).one()


def append(session: Session, conversation: Conversation, message: Message) -> Message:
    """Store it with the next sequence number. The caller holds the conversation's lock."""
    message.seq = conversation.last_seq = conversation.last_seq + 1
    session.add(message)
    if conversation.channel:
        threads.call_for_work(session, conversation.id, message.at)
    return message


def tell(session: Session, conversation: Conversation, now: datetime, text: str, **more: Any) -> Message:
    """Write to a customer who did not just ask. It goes by email too, unless their widget gets it first."""
    fields: dict[str, Any] = {
        "role": "agent",
        "level": "self_service",
        "unasked": True,
        "trace_id": "",
    } | more
    message = Message(
        conversation_id=conversation.id, text=text, language=conversation.language, at=now, **fields
    )
    if conversation.news_address and message.unasked and message.role != "note":
        titles = [card.title for card in message.cards if isinstance(card, ActionCard)]
        session.add(
            Notification(
                at=now,
                due_at=now + TIME_TO_SEE,
                kind="update",
                detail="\n".join([*titles, text]),
                recipient=conversation.news_address,
                conversation_id=conversation.id,
                language=conversation.language,
            )
        )
    return append(session, conversation, message)


def mention(session: Session, conversation_id: str, order_ids: Collection[str]) -> None:
    if values := [{"order_id": each, "conversation_id": conversation_id} for each in sorted(order_ids)]:
        insert = rows.insert(session, Mention).on_conflict_do_nothing()
        session.connection().execute(insert.returning(col(Mention.order_id)), values)  # as one statement


def remember_orders(session: Session, conversation: Conversation, order_ids: list[str]) -> None:
    mention(session, conversation.id, set(order_ids) - set(conversation.order_ids))
    latest_first = list(dict.fromkeys([*order_ids, *conversation.order_ids]))
    conversation.order_ids = latest_first[:ORDERS_REMEMBERED]


def recent(session: Session, conversation: Conversation) -> list[Message]:
    """The latest messages that the summary does not cover, oldest first."""
    if not conversation.last_seq:
        return []
    params = {"id": conversation.id, "after": conversation.summary_through}
    return list(reversed(session.exec(LATEST, params=params).all()))


def after(session: Session, conversation_id: str, seq: int, limit: int) -> Sequence[Message]:
    return session.exec(NEXT, params={"id": conversation_id, "after": seq, "limit": limit}).all()


def latest_messages(session: Session, conversation_id: str, limit: int | None = None) -> list[Message]:
    """Oldest first."""
    query = select(Message).filter_by(conversation_id=conversation_id).order_by(col(Message.seq).desc())
    return list(reversed(session.exec(query.limit(limit)).all()))


def unanswered_press(session: Session, conversation_id: str, press: Press) -> Message | None:
    waiting = session.exec(select(Message).filter_by(conversation_id=conversation_id).where(UNANSWERED))
    return next((message for message in waiting if message.button == press), None)


def with_ids(session: Session, ids: Sequence[str]) -> Sequence[Conversation]:
    return session.exec(select(Conversation).where(col(Conversation.id).in_(ids))).all()


def held(session: Session, limit: int) -> Sequence[Conversation]:
    """Those that a person has taken over or paused."""
    query = select(Conversation).where(col(Conversation.operator).is_not(None) | col(Conversation.paused))
    return session.exec(query.order_by(col(Conversation.active_at).desc()).limit(limit)).all()


def due_to_go_on(now: datetime) -> SelectOfScalar[str]:
    return select(Conversation.id).where(col(Conversation.go_on_at) <= now)


def taken_over(session: Session, limit: int) -> Sequence[Conversation]:
    return session.exec(select(Conversation).where(col(Conversation.operator) > "").limit(limit)).all()


def held_too_long(now: datetime) -> SelectOfScalar[str]:
    return select(Conversation.id).where(col(Conversation.held_until) <= now)


def first_words(session: Session, ids: Sequence[str]) -> dict[str, str]:
    """By conversation, for a list in which each must be told from the next."""
    query = select(Message.conversation_id, Message.text).filter_by(seq=1, role="customer")
    return dict(session.exec(query.where(col(Message.conversation_id).in_(ids))).all())


def photo_ids(session: Session, conversation_id: str) -> Sequence[str]:
    return session.exec(select(Photo.id).filter_by(conversation_id=conversation_id)).all()


def rate(session: Session, rating: Rating) -> None:
    lock(session, rating.conversation_id)  # or a double click inserts it twice
    session.merge(rating)
