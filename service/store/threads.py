"""A conversation's place in a mailbox or a help desk, and what has arrived from there."""

import secrets
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

from pydantic import BaseModel
from sqlalchemy import BigInteger, UniqueConstraint
from sqlmodel import Field, Session, col, delete, func, select, update
from sqlmodel.sql.expression import SelectOfScalar

from service.store.columns import json_column, optional_json_column
from service.store.tables import Conversation, Table
from tools.cards import Press

HELD_FOR = timedelta(seconds=6)  # renewed every second while a worker has the thread


class Parent(BaseModel):
    """The mail that a reply answers."""

    subject: str
    references: list[str]  # its own Message-ID comes last


class Post(BaseModel):
    """A message to Chatwoot. It is noted before it is sent, and has an `id` once it is known to be there."""

    mark: str
    seq: int  # 0 for a private note
    at: datetime
    id: int | None = None
    has_buttons: bool = False
    by_staff: bool = False


class Thread(Table, table=True):
    __table_args__ = (UniqueConstraint("channel", "key"),)

    conversation_id: str = Field(primary_key=True, foreign_key="conversation.id")
    channel: str
    key: str  # in Chatwoot, ACCOUNT/CONVERSATION
    address: str = Field(index=True)  # where mail goes, or a hash that stands for Chatwoot's visitor
    relayed: int = 0  # the seq up to which nothing is left to send
    due_at: datetime | None = Field(default=None, index=True)  # when there is work, or its holder's time ends
    holder: str | None = None
    # Email:
    parent: Parent | None = optional_json_column(Parent, nullable=True)
    # Chatwoot:
    medium: str = ""  # such as Channel::Whatsapp
    with_staff: bool = False
    posts: list[Post] = json_column(list[Post], [])
    noted: list[str] = json_column(list[str], [])  # the tickets that Chatwoot has been told of


class Arrival(Table, table=True):
    """Once it is taken, its words are blanked. Its key stays, so that it is never taken again."""

    id: int | None = Field(default=None, primary_key=True)
    key: str = Field(unique=True)
    conversation_id: str | None = Field(default=None, index=True)
    at: datetime
    is_taken: bool = False
    text: str = ""
    press: Press | None = optional_json_column(Press, nullable=True)
    replies_to: int | None = Field(default=None, sa_type=BigInteger)  # a seq, or Chatwoot's id of a post
    has_photos: bool = False
    notices: list[str] = json_column(list[str], [])  # keys of replies, about files that could not be used
    # Email:
    parent: Parent | None = optional_json_column(Parent, nullable=True)
    mail_id: str | None = Field(default=None, index=True)  # a hash of the sender and the Message-ID
    words: str | None = None  # a hash, by which a robot that repeats itself is known
    # Chatwoot:
    photo_urls: list[str] = json_column(list[str], [])
    staff: str | None = None  # the name of the shop's person who wrote it
    own_id: int | None = Field(default=None, sa_type=BigInteger)  # of their message
    takes_over: bool = False


class MailboxCursor(Table, table=True):
    __tablename__ = "mailbox_cursor"

    mailbox: str = Field(primary_key=True)
    validity: int = Field(sa_type=BigInteger)
    last_uid: int = Field(sa_type=BigInteger)
    old_until: datetime  # mail up to this time was there before the first start
    is_renumbered: bool = False  # so old mail may come by again


class MailedLink(Table, table=True):
    __tablename__ = "mailed_link"

    token_hash: str = Field(primary_key=True)
    conversation_id: str = Field(index=True, foreign_key="conversation.id")
    action_id: str
    at: datetime


def new_conversation(channel: str, language: str, now: datetime, **columns: Any) -> Conversation:
    """No token opens it: the channel is the only way in."""
    return Conversation(
        id=secrets.token_hex(12),
        channel=channel,
        language=language,
        token_hash="",
        created_at=now,
        active_at=now,
        expires_at=now,
        **columns,
    )


def start(session: Session, conversation: Conversation, **columns: Any) -> Thread:
    session.add(Conversation(**dict(conversation)))  # a copy, since this may be retried
    session.flush()
    thread = Thread(conversation_id=conversation.id, channel=str(conversation.channel), **columns)
    session.add(thread)
    session.flush()
    return thread


def with_key(session: Session, channel: str, key: str) -> Thread | None:
    return session.exec(select(Thread).filter_by(channel=channel, key=key)).first()


def call_for_work(session: Session, conversation_id: str, now: datetime) -> None:
    """The caller holds the conversation's lock. A worker with the thread looks again before letting go."""
    session.exec(update(Thread).filter_by(conversation_id=conversation_id, due_at=None).values(due_at=now))


def has_arrived(session: Session, key: str) -> bool:
    return session.exec(select(Arrival.id).filter_by(key=key)).first() is not None


def arrive(session: Session, thread: Thread, arrival: Arrival) -> None:
    """The caller holds the conversation's lock."""
    session.add(Arrival.model_validate(dict(arrival) | {"conversation_id": thread.conversation_id}))
    call_for_work(session, thread.conversation_id, arrival.at)


def waiting(session: Session, conversation_id: str) -> Sequence[Arrival]:
    query = select(Arrival).filter_by(conversation_id=conversation_id, is_taken=False)
    return session.exec(query.order_by(col(Arrival.id))).all()


def arrivals_from(session: Session, address: str, since: datetime, **columns: str) -> int:
    query = select(func.count()).select_from(Arrival).filter_by(**columns).where(Arrival.at > since)
    theirs = select(Thread.conversation_id).filter_by(address=address)
    return session.exec(query.where(col(Arrival.conversation_id).in_(theirs))).one()


def mark_taken(arrival: Arrival) -> None:
    kept = arrival.model_dump(include={"id", "key", "conversation_id", "at", "mail_id", "words"})
    arrival.sqlmodel_update(dict(Arrival(**kept, is_taken=True)))


def due(now: datetime) -> SelectOfScalar[str]:
    return select(Thread.conversation_id).where(col(Thread.due_at) <= now).order_by(col(Thread.due_at))


def renew(session: Session, holders: Collection[str], now: datetime) -> None:
    held = select(Thread.conversation_id).where(
        col(Thread.due_at).is_not(None), col(Thread.holder).in_(holders)
    )
    these = col(Thread.conversation_id).in_(held.with_for_update(skip_locked=True))
    session.exec(update(Thread).where(these).values(due_at=now + HELD_FOR))


def erase(session: Session, conversation_id: str) -> None:
    for arrival in session.exec(select(Arrival).filter_by(conversation_id=conversation_id)).all():
        mark_taken(arrival)
        arrival.conversation_id = arrival.mail_id = arrival.words = None
    for table in (MailedLink, Thread):
        session.exec(delete(table).filter_by(conversation_id=conversation_id))
