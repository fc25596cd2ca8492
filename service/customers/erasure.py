"""Erasing a conversation: its words and details go, and the record of what was done and paid stays."""

from datetime import datetime
from typing import Any

from sqlmodel import Session, col, delete, select

from service.actions import journal
from service.customers.access import caller_of
from service.store import tickets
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


def blanked(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: BLANKS[name] if name in BLANKS else blanked(item) for name, item in value.items()}
    return [blanked(item) for item in value] if isinstance(value, list) else value


def erase(session: Session, conversation: Conversation, now: datetime) -> None:
    """The caller holds its lock. The row stays, empty, because the journal and the tickets refer to it."""
    callers = {conversation.id, caller_of(conversation)}
    for action in session.exec(select(Action).filter_by(conversation_id=conversation.id)).all():
        callers.add(action.caller)
        erase_action(session, action, now)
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
    conversation.sqlmodel_update(Conversation(**kept, token_hash="", expires_at=now, erased_at=now))


def erase_action(session: Session, action: Action, now: datetime) -> None:
    if action.state == "proposed":
        journal.move(session, action, "expired", actor="system", now=now)
    action.sqlmodel_update(blanked(action.model_dump(include=JOURNAL_COPIES)))
    # A hash of an address can be matched by guessing. And an undo would now put the blanks into the shop.
    action.caller, action.fingerprint = action.conversation_id, action.id
    action.cleared, action.reversible = [], False
