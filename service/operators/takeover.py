"""A person in a conversation. While they have it, the agent is silent."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from prompts.catalog import Catalog
from service.actions.journal import Overtaken
from service.store import audit, conversations, tallies, tickets
from service.store.events import Events
from service.store.tables import Conversation


@dataclass(frozen=True)
class Takeover:
    """Each call raises `Overtaken` if the conversation is not as the operator took it to be."""

    catalog: Catalog
    database: Database
    events: Events
    clock: Clock

    async def take(self, conversation_id: str, operator: str, from_operator: str | None = None) -> None:
        def take(session: Session, conversation: Conversation) -> None:
            if conversation.operator != from_operator:
                raise Overtaken
            conversation.operator = operator
            for ticket in tickets.open_with(session, conversation_id=conversation.id, kind="handoff"):
                ticket.assignee, ticket.due_at = operator, None
            if not from_operator:
                tallies.count(session, self.clock.now(), "takeovers")
                self._say(session, conversation, "human.joined")

        await self._change(conversation_id, operator, "takeover", take)

    async def write(self, conversation_id: str, operator: str, text: str) -> None:
        def write(session: Session, conversation: Conversation) -> None:
            if conversation.operator != operator:
                raise Overtaken
            conversations.tell(session, conversation, self.clock.now(), text, role="operator", level="human")

        await self._change(conversation_id, operator, "wrote", write)

    async def hand_back(self, conversation_id: str, operator: str, note: str) -> None:
        """The note is for the agent. The customer does not see it."""

        def hand_back(session: Session, conversation: Conversation) -> None:
            if not conversation.operator:
                raise Overtaken
            conversation.operator = None
            if note:
                conversations.tell(session, conversation, self.clock.now(), note, role="note", level="human")
            for ticket in tickets.open_with(session, conversation_id=conversation.id, kind="handoff"):
                tickets.close(session, ticket.reference, operator, self.clock.now())
            self._say(session, conversation, "human.left")

        await self._change(conversation_id, operator, "handed_back", hand_back)

    async def pause(self, conversation_id: str, operator: str, *, paused: bool) -> None:
        """While it is paused, none of the conversation's changes starts."""

        def pause(_session: Session, conversation: Conversation) -> None:
            conversation.paused = paused

        await self._change(conversation_id, operator, "paused" if paused else "resumed", pause)

    async def _change(
        self, conversation_id: str, operator: str, step: str, change: Callable[[Session, Conversation], None]
    ) -> None:
        def transact(session: Session) -> None:
            change(session, conversations.lock(session, conversation_id))
            audit.add(session, self.clock.now(), operator, step, "", conversation_id=conversation_id)

        await self.database.write(transact)
        self.events.publish(conversation_id)

    def _say(self, session: Session, conversation: Conversation, key: str) -> None:
        text = self.catalog.replies(conversation.language)(key)
        conversations.tell(session, conversation, self.clock.now(), text, level="human", unasked=False)
