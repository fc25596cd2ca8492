"""Working the queue: assigning, noting and deciding a ticket."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlmodel import Session, case, col, select

from fallbacks.clock import Clock
from fallbacks.database import Database
from prompts.catalog import Catalog
from service.actions.actions import Actions
from service.actions.journal import Overtaken
from service.store import audit, conversations, tickets
from service.store.events import Events
from service.store.tables import LIVE, Action, Ticket

Choice = Literal["continue", "edit", "abort", "handled", "afresh"]
Fault = Literal["none", "rule", "agent"]

PAGE = 100
# Money or an order may be wrong right now; then a change that races the warehouse, or a long wait.
FIRST = ("unknown_outcome", "mismatch", "failed_rollback")
# The customer was told that the team has these, so is told when they are closed.
PROMISED = ("handoff", "outage", "outage_question", "unverified", "refused", "refund_owed", "irreversible")


def open_tickets(session: Session, assignee: str | None = None, page: int = 0) -> list[Ticket]:
    rank = case(
        (col(Ticket.kind).in_(FIRST), 0),
        (col(Ticket.urgent) & (col(Ticket.kind) == "approval") & ~col(Ticket.escalated), 1),
        (col(Ticket.urgent), 2),
        (col(Ticket.kind) == "handoff", 3),
        else_=4,
    )
    query = select(Ticket).filter_by(closed_at=None, **({"assignee": assignee} if assignee else {}))
    return list(session.exec(query.order_by(rank, col(Ticket.created_at)).offset(page * PAGE).limit(PAGE)))


def choices_for(ticket: Ticket, action: Action | None) -> list[Choice]:
    if ticket.closed_at:
        return []
    if ticket.kind == "approval":
        return ["continue", "edit", "abort", "handled"]
    if ticket.kind == "waiting":
        return ["abort", "handled"]
    if ticket.kind in ("abandoned", "not_accepted") and action and not action.undoes:
        return ["afresh", "handled"]
    return ["continue", "handled"] if ticket.kind == "token_budget" else ["handled"]


@dataclass(frozen=True)
class Queue:
    actions: Actions
    catalog: Catalog
    events: Events
    database: Database
    clock: Clock

    async def assign(self, reference: str, assignee: str | None, operator: str) -> None:
        def assign(session: Session) -> None:
            ticket = session.get_one(Ticket, reference, with_for_update=True)
            ticket.assignee = assignee
            audit.add(
                session,
                self.clock.now(),
                operator,
                "assigned",
                f"{reference} to {assignee or 'nobody'}",
                conversation_id=ticket.conversation_id,
            )

        await self.database.write(assign)

    async def note(self, reference: str, text: str, operator: str) -> None:
        """Private: neither the customer nor a model ever sees it."""

        def note(session: Session) -> None:
            ticket = session.get_one(Ticket, reference, with_for_update=True)
            ticket.notes = [*ticket.notes, {"by": operator, "at": self.clock.now().isoformat(), "text": text}]

        await self.database.write(note)

    async def decide(
        self,
        reference: str,
        choice: Choice,
        operator: str,
        fault: Fault = "none",
        arguments: dict[str, Any] | None = None,
    ) -> Action | None:
        """Raises `Overtaken` for the slower of two operators, and `BusinessError` for a refused edit.

        Each pause has a ticket of its own, so deciding a ticket decides exactly the verdicts that it showed.
        """

        def load(session: Session) -> tuple[Ticket, Action | None]:
            action_id = session.exec(select(Ticket.action_id).filter_by(reference=reference)).one()
            action = session.get(Action, action_id) if action_id else None  # first, so it is never the newer
            return session.get_one(Ticket, reference), action

        ticket, action = await self.database.read(load)
        if choice not in choices_for(ticket, action):
            raise Overtaken
        acted = await self._act(action, choice, operator, arguments or {}) if action else None

        def close(session: Session) -> None:
            conversation, now = conversations.lock(session, ticket.conversation_id), self.clock.now()
            if not tickets.close(session, reference, operator, now) and not acted:
                raise Overtaken
            if choice == "continue" and ticket.kind == "token_budget":
                conversation.tokens_used = 0
            elif not acted and ticket.kind in PROMISED:
                text = self.catalog.replies(conversation.language)("handoff.handled", reference=reference)
                conversations.tell(session, conversation, now, text)
            session.get_one(Ticket, reference).fault = fault

        await self.database.write(close)
        self.events.publish(ticket.conversation_id)
        return acted

    async def _act(
        self, action: Action, choice: Choice, operator: str, arguments: dict[str, Any]
    ) -> Action | None:
        match choice:
            case "continue":
                return await self.actions.approve(action, operator)
            case "edit":
                return await self.actions.edit(action, arguments, operator)
            case "abort":
                return await self.actions.abort(action, operator)
            case "afresh":
                return await self.actions.start_afresh(action, operator)
        settles = action.state in (*LIVE, "stuck", "abandoned")  # one that is being sent raises `Overtaken`
        return await self.actions.handled_elsewhere(action, operator) if settles else None
