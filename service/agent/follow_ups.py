"""What Waybill says when nobody has just asked: an action's outcome, a late answer, an apology for a wait."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError
from fallbacks.trace import current_trace, start_trace
from prompts.catalog import Catalog
from service.actions import journal
from service.actions.receipts import present
from service.agent.ladder import Ladder
from service.agent.turn import Draft
from service.agent.turn_builder import TurnBuilder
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
    builder: TurnBuilder
    ladder: Ladder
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
            drafts = [
                await self.ladder.answer_later(self.builder.build(each, Deadline.after(self.turn_seconds)))
                for each in questions
            ]
            await self._between_turns(ticket.conversation_id, partial(self._answered, ticket, drafts))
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
        latest = list(questions.values())[-QUESTIONS_ANSWERED:]
        return [Lease("", conversation, history, [question], []) for question in latest]

    def _answered(
        self, ticket: Ticket, drafts: list[Draft], session: Session, conversation: Conversation
    ) -> None:
        say, now = self.catalog.replies(conversation.language), self.clock.now()
        if not conversation.operator and tickets.close(session, ticket.reference, journal.SYSTEM, now):
            for draft in drafts:
                text = f"{say('outage.over', reference=ticket.reference)}\n\n{draft.text}"
                conversations.tell(
                    session, conversation, now, text, cards=draft.cards, trace_id=current_trace().id
                )
