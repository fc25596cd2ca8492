"""What is one person's, for erasing it. An account, a phone or a conversation may be shared with another."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from sqlmodel import Session, col, or_, select

from service.customers.contacts import contacts_in
from service.store.tables import Action, Conversation, Message
from tools.records import Order
from tools.shops.builtin.tables import OrderRow
from tools.viewer import same_phone

Kind = Literal["email", "phone", "customer-id"]


@dataclass(frozen=True)
class Sighting:
    """An order or a sign-in, which ties these together."""

    email: str
    customer_id: str
    phone: str = ""
    order_id: str = ""


@dataclass
class Person:
    emails: set[str] = field(default_factory=set)
    customer_ids: set[str] = field(default_factory=set)
    phones: set[str] = field(default_factory=set)
    order_ids: set[str] = field(default_factory=set)

    def is_reached_at(self, contact: str) -> bool:
        if "@" in contact:
            return contact.lower() in self.emails
        return any(same_phone(contact, each) for each in self.phones)

    def mentions_in(self, text: str) -> list[str]:
        return list(filter(self.is_reached_at, contacts_in(text)))


@dataclass(frozen=True)
class Found:
    person: Person
    shop_order_ids: set[str]  # in the built-in shop
    conversation_ids: set[str]
    mentioned_in: set[str]  # other people's conversations
    action_ids: set[str]  # on their orders, in whoever's conversation
    shared_order_ids: set[str]  # with their account or phone, and somebody else's email or account

    def __bool__(self) -> bool:
        return bool(self.person.order_ids or self.conversation_ids or self.mentioned_in)

    def __str__(self) -> str:
        return (
            f"conversations: {len(self.conversation_ids)}, changes: {len(self.action_ids)}, "
            f"orders in the built-in shop: {len(self.shop_order_ids)}"
        )


def find(session: Session, kind: Kind, name: str) -> Found:
    in_shop = _shop_orders(session)
    seen = [*in_shop, *_journalled_orders(session), *_sign_ins(session)]
    person = _person(kind, name, seen)
    shared = {
        each.order_id
        for each in seen
        if each.order_id
        and (each.customer_id in person.customer_ids or (kind == "phone" and same_phone(each.phone, name)))
    }
    theirs, mentioned_in = _conversations(session, person)
    about_them = or_(
        col(Action.conversation_id).in_(theirs),
        col(Action.record).in_([f"order:{each}" for each in person.order_ids]),
        col(Action.record).in_([f"account:{each}" for each in person.customer_ids]),
    )
    return Found(
        person,
        shop_order_ids=person.order_ids & {each.order_id for each in in_shop},
        conversation_ids=theirs,
        mentioned_in=mentioned_in,
        action_ids=set(session.exec(select(Action.id).where(about_them))),
        shared_order_ids=shared - person.order_ids,
    )


def _person(kind: Kind, name: str, seen: Sequence[Sighting]) -> Person:
    """It follows a link only where that cannot lead to somebody else."""
    person = Person()
    if kind == "email":
        person.emails = {name}
    elif kind == "customer-id":
        person.customer_ids = {name}
        under_it = [each for each in seen if each.customer_id == name and each.email]
        signed_in_with = {each.email for each in under_it if not each.order_id}
        person.emails = signed_in_with or _if_only_one(each.email for each in under_it)
        person.order_ids = {each.order_id for each in seen if each.customer_id == name}
    else:
        person.phones = {name}
        with_it = [each for each in seen if same_phone(each.phone, name)]
        emails, accounts = (
            {each.email for each in with_it} - {""},
            {each.customer_id for each in with_it} - {""},
        )
        if len(emails) <= 1 and len(accounts) <= 1:
            person.emails, person.order_ids = emails, {each.order_id for each in with_it}
            person.customer_ids = _accounts_of(person, accounts, seen)

    with_their_email = [each for each in seen if each.email in person.emails]
    person.customer_ids |= _accounts_of(person, {each.customer_id for each in with_their_email}, seen)
    person.order_ids |= {each.order_id for each in with_their_email}
    person.order_ids |= {
        each.order_id for each in seen if each.customer_id in person.customer_ids and not each.email
    }
    person.order_ids.discard("")

    of_others = {each.phone for each in seen if each.order_id not in person.order_ids}
    for phone in {each.phone for each in seen if each.order_id in person.order_ids} - {""}:
        if not any(same_phone(phone, other) for other in of_others):
            person.phones.add(phone)
    return person


def _accounts_of(person: Person, candidates: set[str], seen: Sequence[Sighting]) -> set[str]:
    """An account is theirs if they sign in to it, or if it is known by no email but their own."""
    under_them = [each for each in seen if each.customer_id in candidates and each.email]
    signs_in = {each.customer_id for each in under_them if each.email in person.emails and not each.order_id}
    has_another = {each.customer_id for each in under_them if each.email not in person.emails}
    return (signs_in | (candidates - has_another)) - {""}


def _if_only_one(emails: Iterable[str]) -> set[str]:
    distinct = set(emails)
    return distinct if len(distinct) == 1 else set()


def _conversations(session: Session, person: Person) -> tuple[set[str], set[str]]:
    """Their own, and those of other people in which their email or phone is given."""
    by_identity = or_(
        col(Conversation.email).in_(person.emails),
        col(Conversation.verified_email).in_(person.emails),
        col(Conversation.customer_id).in_(person.customer_ids),
        col(Conversation.proven_order).in_(person.order_ids)
        & col(Conversation.email).in_(["", *person.emails]),
    )
    theirs = set(session.exec(select(Conversation.id).where(by_identity)))

    said = select(Message.conversation_id, Message.text).execution_options(yield_per=1000)
    mentioning = {each for each, text in session.exec(said) if person.mentions_in(text)}
    left = select(Conversation.id, Conversation.contact).where(col(Conversation.contact).is_not(None))
    mentioning |= {each for each, contact in session.exec(left) if person.is_reached_at(str(contact))}

    of_strangers = select(Conversation.id).filter_by(customer_id=None, verified_email=None, proven_order=None)
    theirs |= set(session.exec(of_strangers.where(col(Conversation.id).in_(mentioning))))
    return theirs, mentioning - theirs


def _shop_orders(session: Session) -> list[Sighting]:
    query = select(
        OrderRow.email, OrderRow.customer_id, col(OrderRow.record)["phone"].as_string(), OrderRow.id
    )
    return [
        Sighting(email, owner or "", phone or "", number)
        for email, owner, phone, number in session.exec(query)
    ]


def _journalled_orders(session: Session) -> list[Sighting]:
    """Of a remote shop, these are all that Waybill has for good."""
    orders = (each for each in session.scalars(select(col(Action.seen))) if isinstance(each, Order))
    return [Sighting(each.email.lower(), each.customer_id or "", each.phone, each.id) for each in orders]


def _sign_ins(session: Session) -> list[Sighting]:
    query = select(Conversation.email, Conversation.customer_id).where(col(Conversation.customer_id) > "")
    return [Sighting(email or "", str(owner)) for email, owner in session.exec(query.distinct())]
