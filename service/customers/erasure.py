"""Erasing a customer's words and details, on request or by age. The record of what was done and paid stays.

docs/privacy.md says exactly what goes.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlmodel import Session, SQLModel, col, delete, select

from fallbacks.errors import FatalError
from service.customers.access import digest
from service.customers.whose import Found, Person
from service.store import action_rows, audit, cache, conversations, leases, threads, tickets
from service.store.done_changes import laid_over
from service.store.state import LIVE, State
from service.store.tables import (
    Action,
    CachedRead,
    Conversation,
    Erased,
    Mention,
    Message,
    Notification,
    Offer,
    Photo,
    Ticket,
)
from tools.phones import phone_digits
from tools.records import Order
from tools.shops.builtin.tables import AccountRow, OrderRow, WriteRow, row_of

ERASED = "•••"
# What takes the place of each personal field of an order, an account or a tool's arguments, at any depth.
# The shapes are kept, so that what is left still loads. A new personal field belongs here.
BLANKS: dict[str, Any] = {
    "address": {"line1": ERASED, "city": ERASED, "country": ERASED},
    "email": "",
    "verified_email": None,
    "phone": "",
    "other_phone": "",
    "reason": "",
    "cancel_reason": "",
    "parcels": [],
    "lines": [],  # a card's wording
    "label_link": "",
    "created": {},  # a label's link, or a tracking number
    "actual": {},  # the values that a rule saw
}
JOURNAL_COPIES = {
    *("viewer", "arguments", "why_values", "plan", "before", "seen", "facts", "verdicts"),
    *("write", "intended", "applied", "read_back"),
}
MAY_YET_BE_PAID_FOR = timedelta(days=90)


def forget(session: Session, found: Found, actor: str, now: datetime) -> None:
    """Raises, with nothing erased, while a turn or a confirmed change still needs the details."""
    person = found.person
    locked = [
        conversations.lock(session, each) for each in sorted(found.conversation_ids | found.mentioned_in)
    ]
    concerned = col(Action.id).in_(found.action_ids) | col(Action.conversation_id).in_(found.conversation_ids)
    actions = session.exec(select(Action).where(concerned).with_for_update()).all()
    _require_quiet(locked, actions, now)

    for order in _shop_orders(session, found):  # first, while the journal still has any new address
        session.merge(row_of(_erased_order(session, order, now)))
    for action in actions:
        if action.conversation_id not in found.conversation_ids:
            _erase_action(action, now)
    for conversation in locked:
        if conversation.id in found.conversation_ids:
            erase_conversation(session, conversation, now)
        else:
            _erase_mentions(session, conversation, person)
    session.exec(delete(Notification).where(col(Notification.recipient).in_(person.emails)))
    for email in person.emails:
        session.exec(delete(CachedRead).where(col(CachedRead.value).icontains(f'"{email}"', autoescape=True)))
    for order_id in person.order_ids:
        cache.drop_copies_of(session, order_id)

    for account in session.exec(select(AccountRow).where(col(AccountRow.id).in_(person.customer_ids))):
        account.record = _blanked(account.record)
    for write in session.exec(select(WriteRow).where(col(WriteRow.key).in_(each.id for each in actions))):
        write.answer = _blanked(write.answer)
    for mark in _marks_of(person):
        session.merge(Erased(mark=mark, at=now))
    audit.add(session, now, actor, "forgot", f"{ERASED}: {found}")


def still_to_ship(session: Session, found: Found, now: datetime) -> list[str]:
    """The orders that keep their address."""
    orders = (_as_it_stands(session, order) for order in _shop_orders(session, found))
    return sorted(order.id for order in orders if _has_to_ship(order, now))


def kept_erased(now: datetime, session: Session, orders: list[Order]) -> list[Order]:
    """For an import: an export still has the details of those who were erased."""
    marks = [_marks_on(order) for order in orders]
    found = select(Erased.mark, Erased.at).where(col(Erased.mark).in_(each for own in marks for each in own))
    erased_at = dict(session.exec(found).all())

    def was_erased(order: Order, own: list[str]) -> bool:
        return any(order.placed_at <= erased_at[mark] for mark in own if mark in erased_at)

    return [
        _erased_order(session, _with_any_new_address(session, order), now)
        if was_erased(order, own)
        else order
        for order, own in zip(orders, marks, strict=True)
    ]


def erase_conversation(session: Session, conversation: Conversation, now: datetime) -> None:
    """The caller holds its lock. The row stays, empty, because the journal and the tickets refer to it."""
    callers = {conversation.id, conversation.caller}
    for action in session.exec(select(Action).filter_by(conversation_id=conversation.id)).all():
        callers.add(action.caller)
        _erase_action(action, now)
    for ticket in session.exec(select(Ticket).filter_by(conversation_id=conversation.id)).all():
        ticket.notes = []
        # One about an action or a return holds none of their words, and may be money owed.
        if not ticket.action_id and ticket.kind != tickets.RETURN:
            ticket.reason = ""
            tickets.close(session, ticket.reference, "system", now)
    for table in (Message, Photo, Mention, Offer, Notification):
        session.exec(delete(table).filter_by(conversation_id=conversation.id))
    threads.erase(session, conversation.id)
    theirs = col(CachedRead.owner).in_(callers)
    # A parcel's journey is also cached under its provider's name.
    parcels = select(CachedRead.key).where(theirs, col(CachedRead.key).startswith("tracking:"))
    session.exec(delete(CachedRead).where(theirs | col(CachedRead.key).in_(parcels)))

    kept = conversation.model_dump(include={"id", "created_at", "active_at", "language", "last_seq"})
    conversation.sqlmodel_update(dict(Conversation(**kept, token_hash="", expires_at=now, erased_at=now)))


def _erase_mentions(session: Session, conversation: Conversation, person: Person) -> None:
    """The conversation is somebody else's, so only the email or phone itself goes."""

    def without(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: without(item) for name, item in value.items()}
        if isinstance(value, list):
            return [without(item) for item in value]
        for contact in person.mentions_in(value) if isinstance(value, str) else []:
            value = value.replace(contact, ERASED)
        return value

    def erase_in(row: SQLModel, *columns: str) -> None:
        cleaned = row.model_validate(row.model_dump() | without(row.model_dump(include=set(columns))))
        row.sqlmodel_update({column: getattr(cleaned, column) for column in columns})

    erase_in(conversation, "summary")
    if conversation.contact and person.is_reached_at(conversation.contact):
        conversation.contact = None
    for message in conversations.latest_messages(session, conversation.id):
        erase_in(message, "text", "button", "agenda", "cards", "stopped")
    for ticket in session.exec(select(Ticket).filter_by(conversation_id=conversation.id)).all():
        erase_in(ticket, "reason", "notes")


