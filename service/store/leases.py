"""One turn at a time for each conversation, on any worker: a lease on the conversation's row."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session, bindparam, col, or_, select, update

from fallbacks.errors import FatalError
from service.actions import journal
from service.store import conversations
from service.store.tables import UNANSWERED, Action, Conversation, Message

LEASE = timedelta(seconds=6)  # renewed every second while the turn runs
RESENT = select(Message).filter_by(conversation_id=bindparam("id"), client_id=bindparam("client_id"))
ANSWERED = (
    update(Message)
    .where(col(Message.conversation_id) == bindparam("id"), col(Message.seq).in_(bindparam("asked")))
    .values(answered_by=bindparam("reply"))
)


@dataclass(frozen=True)
class Lease:
    holder: str
    conversation: Conversation
    history: list[Message]
    asked: list[Message]
    actions: list[Action]


def is_running(conversation: Conversation, now: datetime) -> bool:
    return bool(conversation.turn_until and conversation.turn_until > now)


def claim(session: Session, message: Message, holder: str, now: datetime) -> Message | Lease | None:
    """Store the message, unless it is a resend. Then: its reply, the right to write one, or None to wait."""
    conversation = conversations.lock(session, message.conversation_id)
    if conversation.erased_at:
        raise FatalError("business", "erased")
    stored = session.exec(RESENT, params={"id": conversation.id, "client_id": message.client_id}).first()
    if stored and stored.answered_by:
        return session.get_one(Message, (conversation.id, stored.answered_by))
    # Read before anything is changed, so that all the changes go out in one flush.
    recent, actions = conversations.recent(session, conversation), journal.offered(session, conversation.id)
    if not stored:
        recent.append(stored := conversations.append(session, conversation, Message(**message.model_dump())))
        conversation.language, conversation.active_at = message.language, now
    if is_running(conversation, now):
        return None

    waiting = [each for each in recent if each.role == "customer" and not each.answered_by]
    typed = [each for each in waiting if not each.button]
    # Typed messages are answered together, and a button by itself.
    asked = typed if any(each is stored for each in typed) else [stored]
    if waiting and waiting[0].seq < asked[0].seq:
        return None
    conversation.turn_holder, conversation.turn_until = holder, now + LEASE
    history = [each for each in recent if each.role != "customer" or each.answered_by]
    return Lease(holder, conversation, history, asked, actions)


def answer(session: Session, conversation: Conversation, asked: list[Message], reply: Message) -> Message:
    conversations.append(session, conversation, reply)
    conversation.turn_holder = conversation.turn_until = None
    params = {"id": conversation.id, "asked": [each.seq for each in asked], "reply": reply.seq}
    session.connection().execute(ANSWERED, params)
    return reply


def renew(session: Session, holders: Collection[str], now: datetime) -> None:
    held = (
        select(Conversation.id)
        .where(col(Conversation.turn_holder).in_(holders))
        .with_for_update(skip_locked=True, key_share=True)
    )
    session.exec(update(Conversation).where(col(Conversation.id).in_(held)).values(turn_until=now + LEASE))


def orphans(session: Session, now: datetime, limit: int) -> list[Message]:
    """The first unanswered message of each conversation that no living worker is answering."""
    nobodys = or_(col(Conversation.turn_until).is_(None), col(Conversation.turn_until) <= now)
    query = select(Message).join(Conversation).where(UNANSWERED, Message.at < now - LEASE, nobodys)
    # By `seq`, as `claim` goes: two workers may have stamped the messages in the other order.
    found = sorted(session.exec(query.order_by(col(Message.at)).limit(limit)), key=lambda each: -each.seq)
    return list({message.conversation_id: message for message in found}.values())
