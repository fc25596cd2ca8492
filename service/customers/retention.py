from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from fallbacks.clock import Clock
from fallbacks.database import Database
from service.customers.erasure import erase_conversation
from service.store import conversations
from service.store.state import LIVE
from service.store.tables import Action, Conversation, Message, Ticket


@dataclass(frozen=True)
class Retention:
    """Erases the conversations that have been quiet for `WAYBILL_RETENTION_DAYS`."""

    days: int
    database: Database
    clock: Clock

    async def expire(self, conversation_id: str) -> None:
        def expire(session: Session) -> None:
            conversation, now = conversations.lock(session, conversation_id), self.clock.now()
            if session.exec(self.due(now).filter_by(id=conversation_id)).first():
                erase_conversation(session, conversation, now)

        await self.database.write(expire)

    def due(self, now: datetime) -> SelectOfScalar[str]:
        since = now - timedelta(days=self.days)
        recent_or_open = col(Action.state).in_(LIVE) | (Action.moved_at > since)
        reasons_to_keep = (
            select(Ticket).where(Ticket.conversation_id == Conversation.id, col(Ticket.closed_at).is_(None)),
            select(Action).where(Action.conversation_id == Conversation.id, recent_or_open),
            select(Message).where(Message.conversation_id == Conversation.id, Message.at > since),
        )
        return (
            select(Conversation.id)
            .where(col(Conversation.erased_at).is_(None), Conversation.active_at <= since)
            .where(Conversation.expires_at <= now, *(~reason.exists() for reason in reasons_to_keep))
        )
