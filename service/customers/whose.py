"""What is one person's, for erasing it. An account, a phone or a conversation may be shared with another."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from sqlmodel import Session, col, or_, select

from service.customers.contacts import contacts_in
from service.store.tables import Action, Conversation, Message
from tools.phones import same_phone
from tools.records import Order
from tools.shops.builtin.tables import OrderRow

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
        return _is_among(contact, self.phones)

    def mentions_in(self, text: str) -> list[str]:
        return list(filter(self.is_reached_at, contacts_in(text)))


@dataclass(frozen=True)
class Found:
    person: Person
    shop_order_ids: set[str]  # in the built-in shop
    conversation_ids: set[str]
    mentioned_in: set[str]  # other people's conversations
    action_ids: set[str]  # on their orders, in whoever's conversation
    shared_order_ids: set[str]  # with their account or phone, but perhaps somebody else's
    shared_accounts: set[str]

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
    person, own = _person(kind, name, seen)
    accounts = {each.customer_id for each in own} - {""}
    phones = {each.phone for each in own} | person.phones
    related = {
        each.order_id for each in seen if each.customer_id in accounts or _is_among(each.phone, phones)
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
        shared_order_ids=related - person.order_ids - {""},
        shared_accounts=accounts - person.customer_ids,
    )


def _person(kind: Kind, name: str, seen: Sequence[Sighting]) -> tuple[Person, list[Sighting]]:
    """It follows a link only where that cannot lead to somebody else."""
    person, own = _named(kind, name, seen)
    named = {each.order_id for each in own} - {""}  # with any other phone that those orders have
    own = [*own, *(each for each in seen if each.email in person.emails or each.order_id in named)]
    if kind != "customer-id":  # or a son's email on an order would lead on to his own account
        person.customer_ids, in_their_accounts = _accounts_of(own, seen)
        own += in_their_accounts
    person.order_ids = {each.order_id for each in own} - {""}

    of_others = {each.phone for each in seen if each.order_id not in person.order_ids}
    own_phones = {each.phone for each in own} - {""}
    person.phones |= {phone for phone in own_phones if not _is_among(phone, of_others)}
    return person, own


def _named(kind: Kind, name: str, seen: Sequence[Sighting]) -> tuple[Person, list[Sighting]]:
    """What the name itself shows to be theirs."""
    if kind == "email":
        return Person(emails={name}), []
    if kind == "customer-id":
        own = [each for each in seen if each.customer_id == name]
        signed_in_with = {each.email for each in own if not each.order_id} - {""}
        on_orders = {each.email for each in own if each.order_id}
        emails = signed_in_with or (on_orders - {""} if len(on_orders) == 1 else set())
        return Person(emails=emails, customer_ids={name}), own
    own = [each for each in seen if same_phone(each.phone, name)]
    emails = {each.email for each in own} - {""}
    if len(emails) > 1 or len({each.customer_id for each in own} - {""}) > 1:
        return Person(phones={name}), []
    return Person(emails=emails, phones={name}), own


def _accounts_of(own: Sequence[Sighting], seen: Sequence[Sighting]) -> tuple[set[str], list[Sighting]]:
    """The accounts that only they sign in to or that show nobody else, and what is theirs in those."""
    emails, phones = {each.email for each in own}, {each.phone for each in own}

    def is_anothers(each: Sighting) -> bool:
        if each.email:
            return each.email not in emails
        return bool(each.phone) and not _is_among(each.phone, phones)

    candidates = {each.customer_id for each in own} - {""}
    in_them = [each for each in seen if each.customer_id in candidates]
    others = list(filter(is_anothers, in_them))
    only_they_sign_in = _signed_in_to(own) - _signed_in_to(others)
    accounts = only_they_sign_in | (candidates - {each.customer_id for each in others})
    return accounts, [each for each in in_them if each.customer_id in accounts and not is_anothers(each)]


def _signed_in_to(seen: Sequence[Sighting]) -> set[str]:
    return {each.customer_id for each in seen if each.email and not each.order_id}


def _is_among(phone: str, phones: Iterable[str]) -> bool:
    return any(same_phone(phone, each) for each in phones)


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
    phones = (col(OrderRow.record)[name].as_string() for name in ("phone", "other_phone"))
    rows = session.execute(select(OrderRow.id, OrderRow.email, OrderRow.customer_id).add_columns(*phones))
    return [each for row in rows for each in _sightings(*row)]


def _journalled_orders(session: Session) -> list[Sighting]:
    """Of a remote shop, these are all that Waybill has for good."""
    orders = (each for each in session.scalars(select(col(Action.seen))) if isinstance(each, Order))
    return [
        each
        for order in orders
        for each in _sightings(order.id, order.email, order.customer_id, order.phone, order.other_phone)
    ]


def _sightings(order_id: str, email: str, owner: str | None, *phones: str | None) -> list[Sighting]:
    """One for each of the buyer's phones. The recipient's may be somebody else's."""
    given = [phone for phone in phones if phone] or [""]
    return [Sighting(email.lower(), owner or "", phone, order_id) for phone in given]


def _sign_ins(session: Session) -> list[Sighting]:
    query = select(Conversation.email, Conversation.customer_id).where(col(Conversation.customer_id) > "")
    return [Sighting(email or "", str(owner)) for email, owner in session.exec(query.distinct())]
