"""Hands a channel's message to the runner, as `web/inbox.py` does for the chat API."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.errors import RetryableError
from fallbacks.trace import start_trace
from prompts.catalog import Catalog
from service.agent.runner import TurnRunner
from service.agent.understanding.presses import press_of
from service.channels.plain_text import picked
from service.customers.card_numbers import CardMasker
from service.store import conversations
from service.store.leases import LONGEST_MESSAGE, LONGEST_TURN, length_of
from service.store.tables import Conversation, Message
from service.store.threads import Arrival, Thread
from tools.cards import Button, Press

SECONDS_TO_MASK = 8  # the shop gets a quarter of this, which fits in the five that Chatwoot waits


@dataclass(frozen=True)
class Reception:
    runner: TurnRunner
    cards: CardMasker
    catalog: Catalog
    database: Database
    clock: Clock

    async def masked(self, text: str, conversation: Conversation) -> str:
        """Without card numbers. Call it before the text is stored anywhere."""
        return await self.cards.masked(text, conversation, Deadline.after(SECONDS_TO_MASK))

    async def answer(self, thread: Thread, arrival: Arrival, saw: int, choices: Sequence[Button]) -> None:
        """`saw` is the reply that it answers, and `choices` are that reply's. A second call adds nothing."""
        conversation = await self.database.write(self._tell_notices, thread, arrival)
        if arrival.has_photos:
            label = self.catalog.replies(conversation.language)("photo.sent")
            await self.send(conversation, f"{arrival.key}:photo", label, Press(intent="photo"))

        text, press = arrival.text, arrival.press
        if not press and (choice := picked(text, choices)):
            text, press = choice.label, press_of(choice)
        if text:
            await self.send(conversation, arrival.key, text, press, thread.address, saw)

    async def send(
        self,
        conversation: Conversation,
        client_id: str,
        text: str,
        press: Press | None,
        visitor: str = "",
        saw: int | None = None,
    ) -> Message:
        """Raises unless the reply was stored, since only a stored one is relayed."""
        start_trace()
        reply = await self.runner.send(
            conversation, client_id, text, press, visitor, self.runner.deadline(), saw
        )
        if not reply.seq:
            raise RetryableError("tool", "database_down")
        return reply

    def _tell_notices(self, session: Session, thread: Thread, arrival: Arrival) -> Conversation:
        conversation = conversations.lock(session, thread.conversation_id)
        stored = session.get_one(Arrival, arrival.id)
        say = self.catalog.replies(conversation.language)
        for key in dict.fromkeys([] if conversation.operator else stored.notices):
            conversations.tell(session, conversation, self.clock.now(), say(key), unasked=False)
        stored.notices = []
        return conversation


def is_too_long(text: str) -> bool:
    """The widget would refuse it. In a channel it goes to a person."""
    return len(text) > LONGEST_MESSAGE or length_of(text) > LONGEST_TURN
