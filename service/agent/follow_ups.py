"""What Waybill says when nobody has just asked: an action's outcome, a late answer, an apology for a wait."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from sqlmodel import Session, col, select, update

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError
from fallbacks.trace import current_trace, start_trace
from service.actions import journal
from service.actions.receipts import present
from service.agent.ladder import Ladder
from service.agent.turn import Draft
from service.agent.turn_builder import TurnBuilder
from service.ops.recorder import Recorder
from service.store import conversations, leases, tickets
from service.store.events import Events
from service.store.leases import Lease
from service.store.tables import Action, Conversation, Message, Offer, Ticket
from tools.reads.support import contact_card

AT_ONCE = 50
ASK_AGAIN = timedelta(seconds=15)


@dataclass(frozen=True)
class FollowUps:
    turns: TurnBuilder
    ladder: Ladder
    database: Database
    events: Events
    recorder: Recorder
    clock: Clock

    async def announce_outcomes(self) -> None:
        news = select(Offer).where(col(Offer.news)).limit(AT_ONCE)
        for offer in await self.database.read(lambda session: session.exec(news).all()):
            await self._between_turns(offer.conversation_id, partial(self._announce, offer))

    async def keep_ticket_promises(self) -> None:
        due = (
            select(Ticket)
            .where(col(Ticket.due_at) <= self.clock.now())
            .order_by(col(Ticket.due_at))
            .limit(AT_ONCE)
        )
        for ticket in await self.database.read(lambda session: session.exec(due).all()):
            if ticket.kind == "handoff":
                await self._between_turns(ticket.conversation_id, partial(self._nobody_came, ticket))
                continue
            trace = start_trace()
            with suppress(AgentError):  # still down
                if claim := await self.database.write(partial(self._claim_questions, ticket=ticket)):
                    drafts = [await self._answer(claim, question) for question in claim.asked]
                    await self._between_turns(ticket.conversation_id, partial(self._answered, ticket, drafts))
                    self.recorder.background(trace, ticket.conversation_id)

    async def _between_turns(
        self, conversation_id: str, speak: Callable[[Session, Conversation], None]
    ) -> None:
        def between(session: Session) -> None:
            conversation = conversations.lock(session, conversation_id)
            if not leases.is_running(
                conversation, self.clock.now()
            ):  # that turn may be about to say it itself
                speak(session, conversation)

        await self.database.write(between)
        self.events.publish(conversation_id)

    def _announce(self, offer: Offer, session: Session, conversation: Conversation) -> None:
        action = session.get_one(Action, offer.action_id, with_for_update=True)
        if session.get_one(Offer, (action.id, conversation.id)).news:
            result = present(action, self.turns.catalog.replies(conversation.language))
            cards = [card.model_dump(mode="json") for card in result.cards]
            conversations.tell(
                session, conversation, self.clock.now(), result.message, cards=cards, trace_id=action.trace_id
            )
            journal.told(session, conversation.id, cards)

    def _nobody_came(self, seen: Ticket, session: Session, conversation: Conversation) -> None:
        ticket = session.get_one(Ticket, seen.reference)
        say = self.turns.catalog.replies(conversation.language)
        now = self.clock.now()
        if ticket.due_at and say.shop.is_open(ticket.created_at):
            text = say("handoff.nobody", reference=ticket.reference)
            conversations.tell(
                session, conversation, now, text, cards=[contact_card(say).model_dump(mode="json")]
            )
        ticket.due_at = None

    def _claim_questions(self, session: Session, ticket: Ticket) -> Lease | None:
        """The questions that got the canned reply, unless another worker is on them."""
        now = self.clock.now()
        same = col(Ticket.reference) == ticket.reference, col(Ticket.due_at) == ticket.due_at
        later = now + min(timedelta(minutes=5), max(ASK_AGAIN, (now - ticket.created_at) / 4))
        if not session.exec(update(Ticket).where(*same).values(due_at=later)).rowcount:
            return None
        conversation = session.get_one(Conversation, ticket.conversation_id)
        recent = conversations.recent(session, conversation)
        canned = {m.seq for m in recent if any(card.get("reference") == ticket.reference for card in m.cards)}
        questions = {message.text: message for message in recent if message.answered_by in canned}
        if conversation.operator or not questions:
            return None
        return Lease(
            "", conversation, [m for m in recent if m.seq < min(canned)], list(questions.values())[-3:], []
        )

    async def _answer(self, claim: Lease, question: Message) -> Draft:
        alone = Lease("", claim.conversation, claim.history, [question], [])
        return await self.ladder.answer_later(
            self.turns.begin(alone, Deadline.after(self.ladder.settings.deadline))
        )

    def _answered(
        self, ticket: Ticket, drafts: list[Draft], session: Session, conversation: Conversation
    ) -> None:
        say, now = self.turns.catalog.replies(conversation.language), self.clock.now()
        if not conversation.operator and tickets.close(session, ticket.reference, "system", now):
            for draft in drafts:
                cards = [card.model_dump(mode="json") for card in draft.cards]
                text = f"{say('outage.over', reference=ticket.reference)}\n\n{draft.text}"
                conversations.tell(session, conversation, now, text, cards=cards, trace_id=current_trace().id)
