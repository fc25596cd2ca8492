"""The secret links in a reply. From can be forged, but only the address's owner gets the link."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from prompts.catalog import Catalog
from service.actions.receipts import present
from service.agent.understanding.presses import press_of
from service.channels.plain_text import answers_to
from service.channels.reception import Reception
from service.customers.access import digest
from service.settings import Settings
from service.store import action_rows, conversations
from service.store.tables import Action, Conversation
from service.store.threads import MailedLink
from tools.cards import ActionCard, Button

LASTS = timedelta(days=7)


@dataclass(frozen=True)
class Opened:
    """A change as it stands now."""

    conversation: Conversation
    text: str
    card: ActionCard
    buttons: list[Button]


@dataclass(frozen=True)
class Links:
    settings: Settings  # its public address may be set once the server listens
    reception: Reception
    catalog: Catalog
    database: Database
    clock: Clock

    async def new(self, conversation_id: str, action_id: str) -> str:
        """Only the token's hash is kept."""
        token, now = secrets.token_urlsafe(24), self.clock.now()

        def store(session: Session) -> None:
            session.add(
                MailedLink(
                    token_hash=digest(token), conversation_id=conversation_id, action_id=action_id, at=now
                )
            )

        await self.database.write(store)
        return f"{self.settings.public_url}/confirm/{token}"

    async def open(self, token: str) -> Opened | None:
        """It changes nothing, because scanners open links."""
        if not (found := await self.database.read(self._find, token)):
            return None
        conversation, action = found
        say = self.catalog.replies(conversation.language, conversation.channel)
        result = present(action, say)
        card = next(each for each in result.cards if isinstance(each, ActionCard))
        return Opened(conversation, result.message, card, answers_to(card, say))

    async def press(self, opened: Opened, intent: str) -> None:
        """A second press of the same button is the same message."""
        if button := next((each for each in opened.buttons if each.intent == intent), None):
            client_id = f"{intent}:{opened.card.action_id}"
            await self.reception.send(opened.conversation, client_id, button.label, press_of(button))

    def _find(self, session: Session, token: str) -> tuple[Conversation, Action] | None:
        link = session.get(MailedLink, digest(token))
        if not link or link.at + LASTS < self.clock.now():
            return None
        return conversations.get(session, link.conversation_id), action_rows.get(session, link.action_id)
