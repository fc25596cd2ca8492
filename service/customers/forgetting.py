"""Finds all that belongs to an email address, and erases it. docs/privacy.md says what stays."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, String, cast, col, delete, or_, select

from fallbacks.errors import FatalError
from service.customers.erasure import ERASED, blanked, erase, erase_action
from service.store import audit, conversations, leases
from service.store.tables import LIVE, Action, CachedRead, Conversation, Message, Notification
from tools.shops.builtin.tables import AccountRow, OrderRow, WriteRow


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
            erase_action(session, action, now)
    for conversation in theirs:
        erase(session, conversation, now)
    session.exec(delete(Notification).filter_by(recipient=found.email))
    session.exec(
        delete(CachedRead).where(col(CachedRead.value).icontains(f'"{found.email}"', autoescape=True))
    )

    for order in session.exec(select(OrderRow).where(col(OrderRow.id).in_(found.order_ids))):
        order.email, order.record = "", blanked(order.record)
    for account in session.exec(select(AccountRow).where(col(AccountRow.id).in_(found.customer_ids))):
        account.record = blanked(account.record)
    for write in session.exec(select(WriteRow).where(col(WriteRow.key).in_(each.id for each in actions))):
        write.answer = blanked(write.answer)
    audit.add(session, now, actor, "forgot", f"{ERASED}: {found}")


def _guests_who_typed(session: Session, email: str) -> list[str]:
    typed = select(Message).join(Conversation).filter_by(customer_id=None, verified_email=None)
    typed = typed.where(Message.role == "customer", col(Message.text).icontains(email, autoescape=True))
    whole = re.compile(rf"(?<![\w.+-]){re.escape(email)}(?![\w-]|\.\w)", re.IGNORECASE | re.ASCII)
    return [message.conversation_id for message in session.exec(typed) if whole.search(message.text)]


def _require_quiet(theirs: Sequence[Conversation], actions: Sequence[Action], now: datetime) -> None:
    if unfinished := [each for each in actions if each.state in LIVE and each.state != "proposed"]:
        listed = ", ".join(f"{each.tool} {each.record} ({each.state})" for each in unfinished)
        raise FatalError("business", "unfinished", f"Nothing was erased. Settle these first: {listed}")
    if any(leases.is_running(each, now) for each in theirs):
        raise FatalError("business", "unfinished", "Nothing was erased. They are chatting: try again soon.")
