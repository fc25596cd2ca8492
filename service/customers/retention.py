"""Erases the conversations that have been quiet for `WAYBILL_RETENTION_DAYS`."""

from datetime import timedelta

from sqlmodel import Session, col, select

from fallbacks.clock import Clock
from fallbacks.database import Database
from service.customers.erasure import erase
from service.store.tables import LIVE, Action, Conversation, Message, Ticket

AT_ONCE = 20


async def expire_conversations(days: int, database: Database, clock: Clock) -> None:
    now = clock.now()
    since = now - timedelta(days=days)
    reasons_to_keep = (
        select(Ticket).where(Ticket.conversation_id == Conversation.id, col(Ticket.closed_at).is_(None)),
        select(Action).where(
            Action.conversation_id == Conversation.id, col(Action.state).in_(LIVE) | (Action.moved_at > since)
        ),
        select(Message).where(Message.conversation_id == Conversation.id, Message.at > since),
    )
    due = (
        select(Conversation)
        .where(col(Conversation.erased_at).is_(None), Conversation.active_at <= since)
        .where(Conversation.expires_at <= now, *(~reason.exists() for reason in reasons_to_keep))
        .limit(AT_ONCE)
    )

    def expire(session: Session) -> None:
        for conversation in session.exec(due.with_for_update(skip_locked=True, key_share=True)).all():
            erase(session, conversation, now)

    if await database.read(lambda session: session.exec(due).first()):
        await database.write(expire)
