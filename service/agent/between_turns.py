"""Writing to a conversation in which nobody has just asked anything."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from service.agent.screen import Screen
from service.store import conversations, leases
from service.store.agenda import Agenda
from service.store.events import Events
from service.store.tables import Conversation


@dataclass(frozen=True)
class BetweenTurns:
    events: Events
    database: Database
    clock: Clock

    async def __call__(self, conversation_id: str, speak: Callable[[Session, Conversation], None]) -> None:
        def between(session: Session) -> None:
            conversation = conversations.lock(session, conversation_id)
            if not leases.is_running(conversation, self.clock.now()):  # a turn may be about to say it itself
                speak(session, conversation)

        await self.database.write(between)
        self.events.publish(conversation_id)


def agenda_of(session: Session, conversation: Conversation) -> Agenda:
    return Screen.of(conversations.recent(session, conversation), []).agenda
