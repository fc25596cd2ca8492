"""One turn at a time for each conversation, on any worker: a lease on the conversation's row."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session, bindparam, col, func, or_, select, update
from sqlmodel.sql.expression import Select

from fallbacks.errors import FatalError
from service.store import action_rows, conversations
from service.store.tables import UNANSWERED, Action, Conversation, Message

LASTS = timedelta(seconds=6)  # renewed every second while the turn runs
LONGEST_MESSAGE = 4000  # characters
MOST_WAITING, LONGEST_TURN = 30, 8000  # messages, and their characters together
RESENT = select(Message).filter_by(conversation_id=bindparam("id"), client_id=bindparam("client_id"))
ANSWERED = (
    update(Message)
    .where(col(Message.conversation_id) == bindparam("id"), col(Message.seq).in_(bindparam("asked")))
    .values(answered_by=bindparam("reply"))
)


class TooMuchWaiting(Exception):
    """The message was not stored. It can be sent again once those before it are answered."""


@dataclass(frozen=True)
class Lease:
    """The right to answer `asked`, with what the turn needs from the database."""

    holder: str
    conversation: Conversation
    history: list[Message]
    asked: list[Message]
    actions: list[Action]

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.asked)

    @property
    def language(self) -> str:
        return self.asked[-1].language if self.asked else self.conversation.language


def length_of(text: str) -> int:
    """As it is read, with ligatures written out: one character can stand for eighteen."""
    return len(unicodedata.normalize("NFKC", text))


def is_running(conversation: Conversation, now: datetime) -> bool:
    return bool(conversation.turn_until and conversation.turn_until > now)


def take(session: Session, message: Message, holder: str, now: datetime) -> Message | Lease | None:
    """Store the message, unless it is a resend. Then: its reply, the right to write one, or None to wait."""
    conversation = conversations.lock(session, message.conversation_id)
    if conversation.erased_at:
        raise FatalError("business", "erased")
    # Read before anything is changed, so that all the changes go out in one flush.
    recent = conversations.recent(session, conversation)
    stored = _sent_before(session, conversation, recent, message)
    if stored and stored.answered_by:
        return session.get_one(Message, (conversation.id, stored.answered_by))
    offered = action_rows.known_to(session, conversation)
    if not stored:
        _require_room(recent, message)
        # A copy, since this may be retried.
        stored = conversations.append(session, conversation, Message(**dict(message)))
        recent.append(stored)
        conversation.language, conversation.active_at = message.language, now
        if conversation.held_until:
            at_the_latest = now + conversations.LONGEST_WAIT_FOR_A_PERSON
            conversation.held_until = min(conversation.held_until, at_the_latest)
    if is_running(conversation, now):
        return None

    waiting = [each for each in recent if each.role == "customer" and not each.answered_by]
    typed = [each for each in waiting if not each.button]
    # Typed messages are answered together, and a button by itself.
    asked = typed if any(each is stored for each in typed) else [stored]
    if waiting and waiting[0].seq < asked[0].seq:
        return None
    conversation.turn_holder, conversation.turn_until = holder, now + LASTS
    history = [each for each in recent if each.role != "customer" or each.answered_by]
    return Lease(holder, conversation, history, asked, offered)


def _sent_before(
    session: Session, conversation: Conversation, recent: list[Message], message: Message
) -> Message | None:
    if len(recent) == conversation.last_seq:  # they are the whole conversation
        return next((each for each in recent if each.client_id == message.client_id), None)
    return session.exec(RESENT, params={"id": conversation.id, "client_id": message.client_id}).first()


def _require_room(recent: list[Message], message: Message) -> None:
    waiting = [each for each in recent if each.role == "customer" and not each.answered_by]
    length = sum(length_of(each.text) for each in [*waiting, message])
    if waiting and (len(waiting) >= MOST_WAITING or length > LONGEST_TURN):
        raise TooMuchWaiting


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
    session.exec(update(Conversation).where(col(Conversation.id).in_(held)).values(turn_until=now + LASTS))


def orphans(now: datetime) -> Select[str, int]:
    """The key of the first unanswered message of each conversation that no living worker is answering."""
    nobodys = or_(col(Conversation.turn_until).is_(None), col(Conversation.turn_until) <= now)
    # The first by `seq`, as `take` goes: two workers may have stamped the messages in the other order.
    query = select(Message.conversation_id, func.min(Message.seq)).join(Conversation)
    query = query.where(UNANSWERED, Message.at < now - LASTS, nobodys).group_by(Message.conversation_id)
    return query.order_by(func.min(Message.at))
