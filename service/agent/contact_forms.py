"""Leaving a contact or a photo for the team, and asking for a code by email."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session

from fallbacks.database import Database
from prompts.replies import Replies
from service.agent.turn import Answer, Turn, menu, told
from service.customers.access import digest
from service.customers.contacts import EMAIL, PHONE
from service.customers.limits import Limits, RateLimited
from service.store import conversations, tickets
from service.store.tables import Notification, OneTimeCode
from tools.cards import Button, ChoicesCard, FormField
from tools.reads.support import contact_card, handoff_card

CODE_LIFETIME, CODE_TRIES = timedelta(minutes=10), 5


@dataclass(frozen=True)
class ContactForms:
    database: Database
    limits: Limits
    can_email: bool

    async def leave_contact(self, turn: Turn, contact: str) -> Answer:
        if not (EMAIL.fullmatch(contact) or PHONE.fullmatch(contact)):
            return told(turn.say("contact.unreadable"), contact_card(turn.say))

        def store(session: Session) -> str:
            conversation = conversations.lock(session, turn.conversation.id)
            conversation.contact = contact.lower()
            now = turn.now
            return tickets.open_ticket(session, conversation.id, "handoff", "", urgent=False, now=now)[0]

        reference = await self.database.write(store)
        card = handoff_card(turn.say, reference)
        return told(turn.say("contact.saved", reference=reference), card)

    async def photo_attached(self, turn: Turn) -> Answer:
        """A ticket shows all the photos of its conversation."""
        reported = await self.database.read(
            tickets.open_with, conversation_id=turn.conversation.id, kind="problem"
        )
        if reported:
            card = handoff_card(turn.say, reported[-1].reference)
            return told(turn.say("photo.joined", reference=card.reference), card)
        return told(turn.say("photo.attached"), menu(turn.say, ["human"]))

    async def send_code(self, turn: Turn) -> Answer:
        """To the order's own address, never to one that the guest names."""
        say, now, order_id = turn.say, turn.now, turn.conversation.proven_order
        if not (self.can_email and order_id):
            return told(say("refuse.unsupported"), menu(say, ["human"]))
        email = (await turn.context.lookups.order(order_id, turn.terms)).value.email.lower()
        try:
            await self.limits.code(order_id)
        except RateLimited:
            return told(say("verify.too_many"), menu(say, ["human"]))
        if not email:
            return told(say("code.no_email"), menu(say, ["human"]))
        code = f"{secrets.randbelow(10**6):06}"

        def store(session: Session) -> None:
            conversation = conversations.lock(session, turn.conversation.id)
            expires = (now + CODE_LIFETIME).timestamp()
            conversation.code = OneTimeCode(hash=digest(code), email=email, expires=expires, tries=CODE_TRIES)
            session.add(
                Notification(
                    at=now, due_at=now, kind="code", detail=code, recipient=email, language=say.language
                )
            )

        await self.database.write(store)
        return told(say("code.sent"), code_card(say))


def code_card(say: Replies) -> ChoicesCard:
    field = FormField(name="code", label=say("field.code"))
    enter = Button(label=say("button.enter_code"), intent="enter_code", form=[field])
    return ChoicesCard(buttons=[enter, Button(label=say("menu.send_code"), intent="send_code")])
