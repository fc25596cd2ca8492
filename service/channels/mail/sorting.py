"""Where a new mail belongs: in which conversation, and whether with the agent or in the queue."""

import re
from datetime import timedelta
from typing import Literal

from sqlmodel import Session, col, select

from service.channels.mail.parsing import Mail
from service.channels.reception import is_too_long
from service.customers.access import digest
from service.store import threads
from service.store.tables import Conversation, Message, Ticket
from service.store.threads import Arrival, Thread

Why = Literal["robot", "unreadable", "too_long", "too_many", "for_another", "no_request"]

# Mails from one address that are answered. The second ends a loop that is too slow for the first.
MOST_MAILS = {timedelta(hours=1): 10, timedelta(days=30): 50}
MOST_REPEATS, SHORTEST_REPEAT = 2, 20  # of the same words in a day; a shorter text may be a "1" or a "yes"
_OWN_ID = re.compile(r"<([0-9a-f]{24})\.(\d{1,9})@")


def own_id(conversation_id: str, seq: int) -> str:
    """A reply's id. It is the same if the reply is sent again, and tells which one a customer answers."""
    return f"{conversation_id}.{seq}"


def mail_id(sender: str, message_id: str) -> str:
    return digest(f"{sender} {message_id}")


def thread_of(session: Session, mail: Mail) -> tuple[Thread | None, int | None]:
    """Its thread, and the reply that it answers. Ids can be forged, so the sender must match too."""
    if mail.is_automatic or not mail.sender:
        return None, None
    for reference in reversed(mail.references):
        if own := _OWN_ID.match(reference):
            conversation_id: str | None = own[1]
        else:
            earlier = select(Arrival.conversation_id).filter_by(mail_id=mail_id(mail.sender, reference))
            conversation_id = session.exec(earlier).first()
        thread = session.get(Thread, conversation_id) if conversation_id else None
        if thread and thread.address == mail.sender:
            if own and reference == mail.references[-1]:  # it answers that very reply
                return thread, int(own[2])
            return thread, thread.relayed
    return None, None


def in_the_queue_already(session: Session, sender: str) -> Thread | None:
    """One ticket for a sender, however often a newsletter or a robot writes."""
    query = select(Thread).join(Ticket, col(Ticket.conversation_id) == Thread.conversation_id)
    theirs = query.where(Thread.address == sender, Ticket.kind == "mail", col(Ticket.closed_at).is_(None))
    return session.exec(theirs).first() if sender else None


def why_not_answered(
    session: Session,
    mail: Mail,
    arrival: Arrival,
    thread: Thread | None,
    *,
    is_a_request: bool,
    has_no_orders: bool,
) -> Why | None:
    if mail.is_automatic:
        return "robot"
    if not (mail.sender and mail.is_readable and (arrival.text or mail.images)):
        return "unreadable"
    if is_too_long(arrival.text):
        return "too_long"
    if _has_written_too_often(session, mail.sender, arrival):
        return "too_many"
    if mail.reply_to and has_no_orders:  # a contact form, with the customer's address as its Reply-To
        return "for_another"
    return None if is_a_request or (thread and _is_under_way(session, thread)) else "no_request"


def _has_written_too_often(session: Session, sender: str, arrival: Arrival) -> bool:
    now = arrival.at
    if any(threads.arrivals_from(session, sender, now - span) >= most for span, most in MOST_MAILS.items()):
        return True
    repeats = threads.arrivals_from(session, sender, now - timedelta(days=1), words=str(arrival.words))
    return len(arrival.text) >= SHORTEST_REPEAT and repeats >= MOST_REPEATS


def _is_under_way(session: Session, thread: Thread) -> bool:
    """With the agent, or with a person who has taken it over. Then any words are part of it."""
    id_ = thread.conversation_id
    spoken = select(Message.seq).filter_by(conversation_id=id_, role="agent").where(Message.level != "human")
    is_held = session.get_one(Conversation, id_).operator
    return bool(is_held or session.exec(spoken).first() or threads.waiting(session, id_))
