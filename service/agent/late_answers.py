"""Answers that had to wait: for an outage to end, or for an action to be approved."""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from itertools import groupby

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.trace import current_trace, start_trace
from prompts.catalog import Catalog
from service.actions import journal
from service.actions.states import STATES
from service.agent.agent import Agent
from service.agent.between_turns import BetweenTurns, agenda_of
from service.agent.memory import KEPT_MESSAGES
from service.agent.runner import remember
from service.agent.screen import Screen
from service.agent.turn import Reply
from service.ops.recorder import Recorder
from service.store import action_rows, conversations, leases, tickets
from service.store.leases import Lease
from service.store.tables import Conversation, Ticket

SOONEST_RETRY, LATEST_RETRY = timedelta(seconds=15), timedelta(minutes=5)
MOST_QUESTIONS = 10  # from one outage. A ticket with more stays with the team
SEARCHED = 200  # messages


@dataclass(frozen=True)
class LateAnswers:
    agent: Agent
    between_turns: BetweenTurns
    turn_seconds: float
    catalog: Catalog
    recorder: Recorder
    database: Database
    clock: Clock

    async def go_on(self, conversation_id: str) -> None:
        """Take up the requests that were waiting for an action, which has now ended."""
        trace = start_trace()
        if lease := await self.database.write(self._take_waiting, conversation_id):
            deadline = Deadline.after(self.turn_seconds)
            async with deadline.enforced():
                reply = await self.agent.take_turn(lease, conversation_id, deadline, overloaded=False)
            await self.between_turns(conversation_id, partial(self._went_on, lease, reply, trace.tokens))
            self.recorder.background(trace, conversation_id)

    def _take_waiting(self, session: Session, conversation_id: str) -> Lease | None:
        conversation, now = conversations.lock(session, conversation_id), self.clock.now()
        if not conversation.go_on_at or conversation.go_on_at > now or leases.is_running(conversation, now):
            return None
        history = conversations.recent(session, conversation)
        actions = action_rows.known_to(session, conversation)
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
        told = {name: getattr(reply, name) for name in ("cards", "agenda", "stopped", "level", "model")}
        conversations.tell(
            session, conversation, self.clock.now(), reply.text, trace_id=current_trace().id, **told
        )
        remember(session, conversation, reply, tokens)

    async def answer_questions(self, ticket: Ticket) -> None:
        """Those that an outage left unanswered. Raises while it lasts."""
        trace = start_trace()
        if questions := await self.database.write(self._take_questions, ticket.reference):
            replies = [
                await self.agent.answer_late(each, Deadline.after(self.turn_seconds)) for each in questions
            ]
            await self.between_turns(ticket.conversation_id, partial(self._answered, ticket, replies))
            self.recorder.background(trace, ticket.conversation_id)

    def _take_questions(self, session: Session, reference: str) -> list[Lease]:
        """The questions that got the canned reply, unless another worker is on them."""
        ticket, now = session.get_one(Ticket, reference, with_for_update=True), self.clock.now()
        if not ticket.due_at or ticket.due_at > now:
            return []
        ticket.due_at = now + min(LATEST_RETRY, max(SOONEST_RETRY, (now - ticket.created_at) / 4))

        conversation = conversations.get(session, ticket.conversation_id)
        recent = conversations.latest_messages(session, conversation.id, SEARCHED)  # summarised ones too
        canned = {
            message.seq
            for message in recent
            if any(card.type == "handoff" and card.reference == reference for card in message.cards)
        }
        questions = {message.text: message for message in recent if message.answered_by in canned}
        if conversation.operator or not 0 < len(questions) <= MOST_QUESTIONS:
            return []
        history = [message for message in recent if message.seq < min(canned)][-KEPT_MESSAGES:]
        turns = [list(asked) for _, asked in groupby(questions.values(), key=lambda each: each.answered_by)]
        return [Lease("", conversation, history, asked, []) for asked in turns]

    def _answered(
        self, ticket: Ticket, replies: list[Reply], session: Session, conversation: Conversation
    ) -> None:
        say, now = self.catalog.replies(conversation.language), self.clock.now()
        if not conversation.operator and tickets.close(session, ticket.reference, journal.SYSTEM, now):
            since = agenda_of(session, conversation)
            for reply in replies:
                text = f"{say('outage.over', reference=ticket.reference)}\n\n{reply.text}"
                # Whatever has been asked in the meantime stays open.
                agenda = None if since.question or since.waiting else reply.agenda
                self._tell(session, conversation, replace(reply, text=text, agenda=agenda))