def _require_quiet(theirs: Sequence[Conversation], actions: Sequence[Action], now: datetime) -> None:
    if unfinished := [each for each in actions if each.state in LIVE and each.state != State.PROPOSED]:
        listed = ", ".join(f"{each.tool} {each.record} ({each.state})" for each in unfinished)
        raise FatalError("business", "unfinished", f"Nothing was erased. Settle these first: {listed}")
    if any(leases.is_running(each, now) for each in theirs):
        raise FatalError("business", "unfinished", "Nothing was erased. They are chatting: try again soon.")


def _erase_action(action: Action, now: datetime) -> None:
    if action.state == State.PROPOSED:  # its card expires now, and is not suggested again
        action.due_at, action.by_operator = now, False
    blank = Action.model_validate(action.model_dump() | _blanked(action.model_dump(include=JOURNAL_COPIES)))
    action.sqlmodel_update({column: getattr(blank, column) for column in JOURNAL_COPIES})
    # A hash of an address can be matched by guessing. And an undo would now put the blanks into the shop.
    action.caller, action.fingerprint = action.conversation_id, action.id
    action.cleared, action.reversible = [], False


def _shop_orders(session: Session, found: Found) -> list[Order]:
    records = session.exec(select(OrderRow.record).where(col(OrderRow.id).in_(found.shop_order_ids)))
    return [Order.model_validate(record) for record in records]


def _erased_order(session: Session, order: Order, now: datetime) -> Order:
    erased, current = Order.model_validate(_blanked(order.model_dump())), _as_it_stands(session, order)
    if _has_to_ship(current, now):
        erased.address = current.address
    return erased


def _as_it_stands(session: Session, order: Order) -> Order:
    """An export may not show yet that it was cancelled, or sent elsewhere, through Waybill."""
    return laid_over(order, action_rows.done_on(session, [f"order:{order.id}"]))


def _with_any_new_address(session: Session, exported: Order) -> Order:
    """The journal's copy of a new address has been erased, so only the stored order still has it."""
    done = action_rows.done_on(session, [f"order:{exported.id}"])
    if any("address" in each.plan.changes for each in done) and (row := session.get(OrderRow, exported.id)):
        return exported.model_copy(update={"address": Order.model_validate(row.record).address})
    return exported


def _has_to_ship(order: Order, now: datetime) -> bool:
    if order.status == "unknown":  # unpaid or on hold, unless it has been sent or refunded
        is_over = order.parcels or order.refunded == order.total
        return now - order.placed_at < MAY_YET_BE_PAID_FOR and not is_over
    exchanges = any(each.new_units for each in order.open_returns.values())
    is_partly_sent = order.status != "delivered" and bool(order.partly_shipped or order.still_to_ship)
    return order.status in ("paid", "exchange_requested") or exchanges or is_partly_sent


def _marks_of(person: Person) -> list[str]:
    known_by = {
        "order": person.order_ids,
        "email": person.emails,
        "customer": person.customer_ids,
        "phone": set(map(phone_digits, person.phones)),
    }
    return [digest(f"{kind}:{each}") for kind, values in known_by.items() for each in values]


def _marks_on(order: Order) -> list[str]:
    """An account or a phone may be shared, so they count only on an order that has no email."""
    if order.email:
        owners = [f"email:{order.email.lower()}"]
    elif order.customer_id:
        owners = [f"customer:{order.customer_id}"]
    else:
        owners = [f"phone:{phone_digits(each)}" for each in (order.phone, order.other_phone) if each]
    return list(map(digest, [f"order:{order.id}", *owners]))


def _blanked(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: BLANKS[name] if name in BLANKS else _blanked(item) for name, item in value.items()}
    return [_blanked(item) for item in value] if isinstance(value, list) else value
