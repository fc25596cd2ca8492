"""Answers a mail, and sends replies in its thread."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from email.message import EmailMessage

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.dependency import Dependency
from fallbacks.errors import FatalError
from prompts.catalog import Catalog
from prompts.replies import Replies
from service.channels.calls import call_once
from service.channels.mail.links import Links
from service.channels.mail.sorting import own_id
from service.channels.plain_text import numbered, offered, paragraphs, reply_text
from service.channels.reception import Reception
from service.operators import smtp
from service.settings import Settings
from service.store import rows
from service.store.tables import Conversation, Message
from service.store.threads import Arrival, Parent, Thread

PUT_OFF_FOR = timedelta(hours=4)  # a person is told once a recipient's server has put a reply off this long


@dataclass(frozen=True)
class EmailChannel:
    settings: Settings
    smtp_dependency: Dependency
    reception: Reception
    links: Links
    catalog: Catalog
    database: Database
    clock: Clock

    async def take(self, thread: Thread, arrival: Arrival) -> None:
        saw = arrival.replies_to or 0
        shown = await self.database.read(rows.get, Message, (thread.conversation_id, saw))
        await self.reception.answer(thread, arrival, saw, offered(shown.cards) if shown else [])

    async def deliver(self, thread: Thread, conversation: Conversation, replies: Sequence[Message]) -> None:
        """To the address that the conversation's orders have, and never to a Reply-To or a Cc."""
        if not replies:
            return
        if not thread.address:
            raise FatalError("tool", "no_address")

        async def send() -> None:  # so that no links are made while the breaker is open
            await smtp.send(self.settings, await self._mail(thread, replies))

        try:
            await call_once(self.smtp_dependency, send)
        except smtp.NotNow as error:
            if self.clock.now() - replies[0].at > PUT_OFF_FOR:
                raise FatalError("tool", error.code) from error
            raise

    async def _mail(self, thread: Thread, replies: Sequence[Message]) -> EmailMessage:
        last, say = replies[-1], self.catalog.replies(replies[-1].language)
        is_a_persons = any(each.role == "operator" for each in replies)
        words = self.catalog.widget[say.language]
        parts = [reply_text(each, words, await self._links_for(each, say)) for each in replies]
        footer = "" if is_a_persons else f"-- \n{say('mail.footer')}"
        text = paragraphs(*parts, numbered(offered(last.cards), say), footer)

        parent = thread.parent or Parent(subject="", references=[])
        subject = parent.subject or say("mail.subject")
        subject = subject if subject.lower().startswith("re:") else f"Re: {subject}"
        mail = smtp.new_mail(
            self.settings.mail_from, thread.address, subject, text, own_id(thread.conversation_id, last.seq)
        )
        mail.replace_header("Auto-Submitted", "no" if is_a_persons else "auto-replied")
        if parent.references:
            mail["In-Reply-To"], mail["References"] = parent.references[-1], " ".join(parent.references)
        return mail

    async def _links_for(self, reply: Message, say: Replies) -> dict[str, str]:
        offers = {}
        for card in reply.cards:
            if card.type == "confirm":
                offers[card.action_id] = say("mail.confirm", until=say.moment(card.expires_at))
            elif card.type == "receipt" and card.buttons:
                offers[card.action_id] = say("mail.withdraw")
        return {
            action_id: f"{offer}\n{await self.links.new(reply.conversation_id, action_id)}"
            for action_id, offer in offers.items()
        }
