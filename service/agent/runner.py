"""Runs turns. Every customer message comes in here, and leaves with exactly one reply, in time."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from sqlmodel import Session

from fallbacks.background import Background
from fallbacks.canned import canned_reply
from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError
from fallbacks.trace import current_trace, note, start_trace
from prompts.catalog import Catalog
from prompts.replies import Replies
from service.actions import journal
from service.agent import outages
from service.agent.agent import Agent
from service.agent.screen import orders_on
from service.agent.turn import Reply
from service.agent.turn_builder import TurnBuilder
from service.agent.understanding.classifier import Classifier
from service.agent.understanding.reading import SUPPORT_INTENTS
from service.customers.limits import RateLimited
from service.ops.logs import log_if_a_bug, surviving_errors
from service.ops.objective import outcome_of
from service.ops.recorder import Recorder
from service.ops.switches import Switchboard
from service.store import conversations, leases, rows, tickets, traces
from service.store.events import Events
from service.store.leases import Lease
from service.store.tables import Conversation, Message, TurnRecord
from tools.cards import Press
from tools.reads.support import handoff_card

LOOK_AGAIN = 0.25  # seconds, in case the news that a turn has ended does not arrive


@dataclass
class TurnRunner:
    seconds: float  # for one turn
    capacity: int  # messages in hand before models are left out; at twice as many, new ones are refused
    agent: Agent
    builder: TurnBuilder
    classifier: Classifier
    catalog: Catalog
    switches: Switchboard
    events: Events
    recorder: Recorder
    background: Background
    database: Database
    clock: Clock
    _in_hand: set[str] = field(default_factory=set)
    _taking: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    @property
    def _margin(self) -> float:
        """Kept for each of the last three steps: storing a ticket, storing the reply, and sending it."""
        return min(1.0, self.seconds / 16)

    def deadline(self) -> Deadline:
        return Deadline.after(self.seconds - self._margin)

    def admit(self) -> None:
        if len(self._in_hand) >= 2 * self.capacity:
            self.recorder.no_reply()
            raise RateLimited(5, "Waybill is very busy. Please try again in a moment.")

    async def send(
        self,
        conversation: Conversation,
        client_id: str,
        text: str,
        press: Press | None,
        client: str,
        deadline: Deadline,
        saw: int | None = None,
    ) -> Message:
        """The reply to this message. The turn is a task of its own, and outlives a dropped connection."""
        self.admit()
        message = Message(
            conversation_id=conversation.id,
            role="customer",
            client_id=client_id,
            text=text,
            button=press,
            saw=saw,
            language=conversation.language,
            at=self.clock.now(),
        )
        if not press:
            with surviving_errors():
                message.language = self.classifier.language_of(text) or conversation.language
        return await asyncio.shield(self._start(message, client, deadline))

    def unstored_reply(self, text: str, language: str | None, cause: str = "tool.database_down") -> Message:
        """A true reply for when not even the message may have been stored. `text` is empty for a button."""
        key = "canned.unrecorded"
        with surviving_errors():
            reading = self.classifier.read(text)
            language = language or reading.language
            if text and not reading.urgent:
                key = "canned.low"
        note("fallback", "canned", cause)
        say = self.catalog.replies(language)
        reply = self._reply("", Reply("canned", say(key)), say)
        self.recorder.turn(_timeline(reply, reply), stored=False)
        return reply

    async def renew_leases(self) -> None:
        if self._in_hand:
            await self.database.write(leases.renew, list(self._in_hand), self.clock.now())

    async def take_up_orphan(self, key: tuple[str, int]) -> None:
        """Answer a message whose worker has died."""
        if len(self._in_hand) < self.capacity and (
            message := await self.database.read(rows.get, Message, key)
        ):
            start_trace()
            self._start(message, message.conversation_id, self.deadline())

    def _start(self, message: Message, client: str, deadline: Deadline) -> asyncio.Task[Message]:
        holder = secrets.token_hex(8)
        self._in_hand.add(holder)
        task = self.background.start(self._receive(message, holder, client, deadline))
        task.add_done_callback(lambda _: self._in_hand.discard(holder))
        return task

    async def _receive(self, message: Message, holder: str, client: str, deadline: Deadline) -> Message:
        try:
            while True:
                lease = await self._wait_for_lease(message, holder, deadline)
                if isinstance(lease, Message):
                    return lease
                # Messages that are answered together share the earliest one's deadline.
                head_start = (message.at - lease.asked[0].at).total_seconds()
                until = deadline.leaving(head_start) if 0 < head_start < deadline.remaining else deadline
                answer = await self._answer(lease, client, until.leaving(2 * self._margin))
                if reply := await self._store(lease, answer, until):
                    return reply
        except leases.TooMuchWaiting as error:
            raise RateLimited(5, "Please wait for the reply to your earlier messages.") from error
        except Exception as error:  # noqa: BLE001 - the customer gets a reply, whatever went wrong
            log_if_a_bug(error)
            cause = "tool.database_down" if isinstance(error, AgentError) else "orchestration.bug"
            return self.unstored_reply("" if message.button else message.text, message.language, cause)

    async def _wait_for_lease(self, message: Message, holder: str, deadline: Deadline) -> Lease | Message:
        """Store the message. Then wait for the right to answer it, or for another turn's reply to it."""
        async with deadline.enforced():
            found = await self._take(message, holder)
            self.events.publish(
                message.conversation_id, found.asked[-1] if isinstance(found, Lease) else None
            )
            while not found:
                with self.events.subscribe(message.conversation_id) as news, suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_AGAIN):
                        await news.get()
                found = await self._take(message, holder)
        return found

    async def _take(self, message: Message, holder: str) -> Lease | Message | None:
        """One at a time, or one conversation whose row is locked could occupy every connection."""
        async with self._taking.setdefault(message.conversation_id, asyncio.Lock()):
            return await self.database.write(leases.take, message, holder, self.clock.now())

    async def _answer(self, lease: Lease, client: str, deadline: Deadline) -> Reply:
        """Any error in a turn, a bug included, becomes the canned reply."""
        try:
            async with deadline.enforced() as scope:
                with self.switches.interruptible(lease.conversation.id, scope):
                    overloaded = len(self._in_hand) > self.capacity
                    return await self.agent.take_turn(lease, client, deadline, overloaded=overloaded)
        except Exception as error:  # noqa: BLE001
            log_if_a_bug(error)
            cause = error.error_type if isinstance(error, AgentError) else "orchestration.bug"
            note("fallback", "canned", cause)
            return await self._canned(lease, Deadline(deadline.at + self._margin))  # for the ticket

    async def _canned(self, lease: Lease, deadline: Deadline) -> Reply:
        say = self.catalog.replies(lease.language)
        kind: str | None = "outage"  # if the message cannot even be read, a person must read it
        with suppress(Exception):
            kind = outages.ticket_for(self.builder.understand(lease))

        async def record() -> str:
            reference, _ = await self.database.write(
                tickets.open_for_customer,
                lease.conversation.id,
                str(kind),
                lease.text,
                urgent=True,
                now=self.clock.now(),
            )
            return reference

        text, reference = await canned_reply(say, urgent=bool(kind), record=record, deadline=deadline)
        if not reference:
            return Reply("canned", text)
        return Reply("canned", text, [handoff_card(say, reference)])

    async def _store(self, lease: Lease, answer: Reply, deadline: Deadline) -> Message | None:
        """None if this worker stalled past its lease, so that the turn is now another's."""
        began_with, first = lease.conversation, lease.asked[0]
        say, tokens = self.catalog.replies(lease.language), current_trace().tokens

        def store(session: Session) -> tuple[Message, TurnRecord] | None:
            conversation = conversations.lock(session, began_with.id)
            if conversation.turn_holder != lease.holder:
                return None
            # A person who stepped in during the turn is never talked over.
            stepped_in = conversation.operator and not began_with.operator
            said = Reply("human", say("human.delivered")) if stepped_in else answer
            reply = self._reply(conversation.id, said, say)
            remember(session, conversation, said, tokens)
            timeline = _timeline(first, reply)
            session.add(timeline)
            return leases.answer(session, conversation, lease.asked, reply), timeline

        try:
            async with deadline.enforced():
                stored = await self.database.write(store)
        except AgentError:  # an answer that cannot be stored is still true, and still sent
            if any(card.type == "confirm" for card in answer.cards):  # but only a stored card works
                return self.unstored_reply("", say.language)
            unstored = self._reply(began_with.id, answer, say)
            self.recorder.turn(_timeline(first, unstored), stored=False)
            return unstored
        if not stored:
            return None
        reply, timeline = stored
        self.recorder.turn(timeline, stored=True, first=first.seq == 1, topic=_new_topic(lease, reply))
        self.events.publish(began_with.id, reply)
        return reply

    def _reply(self, conversation_id: str, draft: Reply, say: Replies) -> Message:
        return Message(
            conversation_id=conversation_id,
            role="agent",
            text=draft.text,
            cards=draft.cards,
            language=say.language,
            intent=draft.intent,
            agenda=draft.agenda,
            stopped=draft.stopped,
            found_nothing=draft.found_nothing,
            level=draft.level,
            model=draft.model,
            trace_id=current_trace().id,
            at=self.clock.now(),
        )


def _new_topic(lease: Lease, reply: Message) -> str:
    """What they wrote about, unless they have before. An "ok" or a button in mid-conversation is no topic."""
    if reply.intent in (*SUPPORT_INTENTS, "other_change"):
        return "" if any(each.intent == reply.intent for each in lease.history) else str(reply.intent)
    return "other" if reply.intent == "other" and not lease.history else ""


def _timeline(asked: Message, reply: Message) -> TurnRecord:
    record = traces.record(current_trace(), reply.conversation_id, str(reply.level), reply.at)
    record.outcome = outcome_of(record, ticketed=bool(reply.cards))
    # A turn that was taken up from a dead worker began, for the customer, before this trace did.
    record.duration_ms = max(record.duration_ms, round((reply.at - asked.at).total_seconds() * 1000))
    return record


def remember(session: Session, conversation: Conversation, reply: Reply, tokens: int) -> None:
    """What a conversation keeps of a reply, beside the message itself."""
    journal.note_told(session, conversation.id, reply.cards)  # first, since it flushes what has changed
    conversation.tokens_used += tokens
    if reply.summary:
        conversation.summary, conversation.summary_through = reply.summary.text, reply.summary.through
    conversations.remember_orders(session, conversation, orders_on(reply.cards))
