"""Gathers what a turn needs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from prompts.catalog import Catalog
from service.agent.toolbox import Toolbox
from service.agent.turn import Turn
from service.agent.understanding.classifier import Classifier
from service.agent.understanding.reading import Reading
from service.customers.access import caller_of, viewer_of
from service.ops.switches import Switchboard
from service.store import tickets
from service.store.events import Events, Progress
from service.store.leases import Lease
from tools.articles import Articles
from tools.cards import Card, Press
from tools.lookups import Lookups
from tools.sources import Sources
from tools.tool import Context, Tool


@dataclass(frozen=True)
class TurnBuilder:
    classifier: Classifier
    catalog: Catalog
    tools: Mapping[str, Tool]
    sources: Sources
    articles: Articles
    switches: Switchboard
    database: Database
    events: Events
    clock: Clock

    def read(self, text: str, press: Press | None) -> Reading:
        if press:
            return Reading(press.intent, sure=True, urgent=True)
        today = self.clock.now().astimezone(self.catalog.shop.time_zone).date()
        return self.classifier.read(text, today)

    def language_of(self, text: str) -> str | None:
        return self.classifier.language_of(text)

    def build(self, lease: Lease, deadline: Deadline) -> Turn:
        conversation, asked = lease.conversation, lease.asked
        press = asked[0].button
        readings = [self.read(message.text, press) for message in asked]
        # Of several messages, the last one that asks for something counts: "hello?" does not undo a question.
        asking = [each for each in readings if each.sure and each.intent not in ("smalltalk", "other")]
        reading = asking[-1] if asking else readings[-1]
        viewer = viewer_of(conversation)
        context = Context(
            viewer=viewer,
            say=self.catalog.replies(asked[-1].language),
            now=self.clock.now(),
            terms=Terms(caller_of(conversation), deadline),
            lookups=Lookups(self.sources, viewer),
            articles=self.articles,
            open_ticket=partial(self._open_ticket, conversation.id),
            report=partial(self._report, conversation.id),
            writes=self.sources.write_tools,
        )
        tools = Toolbox(self.tools, context, self.switches)
        intent = reading.intent if reading.sure else "other"
        offered = [
            button.intent
            for each in lease.history[-1:]
            for card in each.cards
            if card.type == "choices"
            for button in card.buttons
        ]
        if reading.answer == "yes" and offered == ["human"]:  # "our team can help" - "yes please"
            intent = "human"
        wants_person = intent == "human" or any(each.sure and each.intent == "human" for each in readings)
        return Turn(
            conversation,
            lease.history,
            asked,
            lease.actions,
            reading,
            press,
            context,
            tools,
            intent,
            wants_person,
        )

    async def _open_ticket(
        self, conversation_id: str, kind: str, reason: str, *, urgent: bool
    ) -> tuple[str, bool]:
        return await self.database.write(
            tickets.open_for_customer, conversation_id, kind, reason, urgent=urgent, now=self.clock.now()
        )

    def _report(self, conversation_id: str, text: str, cards: list[Card]) -> None:
        self.events.publish(conversation_id, Progress(text=text, cards=cards))
