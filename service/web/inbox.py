"""From a request to a turn: check the token and the limits, and hand the message to the runner."""

import secrets
from dataclasses import dataclass

from litestar.exceptions import NotFoundException

from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError
from fallbacks.trace import start_trace
from prompts.catalog import Catalog
from service.agent.runner import TurnRunner
from service.customers.card_numbers import CardMasker
from service.customers.limits import Limits
from service.customers.shares import CHARACTER, MESSAGE
from service.store import action_rows, conversations
from service.store.tables import Message
from service.web.door import Door
from service.web.requests import AnyRequest, client_of
from service.web.schemas import NewMessage
from tools.cards import Press


@dataclass(frozen=True)
class Inbox:
    """With the database down no token can be checked, so the reply then holds nothing private."""

    door: Door
    limits: Limits
    cards: CardMasker
    runner: TurnRunner
    catalog: Catalog
    database: Database

    async def send(self, request: AnyRequest, conversation_id: str, message: NewMessage) -> Message:
        deadline, press = self._begin(), message.button
        try:
            async with deadline.enforced():
                conversation = await self.door.open(
                    request, conversation_id, MESSAGE + CHARACTER * message.length
                )
        except AgentError:
            return self.runner.unstored_reply(message.text, language=None)
        await self.limits.message(conversation.id)
        text = await self.cards.masked(message.text, conversation, deadline)
        if press and "reason" in press.values:
            press.values["reason"] = await self.cards.masked(press.values["reason"], conversation, deadline)
        return await self.runner.send(
            conversation, message.client_id, text, press, client_of(request), deadline
        )

    async def answer_card(
        self, request: AnyRequest, conversation_id: str, action_id: str, choice: str
    ) -> Message:
        """`choice` is confirm or decline."""
        deadline = self._begin()
        try:
            async with deadline.enforced():
                conversation = await self.door.open(request, conversation_id, MESSAGE)
                if not await self.database.read(action_rows.was_offered, action_id, conversation.id):
                    raise NotFoundException("This conversation has no such card.")
                press = Press(intent=choice, values={"action_id": action_id})
                earlier = await self.database.read(conversations.unanswered_press, conversation.id, press)
        except AgentError:
            return self.runner.unstored_reply("", language=None)
        await self.limits.message(conversation.id)
        # Pressing again before any reply, as after a crash, is the same message, and so gets one receipt.
        client_id = earlier.client_id if earlier and earlier.client_id else secrets.token_hex()
        label = self.catalog.replies(conversation.language)(f"button.{choice}")
        return await self.runner.send(conversation, client_id, label, press, "", deadline)

    def _begin(self) -> Deadline:
        self.runner.admit()
        start_trace()
        return self.runner.deadline()
