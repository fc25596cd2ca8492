"""Buttons that are not about an order: leaving a contact, a photo, and proving an email address."""

import re
import secrets
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session

from fallbacks.database import Database
from service.agent.turn import Draft, Turn, choices
from service.agent.understanding.reading import CHANGE_INTENTS
from service.customers.access import digest
from service.customers.limits import Limits, RateLimited
from service.store import conversations, tickets
from service.store.tables import Notification, OneTimeCode
from tools.cards import Button, ChoicesCard, FormField, HandoffCard

CODE_LIFETIME, CODE_TRIES = timedelta(minutes=10), 5
EMAIL = re.compile(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+", re.ASCII)
PHONE = re.compile(r"\+?[\d ().-]{7,25}")


@dataclass(frozen=True)
class ContactButtons:
    database: Database
    limits: Limits
    can_email: bool

    async def run(self, turn: Turn) -> Draft | None:
        values = turn.press.values if turn.press else {}
        match turn.press and turn.press.intent:
            case "photo" if not turn.conversation.operator:
                return Draft("self_service", turn.say("photo.attached"), [choices(turn, ["human"])])
            case "leave_contact":
                return await self._leave_contact(turn, values.get("contact", "").strip())
            case "send_code" if self.can_email and turn.conversation.proven_order:
                return await self._send_code(turn, turn.conversation.proven_order)
            case "enter_code":
                return await self._enter_code(turn, "".join(filter(str.isdecimal, values.get("code", ""))))
        return None

    async def _leave_contact(self, turn: Turn, contact: str) -> Draft:
        if not (EMAIL.fullmatch(contact) or PHONE.fullmatch(contact)):
            return Draft("self_service", turn.say("contact.unreadable"))

        def store(session: Session) -> str:
            conversation = conversations.lock(session, turn.conversation.id)
            conversation.contact = contact.lower()
            now = turn.now
            return tickets.open_ticket(session, conversation.id, "handoff", "", urgent=False, now=now)[0]

        reference = await self.database.write(store)
        card = HandoffCard(reference=reference, note=turn.say("handoff.note"))
        return Draft("self_service", turn.say("contact.saved", reference=reference), [card])

    async def _send_code(self, turn: Turn, order_id: str) -> Draft:
        """To the order's own address, never to one that the guest names."""
        say, now = turn.say, turn.now
        email = (await turn.context.lookups.order(order_id, turn.terms)).value.email.lower()
        try:
            await self.limits.code(order_id)
        except RateLimited:
            return Draft("self_service", say("verify.too_many"))
        if not email:
            return Draft("self_service", say("code.no_email"))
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
        return Draft("self_service", say("code.sent"), [_code_card(turn)])

    async def _enter_code(self, turn: Turn, typed: str) -> Draft:
        now = turn.now

        def check(session: Session) -> bool:
            conversation = conversations.lock(session, turn.conversation.id)
            code = conversation.code
            if not code or code.tries < 1 or code.expires < now.timestamp():
                return False
            if not secrets.compare_digest(code.hash, digest(typed)):
                conversation.code = code.model_copy(update={"tries": code.tries - 1})
                return False
            conversation.code, conversation.verified_email = None, code.email
            # They can now do it themselves, and must not get it twice.
            for ticket in tickets.open_with(session, conversation_id=conversation.id, kind="unverified"):
                tickets.close(session, ticket.reference, "customer", now)
            return True

        if not await self.database.write(check):
            return Draft("self_service", turn.say("code.wrong"), [_code_card(turn)])
        asked = next(
            (each.intent for each in reversed(turn.history) if each.intent in CHANGE_INTENTS), "list_orders"
        )
        return Draft("self_service", turn.say("code.proven"), [choices(turn, [asked])])


def _code_card(turn: Turn) -> ChoicesCard:
    field = FormField(name="code", label=turn.say("field.code"))
    enter = Button(label=turn.say("button.enter_code"), intent="enter_code", form=[field])
    return ChoicesCard(buttons=[enter, Button(label=turn.say("menu.send_code"), intent="send_code")])
