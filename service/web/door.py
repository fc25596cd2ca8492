"""What every request of the chat API passes first: its token, and its visitor's pace."""

from dataclasses import dataclass

from service.customers.access import Access, viewer_of
from service.customers.shares import SMALL_REQUEST, Pace
from service.store.tables import Conversation
from service.web.requests import AnyRequest, client_of, token_of


@dataclass(frozen=True)
class Door:
    access: Access
    pace: Pace

    async def open(
        self, request: AnyRequest, conversation_id: str, cost: float = SMALL_REQUEST
    ) -> Conversation:
        conversation = await self.access.open(conversation_id, token_of(request))
        await self.pace.wait(visitor_of(request, conversation), cost)
        return conversation


def visitor_of(request: AnyRequest, conversation: Conversation) -> str:
    """A customer is one visitor wherever they are. The guests at one address are one together."""
    return client_of(request) if viewer_of(conversation).is_guest else conversation.caller
