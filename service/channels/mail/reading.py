"""Gets a parsed mail ready to be stored: its own words, masked, its photos, and what it asks for."""

import asyncio
from dataclasses import dataclass, field, replace

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from fallbacks.errors import AgentError
from prompts.catalog import Catalog
from service.agent.screen import Screen
from service.agent.understanding.classifier import Classifier
from service.agent.understanding.reading import SUPPORT_INTENTS
from service.agent.understanding.understand import Listener
from service.channels.attachments import cleaned_photos
from service.channels.mail import sorting
from service.channels.mail.own_words import OwnWords
from service.channels.mail.parsing import Mail
from service.channels.reception import Reception, is_too_long
from service.customers.access import viewer_of
from service.store import threads
from service.store.tables import Conversation
from tools import order_numbers
from tools.lookups import Lookups
from tools.sources import Sources


@dataclass(frozen=True)
class Read:
    """A mail, ready to be stored."""

    mail: Mail
    conversation: Conversation  # a new one, in case it joins none
    text: str = ""
    intents: set[str] = field(default_factory=set)
    is_a_request: bool = False
    has_no_orders: bool = False  # true if the sender has none
    jpegs: list[bytes] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Reader:
    own_words: OwnWords
    classifier: Classifier
    reception: Reception
    sources: Sources
    has_a_model: bool
    catalog: Catalog
    database: Database
    clock: Clock

    async def read(self, mail: Mail) -> Read:
        text = await asyncio.to_thread(self.own_words.of, mail.body)
        conversation = self._conversation(mail, text)
        mail = replace(mail, subject=await self.reception.masked(mail.subject, conversation))
        text = await self.reception.masked(text, conversation)
        if is_too_long(text) or mail.is_automatic:
            return Read(mail, conversation, text)
        intents = self._intents_in(text)
        thread, _ = await self.database.read(sorting.thread_of, mail)
        if not thread:
            text, intents = self._with_subject(mail.subject, text, intents)

        jpegs, notices = await cleaned_photos(mail.images)
        notices += ["channel.unread_file"] if mail.has_other_files else []
        has_no_orders = await self._has_no_orders(conversation)
        # A model can read what the intents cannot, but a stranger's mail is too often no request.
        is_a_request = bool(intents) or (self.has_a_model and not has_no_orders)
        return Read(mail, conversation, text, intents, is_a_request, has_no_orders, jpegs, notices)

    def unreadable(self, mail: Mail) -> Read:
        bare = Mail(mail.key, mail.sender)
        return Read(bare, self._conversation(bare, ""))

    def _with_subject(self, subject: str, text: str, intents: set[str]) -> tuple[str, set[str]]:
        """A first mail may ask in its subject, or name its order only there."""
        if not intents and self._intents_in(subject):
            whole = f"{subject}\n{text}".strip()
        elif not order_numbers.find(text) and len(numbers := order_numbers.find(subject)) == 1:
            whole = f"#{numbers[0]} {text}"
        else:
            whole = text or subject
        return whole, intents if whole == text else self._intents_in(whole)

    def _intents_in(self, text: str) -> set[str]:
        """There are none if it is no support request."""
        language, today = self._language_of(text), self.clock.now().date()
        heard = Listener(self.classifier, language, Screen.of([], []), today).understand(text, None)
        intents = {each.intent for each in heard.requests if each.sure} & {*SUPPORT_INTENTS, "other_change"}
        if intents == {"policy_question"}:  # an invoice speaks of payment too, but asks nothing
            phrases = self.classifier.language(language)
            return intents if phrases.asks.search(phrases.standard(text)) else set()
        return intents

    def _language_of(self, text: str) -> str:
        return self.classifier.language_of(text) or self.catalog.shop.language

    async def _has_no_orders(self, conversation: Conversation) -> bool:
        """True too while the shop cannot say, so that in doubt a person sees the mail."""
        terms = Terms(conversation.caller, Deadline.after(self.sources.shop_timeout))
        try:
            return not (await Lookups(self.sources, viewer_of(conversation)).recent(terms)).value
        except AgentError:
            return True

    def _conversation(self, mail: Mail, text: str) -> Conversation:
        """It sees the orders of the address in From, because that is the only place its replies go."""
        language, address = self._language_of(text or mail.subject), mail.sender or None
        return threads.new_conversation(
            "email", language, self.clock.now(), email=address, verified_email=address
        )
