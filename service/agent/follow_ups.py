"""What Waybill says when nobody has just asked: an action's outcome, a late answer, an apology for a wait."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from itertools import groupby

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError
from fallbacks.trace import current_trace, start_trace
from prompts.catalog import Catalog
from service.actions import journal
from service.actions.receipts import present
from service.actions.states import STATES
from service.agent.agent import Agent
from service.agent.runner import remember
from service.agent.screen import Screen
from service.agent.turn import Reply
from service.ops.recorder import Recorder
from service.store import action_rows, conversations, leases, rows, tickets
from service.store.events import Events
from service.store.leases import Lease
from service.store.tables import Conversation, Offer, Ticket
from tools.reads.support import contact_card

SOONEST_RETRY, LATEST_RETRY = timedelta(seconds=15), timedelta(minutes=5)
QUESTIONS_ANSWERED = 3  # the latest of those that were asked during an outage


@dataclass(frozen=True)
class FollowUps:
    agent: Agent
    turn_seconds: float
    catalog: Catalog
    events: Events
    recorder: Recorder
    database: Database
    clock: Clock

    async def announce(self, offer: tuple[str, str]) -> None:
        """Tell a conversation what has become of an action."""
        action_id, conversation_id = offer
        await self._between_turns(conversation_id, partial(self._announce, action_id))

    async def keep_promise(self, reference: str) -> None:
        """A ticket promised a person, or an answer once an outage was over."""
        ticket = await self.database.read(rows.get, Ticket, reference)
        if ticket and ticket.kind == "handoff":
            await self._between_turns(ticket.conversation_id, partial(self._nobody_came, reference))
        elif ticket:
            with suppress(AgentError):  # still down
                await self._answer_questions(ticket)

    async def _between_turns(
        self, conversation_id: str, speak: Callable[[Session, Conversation], None]
    ) -> None:
        def between(session: Session) -> None:
            conversation = conversations.lock(session, conversation_id)
            if not leases.is_running(conversation, self.clock.now()):  # a turn may be about to say it itself
                speak(session, conversation)

        await self.database.write(between)
        self.events.publish(conversation_id)

    def _announce(self, action_id: str, session: Session, conversation: Conversation) -> None:
        action = action_rows.lock(session, action_id)
        offer = session.get(Offer, (action_id, conversation.id))
        if offer and offer.news:
            result = present(action, self.catalog.replies(conversation.language))
            conversations.tell(
                session,
                conversation,
                self.clock.now(),
                result.message,
                cards=result.cards,
                trace_id=action.trace_id,
            )
            journal.note_told(session, conversation.id, result.cards)
            if action.more_to_do and STATES[action.state].status != "pending":
                conversation.go_on_at = self.clock.now()

    async def go_on(self, conversation_id: str) -> None:
        """Take up the requests that were waiting for an action, which has now ended."""
        trace = start_trace()
        if lease := await self.database.write(self._take_waiting, conversation_id):
            deadline = Deadline.after(self.turn_seconds)
            async with deadline.enforced():
                reply = await self.agent.take_turn(lease, conversation_id, deadline, overloaded=False)
            await self._between_turns(conversation_id, partial(self._went_on, lease, reply, trace.tokens))
            self.recorder.background(trace, conversation_id)

    def _take_waiting(self, session: Session, conversation_id: str) -> Lease | None:
        conversation, now = conversations.lock(session, conversation_id), self.clock.now()
        if not conversation.go_on_at or conversation.go_on_at > now or leases.is_running(conversation, now):
            return None
        history, actions = (
            conversations.recent(session, conversation),
            action_rows.offered(session, conversation_id),
        )
        agenda = Screen.of(history, []).agenda
        pending = any(
            each.id in agenda.waits_for and STATES[each.state].status == "pending" for each in actions
        )
        if conversation.operator or pending or agenda.question or not agenda.waiting:
            conversation.go_on_at = None
            return None
        conversation.go_on_at = now + timedelta(seconds=self.turn_seconds) + SOONEST_RETRY  # should this fail
        return Lease("", conversation, history, [], actions)

    def _went_on(
        self, lease: Lease, reply: Reply, tokens: int, session: Session, conversation: Conversation
    ) -> None:
        if conversation.last_seq == lease.conversation.last_seq and not conversation.operator:
            conversation.go_on_at = None
            self._tell(session, conversation, reply, tokens)

    def _tell(self, session: Session, conversation: Conversation, reply: Reply, tokens: int = 0) -> None:
        told = {"cards": reply.cards, "agenda": reply.agenda, "level": reply.level, "model": reply.model}
        conversations.tell(
            session, conversation, self.clock.now(), reply.text, trace_id=current_trace().id, **told
        )
        remember(session, conversation, reply, tokens)

    def _nobody_came(self, reference: str, session: Session, conversation: Conversation) -> None:
        ticket = session.get_one(Ticket, reference)
        say = self.catalog.replies(conversation.language)
        if ticket.due_at and say.shop.is_open(ticket.created_at):
            text = say("handoff.nobody", reference=reference)
            conversations.tell(session, conversation, self.clock.now(), text, cards=[contact_card(say)])
        ticket.due_at = None

    async def _answer_questions(self, ticket: Ticket) -> None:
        trace = start_trace()
        if questions := await self.database.write(self._take_questions, ticket.reference):
            replies = [
                await self.agent.answer_late(each, Deadline.after(self.turn_seconds)) for each in questions
            ]
            await self._between_turns(ticket.conversation_id, partial(self._answered, ticket, replies))
            self.recorder.background(trace, ticket.conversation_id)

    def _take_questions(self, session: Session, reference: str) -> list[Lease]:
        """The questions that got the canned reply, unless another worker is on them."""
        ticket, now = session.get_one(Ticket, reference, with_for_update=True), self.clock.now()
        if not ticket.due_at or ticket.due_at > now:
            return []
        ticket.due_at = now + min(LATEST_RETRY, max(SOONEST_RETRY, (now - ticket.created_at) / 4))

        conversation = conversations.get(session, ticket.conversation_id)
        recent = conversations.recent(session, conversation)
        canned = {
            message.seq
            for message in recent
            if any(card.type == "handoff" and card.reference == reference for card in message.cards)
        }
        questions = {message.text: message for message in recent if message.answered_by in canned}
        if conversation.operator or not questions:
            return []
        history = [message for message in recent if message.seq < min(canned)]
        turns = [list(asked) for _, asked in groupby(questions.values(), key=lambda each: each.answered_by)]
        return [Lease("", conversation, history, asked, []) for asked in turns[-QUESTIONS_ANSWERED:]]

    def _answered(
        self, ticket: Ticket, replies: list[Reply], session: Session, conversation: Conversation
    ) -> None:
        say, now = self.catalog.replies(conversation.language), self.clock.now()
        if not conversation.operator and tickets.close(session, ticket.reference, journal.SYSTEM, now):
            since = Screen.of(conversations.recent(session, conversation), []).agenda
            for reply in replies:
                text = f"{say('outage.over', reference=ticket.reference)}\n\n{reply.text}"
                # Whatever has been asked in the meantime stays open.
                agenda = None if since.question or since.waiting else reply.agenda
                self._tell(session, conversation, replace(reply, text=text, agenda=agenda))
