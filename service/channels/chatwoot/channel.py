"""Answers what has arrived from Chatwoot, and posts the replies."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError, FatalError
from prompts.catalog import Catalog
from service.channels.attachments import attach_photos, cleaned_photos
from service.channels.chatwoot import choices, posts
from service.channels.chatwoot.client import Chatwoot, Remote
from service.channels.chatwoot.staff import OPENS_THE_CONVERSATION, Staff
from service.channels.plain_text import numbered, paragraphs, picked, reply_text
from service.channels.reception import Reception
from service.channels.relay import call_a_person
from service.customers.photos import MOST_PHOTOS
from service.store import rows, threads
from service.store.tables import Conversation, Message
from service.store.threads import Arrival, Thread

FILE_MAY_BE_LATE = timedelta(seconds=20)  # its link can be delivered before it is stored
SECONDS_TO_DOWNLOAD = 20


@dataclass(frozen=True)
class ChatwootChannel:
    chatwoot: Chatwoot
    poster: posts.Poster
    staff: Staff
    reception: Reception
    catalog: Catalog
    database: Database
    clock: Clock

    async def take(self, thread: Thread, arrival: Arrival) -> None:
        try:
            thread, remote = await self._look(thread)
        except FatalError:
            return  # the conversation has been deleted there
        if arrival.staff:
            # A reply alone leaves it pending, and then nobody could hand it back.
            if arrival.takes_over and remote.status == "pending":
                await self._open_for_staff(thread)
            await self.database.write(self.staff.record_reply, thread, arrival)
            return

        if arrival.photo_urls:
            arrival = await self._with_photos(thread, arrival)
        saw = posts.reply_seen(thread, arrival)
        if pressed := choices.pressed(arrival.text):
            saw, arrival.text = pressed
        shown = await self.database.read(rows.get, Message, (thread.conversation_id, saw))
        offered = choices.choices_in(self.catalog.replies(shown.language), shown.cards) if shown else []
        if pressed and not picked(arrival.text, offered):
            return  # a value that was never offered
        # A typed "1" picks a choice only from a numbered list. Under buttons, it may be a quantity.
        is_numbered = any(each.seq == saw and not each.has_buttons for each in thread.posts)
        await self.reception.answer(thread, arrival, saw, offered if pressed or is_numbered else [])

    async def deliver(self, thread: Thread, conversation: Conversation, replies: Sequence[Message]) -> None:
        was_with_staff = thread.with_staff
        thread, remote = await self._look(thread)
        replies = [each for each in replies if each.seq > posts.posted_through(thread)]
        staff_wrote = any(each.staff for each in await self.database.read(threads.waiting, conversation.id))
        if not was_with_staff and (remote.is_with_staff or remote.staff_wrote_last or staff_wrote):
            replies = list(filter(_is_news, replies))  # a person who stepped in is not talked over
        try:
            if replies and not remote.can_reply:  # WhatsApp and others allow a reply only for 24 hours
                raise FatalError("tool", "too_late")
            if replies:
                await self._post(thread, replies)
        except FatalError as error:
            # Not left to the relay: this ticket must exist now, to be passed on with the others.
            await self.database.write(call_a_person, conversation.id, error.error_type, self.clock.now())
        await self._pass_tickets_on(thread)

    async def _look(self, thread: Thread) -> tuple[Thread, Remote]:
        remote = await self.chatwoot.conversation(thread.key)
        return await self.database.write(self.staff.follow, thread, remote), remote

    async def _post(self, thread: Thread, replies: Sequence[Message]) -> None:
        """As one message, since two can swap places on their way."""
        last, say = replies[-1], self.catalog.replies(replies[-1].language)
        words = self.catalog.widget[say.language]
        text = paragraphs(*(reply_text(each, words) for each in replies))
        offered = choices.choices_in(say, last.cards)
        buttons = choices.as_buttons(offered, last.seq, text, thread.medium)
        if not buttons:
            text = paragraphs(text, numbered(offered, say))
        await self.poster.reply(thread, last.seq, text, buttons)

    async def _pass_tickets_on(self, thread: Thread) -> None:
        for ticket, note in await self.database.read(self.staff.notes_due, thread):
            await self.poster.note(thread, ticket.reference, note)
            if ticket.kind in OPENS_THE_CONVERSATION:
                await self._open_for_staff(thread)
            await self.database.write(_note_passed_on, thread, ticket.reference)

    async def _open_for_staff(self, thread: Thread) -> None:
        await self.chatwoot.open_for_staff(thread.key)
        await self.database.write(self.staff.give_to_staff, thread)

    async def _with_photos(self, thread: Thread, arrival: Arrival) -> Arrival:
        images, missing = [], []
        for url in arrival.photo_urls[: MOST_PHOTOS + 1]:
            try:
                async with Deadline.after(SECONDS_TO_DOWNLOAD).enforced("tool", "timeout"):
                    images.append(await self.chatwoot.download(url))
            except AgentError:
                if self.clock.now() < arrival.at + FILE_MAY_BE_LATE:
                    raise
                missing.append("photo.not_an_image")
        jpegs, notices = await cleaned_photos(images)

        def attach(session: Session) -> Arrival:
            stored = session.get_one(Arrival, arrival.id)
            stored.photo_urls, stored.notices = [], [*stored.notices, *missing, *notices]
            attach_photos(session, thread.conversation_id, stored, jpegs)
            return stored

        return await self.database.write(attach)


def _is_news(reply: Message) -> bool:
    return reply.unasked or any(card.type == "receipt" for card in reply.cards)


def _note_passed_on(session: Session, held: Thread, reference: str) -> None:
    thread = posts.locked(session, held)
    thread.noted = [*thread.noted, reference]
