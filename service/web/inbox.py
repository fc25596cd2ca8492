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
from service.customers.access import Access
from service.customers.limits import Limits
from service.store import action_rows, conversations
from service.store.tables import Message
from service.web.schemas import NewMessage
from tools.cards import Press


@dataclass(frozen=True)
class Inbox:
    """With the database down no token can be checked, but the reply then tells nobody anything private."""

    access: Access
    limits: Limits
    runner: TurnRunner
    catalog: Catalog
    database: Database

    async def send(self, conversation_id: str, token: str, message: NewMessage, client: str) -> Message:
        deadline = self._begin()
        try:
            async with deadline.enforced():
                conversation = await self.access.open(conversation_id, token)
        except AgentError:
            return self.runner.unstored_reply(message.text, language=None)
        await self.limits.message(conversation.id)
        return await self.runner.send(
            conversation, message.client_id, message.text, message.button, client, deadline
        )

    async def answer_card(self, conversation_id: str, token: str, action_id: str, choice: str) -> Message:
        """`choice` is confirm or decline."""
        deadline = self._begin()
        try:
            async with deadline.enforced():
                conversation = await self.access.open(conversation_id, token)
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
