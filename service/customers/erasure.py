"""Erasing a customer's words and details, on request or by age. The record of what was done and paid stays.

docs/privacy.md says exactly what goes.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlmodel import Session, String, cast, col, delete, or_, select
from sqlmodel.sql.expression import SelectOfScalar

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.errors import FatalError
from service.customers.access import caller_of
from service.store import audit, conversations, leases, tickets
from service.store.state import LIVE, State
from service.store.tables import (
    Action,
    CachedRead,
    Conversation,
    Mention,
    Message,
    Notification,
    Offer,
    Photo,
    Rating,
    Ticket,
    TurnRecord,
)
from tools.shops.builtin.tables import AccountRow, OrderRow, WriteRow

ERASED = "•••"
# What takes the place of each personal field of an order, an account or a tool's arguments, at any depth.
# The shapes are kept, so that what is left still loads. A new personal field belongs here.
BLANKS: dict[str, Any] = {
    "address": {"line1": ERASED, "city": ERASED, "country": ERASED},
    "email": "",
    "verified_email": None,
    "phone": "",
    "reason": "",
    "cancel_reason": "",
    "parcels": [],
    "lines": [],  # a card's wording
    "actual": {},  # the values that a rule saw
}
JOURNAL_COPIES = {
    *("viewer", "arguments", "why_values", "plan", "before", "seen", "facts", "verdicts"),
    *("write", "intended", "applied", "read_back"),
}


@dataclass(frozen=True)
class Found:
    email: str
    customer_ids: set[str]
    order_ids: set[str]  # in the built-in shop
    conversation_ids: set[str]
    action_ids: set[str]  # on their orders, in whoever's conversation

    def __str__(self) -> str:
        return (
            f"conversations: {len(self.conversation_ids)}, changes: {len(self.action_ids)}, "
            f"orders in the built-in shop: {len(self.order_ids)}"
        )


def find(session: Session, email: str) -> Found:
    known_by = or_(
        Conversation.email == email, Conversation.verified_email == email, Conversation.contact == email
    )
    direct = session.exec(select(Conversation).where(known_by)).all()
    # An address that somebody left as a contact may be another's, so it does not lead to their account.
    signed_in = [each.customer_id for each in direct if email in (each.email, each.verified_email)]
    buyers = session.exec(select(OrderRow.customer_id).filter_by(email=email))
    customer_ids = set(filter(None, [*signed_in, *buyers]))

    bought = or_(OrderRow.email == email, col(OrderRow.customer_id).in_(customer_ids))
    order_ids = set(session.exec(select(OrderRow.id).where(bought)))
    theirs = or_(
        known_by,
        col(Conversation.customer_id).in_(customer_ids),
        col(Conversation.proven_order).in_(order_ids),
    )
    conversation_ids = {
        *session.exec(select(Conversation.id).where(theirs)),
        *_guests_who_typed(session, email),
    }
    about_them = or_(
        col(Action.conversation_id).in_(conversation_ids),
        cast(Action.seen, String).icontains(json.dumps(email), autoescape=True),
    )
    action_ids = set(session.exec(select(Action.id).where(about_them)))
    return Found(email, customer_ids, order_ids, conversation_ids, action_ids)


def forget(session: Session, found: Found, actor: str, now: datetime) -> None:
    """Raises, with nothing erased, while a turn or a confirmed change still needs the details."""
    theirs = [conversations.lock(session, each) for each in sorted(found.conversation_ids)]
    concerned = col(Action.id).in_(found.action_ids) | col(Action.conversation_id).in_(found.conversation_ids)
    actions = session.exec(select(Action).where(concerned).with_for_update()).all()
    _require_quiet(theirs, actions, now)

    for action in actions:
        if action.conversation_id not in found.conversation_ids:
            _erase_action(action, now)
    for conversation in theirs:
        _erase(session, conversation, now)
    session.exec(delete(Notification).filter_by(recipient=found.email))
    session.exec(
        delete(CachedRead).where(col(CachedRead.value).icontains(f'"{found.email}"', autoescape=True))
    )

    for order in session.exec(select(OrderRow).where(col(OrderRow.id).in_(found.order_ids))):
        order.email, order.record = "", _blanked(order.record)
    for account in session.exec(select(AccountRow).where(col(AccountRow.id).in_(found.customer_ids))):
        account.record = _blanked(account.record)
    for write in session.exec(select(WriteRow).where(col(WriteRow.key).in_(each.id for each in actions))):
        write.answer = _blanked(write.answer)
    audit.add(session, now, actor, "forgot", f"{ERASED}: {found}")


@dataclass(frozen=True)
class Retention:
    """Erases the conversations that have been quiet for `WAYBILL_RETENTION_DAYS`."""

    days: int
    database: Database
    clock: Clock

    def due(self, session: Session, now: datetime, limit: int) -> Sequence[str]:
        return session.exec(self._expired(now).limit(limit)).all()

    async def expire(self, conversation_id: str) -> None:
        def expire(session: Session) -> None:
            conversation, now = conversations.lock(session, conversation_id), self.clock.now()
            if session.exec(self._expired(now).filter_by(id=conversation_id)).first():
                _erase(session, conversation, now)

        await self.database.write(expire)

    def _expired(self, now: datetime) -> SelectOfScalar[str]:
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


def _guests_who_typed(session: Session, email: str) -> list[str]:
    typed = select(Message).join(Conversation).filter_by(customer_id=None, verified_email=None)
    typed = typed.where(Message.role == "customer", col(Message.text).icontains(email, autoescape=True))
    whole = re.compile(rf"(?<![\w.+-]){re.escape(email)}(?![\w-]|\.\w)", re.IGNORECASE | re.ASCII)
    return [message.conversation_id for message in session.exec(typed) if whole.search(message.text)]


def _require_quiet(theirs: Sequence[Conversation], actions: Sequence[Action], now: datetime) -> None:
    if unfinished := [each for each in actions if each.state in LIVE and each.state != State.PROPOSED]:
        listed = ", ".join(f"{each.tool} {each.record} ({each.state})" for each in unfinished)
        raise FatalError("business", "unfinished", f"Nothing was erased. Settle these first: {listed}")
    if any(leases.is_running(each, now) for each in theirs):
        raise FatalError("business", "unfinished", "Nothing was erased. They are chatting: try again soon.")


def _erase(session: Session, conversation: Conversation, now: datetime) -> None:
    """The caller holds its lock. The row stays, empty, because the journal and the tickets refer to it."""
    callers = {conversation.id, caller_of(conversation)}
    for action in session.exec(select(Action).filter_by(conversation_id=conversation.id)).all():
        callers.add(action.caller)
        _erase_action(action, now)
    for ticket in session.exec(select(Ticket).filter_by(conversation_id=conversation.id)).all():
        ticket.notes = []
        if not ticket.action_id:  # one about an action holds none of their words, and may be money owed
            ticket.reason = ""
            tickets.close(session, ticket.reference, "system", now)
    for table in (Message, Rating, Photo, Mention, Offer, TurnRecord, Notification):
        session.exec(delete(table).filter_by(conversation_id=conversation.id))
    theirs = col(CachedRead.owner).in_(callers)
    # A parcel's journey is also cached under its provider's name.
    parcels = select(CachedRead.key).where(theirs, col(CachedRead.key).startswith("tracking:"))
    session.exec(delete(CachedRead).where(theirs | col(CachedRead.key).in_(parcels)))

    kept = conversation.model_dump(include={"id", "created_at", "active_at", "language", "last_seq"})
    conversation.sqlmodel_update(dict(Conversation(**kept, token_hash="", expires_at=now, erased_at=now)))


def _erase_action(action: Action, now: datetime) -> None:
    if action.state == State.PROPOSED:  # its card is out of time, and nobody is left to suggest it to again
        action.due_at, action.by_operator = now, False
    blank = Action.model_validate(action.model_dump() | _blanked(action.model_dump(include=JOURNAL_COPIES)))
    action.sqlmodel_update({column: getattr(blank, column) for column in JOURNAL_COPIES})
    # A hash of an address can be matched by guessing. And an undo would now put the blanks into the shop.
    action.caller, action.fingerprint = action.conversation_id, action.id
    action.cleared, action.reversible = [], False


def _blanked(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: BLANKS[name] if name in BLANKS else _blanked(item) for name, item in value.items()}
    return [_blanked(item) for item in value] if isinstance(value, list) else value
