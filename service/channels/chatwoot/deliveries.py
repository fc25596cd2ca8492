"""Stores what Chatwoot delivers. Chatwoot waits only five seconds, so the turn comes later."""

import json
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.errors import FatalError
from fallbacks.repair import whole_characters
from prompts.catalog import Catalog
from service.channels.chatwoot import choices
from service.channels.chatwoot.client import MARK, Chatwoot
from service.channels.chatwoot.events import MessageEvent, StatusEvent, is_signed
from service.channels.chatwoot.posts import note_posted
from service.channels.reception import Reception, is_too_long
from service.channels.relay import Relay, call_a_person
from service.customers.access import Unauthorized, digest
from service.store import conversations, threads
from service.store.leases import LONGEST_TURN
from service.store.tables import Conversation
from service.store.threads import Arrival, Thread
from tools.cards import Press

MOST_AN_HOUR = 60  # messages from one visitor. Past it a person takes over, which also ends a robot's loop
STATUS_EVENTS = ("conversation_status_changed", "conversation_opened", "conversation_resolved")


@dataclass(frozen=True)
class Deliveries:
    secret: str
    chatwoot: Chatwoot
    reception: Reception
    relay: Relay
    catalog: Catalog
    database: Database
    clock: Clock

    async def receive(self, body: bytes, timestamp: str, signature: str) -> None:
        """Raises `ValueError` for an event that it needs and cannot read."""
        if not is_signed(self.secret, body, timestamp, signature, self.clock.now()):
            raise Unauthorized(
                "The signature does not fit WAYBILL_CHATWOOT_SECRET, or is over five minutes old."
            )
        fields = json.loads(whole_characters(body.decode()))
        name = fields.get("event") if isinstance(fields, dict) else None
        if name in STATUS_EVENTS:
            conversation_id = await self.database.write(
                self._status_changed, StatusEvent.model_validate(fields)
            )
        elif name in ("message_created", "message_updated"):
            conversation_id = await self._message(MessageEvent.model_validate(fields))
        else:
            return
        if conversation_id:
            self.relay.wake(conversation_id)

    def _status_changed(self, session: Session, event: StatusEvent) -> str | None:
        """Events come in any order, so the relay asks Chatwoot what the status is."""
        if not (thread := _locked(session, event.key)):
            return None
        threads.call_for_work(session, thread.conversation_id, self.clock.now())
        return thread.conversation_id

    async def _message(self, event: MessageEvent) -> str | None:
        if MARK in event.content_attributes and event.message_type == "outgoing":
            return await self.database.write(self._own_message, event)
        if event.opts_out or not (event.is_from_the_customer or event.is_from_staff):
            return None
        conversation = await self.database.read(self._conversation, event)
        text = await self.reception.masked(event.content.strip()[:LONGEST_TURN], conversation)
        arrival = self._arrival(event, text, conversation)
        try:
            return await self.database.write(self._store, event, conversation, arrival)
        except FatalError as error:
            if error.code != "conflict":
                raise
        # Another delivery began the same thread at the same moment.
        return await self.database.write(self._store, event, conversation, arrival)

    def _conversation(self, session: Session, event: MessageEvent) -> Conversation:
        """A new one is a guest's, whatever the contact's fields say."""
        if thread := threads.with_key(session, "chatwoot", event.key):
            return conversations.get(session, thread.conversation_id)
        return threads.new_conversation("chatwoot", self.catalog.shop.language, self.clock.now())

    def _arrival(self, event: MessageEvent, text: str, conversation: Conversation) -> Arrival:
        arrival = Arrival(key=digest(f"{event.key}/{event.id}"), at=self.clock.now(), text=text)
        a_file = self.catalog.replies(conversation.language)("channel.file")
        if event.is_from_staff:
            arrival.text, arrival.staff = text or a_file, str(event.sender.get("name") or "Chatwoot")
            arrival.own_id, arrival.takes_over = event.id, event.conversation.status == "pending"
            return arrival

        images = (each.data_url for each in event.attachments if each.file_type == "image")
        arrival.photo_urls = list(filter(self.chatwoot.is_own_file, images))
        arrival.replies_to = event.in_reply_to
        if is_too_long(text) or not (text or arrival.photo_urls):  # such as a voice message
            arrival.text, arrival.press = text or a_file, Press(intent="human")
        elif len(event.attachments) > len(arrival.photo_urls):
            arrival.notices = ["channel.unread_file"]
        return arrival

    def _store(
        self, session: Session, event: MessageEvent, new: Conversation, arrival: Arrival
    ) -> str | None:
        remote = event.conversation
        visitor = digest(f"{event.account.id}/{remote.source_id}")
        thread = _locked(session, event.key)
        if threads.has_arrived(session, arrival.key):
            return None
        thread = thread or threads.start(session, new, key=event.key, address=visitor, medium=remote.channel)
        conversation = conversations.get(session, thread.conversation_id)
        conversation.contact = conversation.contact or remote.contact
        if threads.arrivals_from(session, visitor, arrival.at - timedelta(hours=1)) >= MOST_AN_HOUR:
            arrival.press = Press(intent="human")
        threads.arrive(session, thread, arrival)
        return thread.conversation_id

    def _own_message(self, session: Session, event: MessageEvent) -> str | None:
        """Its echo, word that it failed, or a press of one of its buttons."""
        if not (thread := _locked(session, event.key)):
            return None
        now, mark = self.clock.now(), str(event.content_attributes[MARK])
        note_posted(thread, {mark: event.id})
        # The widget sends any value, any number of times. Whether it was offered shows when it is taken.
        press = choices.pressed(event.submitted)
        has_failed = event.content_attributes.get("external_error") and not event.private
        key = digest(f"{event.key}/{event.id}/{event.submitted}/update")
        if not (press or has_failed) or threads.has_arrived(session, key):
            return None
        if has_failed:
            call_a_person(session, thread.conversation_id, "tool.external_error", now)
        threads.arrive(session, thread, Arrival(key=key, at=now, text=event.submitted if press else ""))
        return thread.conversation_id


def _locked(session: Session, key: str) -> Thread | None:
    if thread := threads.with_key(session, "chatwoot", key):
        conversations.lock(session, thread.conversation_id)
        session.refresh(thread)
    return thread
