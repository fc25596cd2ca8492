"""The front desk: every customer message comes in here, and leaves with exactly one reply, in time."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from sqlmodel import Session

from fallbacks.background import Background
from fallbacks.canned import canned_reply
from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError
from fallbacks.trace import current_trace, note, start_trace
from prompts.replies import Replies
from service.actions import journal
from service.agent.ladder import Ladder
from service.agent.turn import READ_INTENTS, Draft, Press, Turn, orders_shown
from service.agent.turn_builder import TurnBuilder
from service.customers.card_numbers import mask_cards
from service.customers.limits import RateLimited
from service.ops.logs import log_bug
from service.ops.objective import outcome_of
from service.ops.recorder import Recorder
from service.ops.switches import Switchboard
from service.store import conversations, leases, traces
from service.store.events import Events
from service.store.leases import Lease
from service.store.tables import Conversation, Mention, Message, TurnRecord
from tools.cards import Card, HandoffCard

ORDERS_REMEMBERED = 10
LOOK_AGAIN = 0.25  # seconds, in case the news that a turn has ended does not arrive


@dataclass
class TurnRunner:
    seconds: float  # for one turn
    capacity: int  # messages in hand before models are left out; at twice as many, new ones are refused
    turns: TurnBuilder
    ladder: Ladder
    database: Database
    switches: Switchboard
    events: Events
    background: Background
    recorder: Recorder
    clock: Clock
    _in_hand: set[str] = field(default_factory=set)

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
        self, conversation: Conversation, client_id: str, text: str, press: Press | None, deadline: Deadline
    ) -> Message:
        """The reply to this message. The turn is a task of its own, and outlives a dropped connection."""
        self.admit()
        if press and "reason" in press.values:
            press.values["reason"] = mask_cards(press.values["reason"])
        message = Message(
            conversation_id=conversation.id,
            role="customer",
            client_id=client_id,
            text=mask_cards(text),
            button=press.model_dump() if press else None,
            language=(not press and self.turns.classifier.language_of(text)) or conversation.language,
            at=self.clock.now(),
        )
        return await asyncio.shield(self._start(message, deadline))

    def without_database(self, text: str, language: str | None = None) -> Message:
        """A true reply for when not even the message could be stored."""
        reading = self.turns.read(text, None)
        say = self.turns.catalog.replies(language or reading.language)
        note("fallback", "canned", "tool.database_down")
        reply = self._reply(
            "", Draft("canned", say("canned.unrecorded" if reading.urgent or not text else "canned.low")), say
        )
        self.recorder.turn(_timeline(reply, reply), stored=False)
        return reply

    async def renew_leases(self) -> None:
        if self._in_hand:
            await self.database.write(
                partial(leases.renew, holders=list(self._in_hand), now=self.clock.now())
            )

    async def take_up_orphans(self) -> None:
        """Answer the messages of a worker that has died."""
        room = max(0, self.capacity - len(self._in_hand))
        for message in await self.database.read(partial(leases.orphans, now=self.clock.now(), limit=room)):
            start_trace()
            self._start(message, self.deadline())

    def _start(self, message: Message, deadline: Deadline) -> asyncio.Task[Message]:
        self._in_hand.add(holder := secrets.token_hex(8))
        task = self.background.start(self._receive(message, holder, deadline))
        task.add_done_callback(lambda _: self._in_hand.discard(holder))
        return task

    async def _receive(self, message: Message, holder: str, deadline: Deadline) -> Message:
        try:
            while isinstance(claim := await self._claim(message, holder, deadline), Lease):
                # Messages that are answered together share the earliest one's deadline.
                waited = (message.at - claim.asked[0].at).total_seconds()
                until = deadline.leaving(waited if 0 < waited < deadline.remaining else 0)
                turn = self.turns.begin(claim, until.leaving(2 * self._margin))
                if reply := await self._store(turn, await self._answer(turn), holder, until):
                    return reply
        except AgentError:
            return self.without_database("" if message.button else message.text, message.language)
        return claim

    async def _claim(self, message: Message, holder: str, deadline: Deadline) -> Message | Lease:
        """Wait until the message is answered, or it is this task's turn to answer it."""
        announced = False
        async with deadline.enforced():
            while True:
                claim = await self.database.write(
                    lambda session: leases.claim(session, message, holder, self.clock.now())
                )
                if not announced:
                    announced = True
                    self.events.publish(message.conversation_id)
                if claim:
                    return claim
                with self.events.subscribe(message.conversation_id) as news, suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_AGAIN):
                        await news.get()

    async def _answer(self, turn: Turn) -> Draft:
        """The one outermost handler: any error, a bug included, becomes the canned reply."""
        try:
            async with turn.terms.deadline.enforced() as scope:
                with self.switches.interruptible(turn.conversation.id, scope):
                    return await self.ladder.answer(turn, overloaded=len(self._in_hand) > self.capacity)
        except AgentError as error:
            note("fallback", "canned", error.error_type)
        except Exception as error:  # noqa: BLE001
            log_bug(error)
            note("fallback", "canned", "orchestration.bug")

        async def record() -> str:
            kind = (
                "outage_question"
                if turn.intent in READ_INTENTS and not turn.reading.wants_change
                else "outage"
            )
            return (await self.turns.open_ticket(turn.conversation.id, kind, turn.text, urgent=True))[0]

        urgent = turn.reading.urgent or bool(turn.order_ids)
        until = turn.terms.deadline.leaving(-self._margin)
        text, reference = await canned_reply(turn.say, urgent=urgent, record=record, deadline=until)
        cards: list[Card] = (
            [HandoffCard(reference=reference, note=turn.say("handoff.note"))] if reference else []
        )
        return Draft("canned", text, cards)

    async def _store(self, turn: Turn, draft: Draft, holder: str, deadline: Deadline) -> Message | None:
        """None if this worker stalled past its lease, so that the turn is now another's."""

        def store(session: Session) -> tuple[Message, TurnRecord] | None:
            conversation = conversations.lock(session, turn.conversation.id)
            if conversation.turn_holder != holder:
                return None
            # A person who stepped in during the turn is never talked over.
            stepped_in = conversation.operator and not turn.conversation.operator
            reply = self._reply(
                conversation.id,
                Draft("human", turn.say("human.delivered")) if stepped_in else draft,
                turn.say,
            )
            reply.intent = turn.intent
            conversation.tokens_used += turn.tokens
            conversation.summary = turn.conversation.summary
            conversation.summary_through = turn.conversation.summary_through
            shown = orders_shown(reply.cards)
            for order_id in set(shown) - set(conversation.order_ids):
                session.merge(Mention(order_id=order_id, conversation_id=conversation.id))
            conversation.order_ids = list(dict.fromkeys([*shown, *conversation.order_ids]))[
                :ORDERS_REMEMBERED
            ]
            session.add(timeline := _timeline(turn.asked[0], reply))
            journal.told(session, conversation.id, reply.cards)
            return leases.answer(session, conversation, turn.asked, reply), timeline

        try:
            async with deadline.enforced():
                stored = await self.database.write(store)
        except AgentError:  # an answer that cannot be stored is still true, and still sent
            unstored = self._reply(turn.conversation.id, draft, turn.say)
            self.recorder.turn(_timeline(turn.asked[0], unstored), stored=False)
            return unstored
        if not stored:
            return None
        self.recorder.turn(stored[1], stored=True, first=turn.asked[0].seq == 1)
        self.events.publish(turn.conversation.id)
        return stored[0]

    def _reply(self, conversation_id: str, draft: Draft, say: Replies) -> Message:
        return Message(
            conversation_id=conversation_id,
            role="agent",
            text=draft.text,
            cards=[card.model_dump(mode="json") for card in draft.cards],
            language=say.language,
            level=draft.level,
            model=draft.model,
            trace_id=current_trace().id,
            at=self.clock.now(),
        )


def _timeline(asked: Message, reply: Message) -> TurnRecord:
    record = traces.record(current_trace(), reply.conversation_id, str(reply.level), reply.at)
    record.outcome = outcome_of(record, ticketed=bool(reply.cards))
    # A turn that was taken up from a dead worker began, for the customer, before this trace did.
    record.duration_ms = max(record.duration_ms, round((reply.at - asked.at).total_seconds() * 1000))
    return record
