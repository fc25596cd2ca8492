"""Gathers what a turn needs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from prompts.catalog import Catalog
from service.agent.toolbox import Toolbox
from service.agent.turn import Press, Turn
from service.agent.understanding.classifier import Classifier
from service.agent.understanding.reading import Reading
from service.customers.access import caller_of, viewer_of
from service.ops.switches import Switchboard
from service.store import conversations, tickets
from service.store.events import Events
from service.store.leases import Lease
from tools.articles import Articles
from tools.cards import Card
from tools.lookups import Lookups, Sources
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
        return self.classifier.read(text, self.clock.now().astimezone(self.catalog.shop.time_zone).date())

    def begin(self, claim: Lease, deadline: Deadline) -> Turn:
        conversation, asked = claim.conversation, claim.asked
        press = Press.model_validate(asked[0].button) if asked[0].button else None
        readings = [self.read(message.text, press) for message in asked]
        # Of several messages, the last one that asks for something counts: "hello?" does not undo a question.
        reading = (
            [each for each in readings if each.sure and each.intent not in ("smalltalk", "other")] or readings
        )[-1]
        viewer = viewer_of(conversation)
        context = Context(
            viewer=viewer,
            say=self.catalog.replies(asked[-1].language),
            now=self.clock.now(),
            terms=Terms(caller_of(conversation), deadline),
            lookups=Lookups(self.sources, viewer),
            articles=self.articles,
            open_ticket=partial(self.open_ticket, conversation.id),
            report=partial(self._report, conversation.id),
            writes=self.sources.shop.tools,
        )
        tools = Toolbox(self.tools, context, self.switches)
        intent = reading.intent if reading.sure else "other"
        offered = [
            button["intent"]
            for each in claim.history[-1:]
            for card in each.cards
            if card["type"] == "choices"
            for button in card["buttons"]
        ]
        if reading.answer == "yes" and offered == ["human"]:  # "our team can help" - "yes please"
            intent = "human"
        wants_person = intent == "human" or any(each.sure and each.intent == "human" for each in readings)
        return Turn(
            conversation, claim.history, asked, claim.actions, reading, press, tools, intent, wants_person
        )

    async def open_ticket(
        self, conversation_id: str, kind: str, reason: str, *, urgent: bool
    ) -> tuple[str, bool]:
        def store(session: Session) -> tuple[str, bool]:
            conversations.lock(session, conversation_id)
            return tickets.open_ticket(
                session, conversation_id, kind, reason, urgent=urgent, now=self.clock.now()
            )

        return await self.database.write(store)

    def _report(self, conversation_id: str, text: str, cards: list[Card]) -> None:
        self.events.publish(
            conversation_id, {"text": text, "cards": [card.model_dump(mode="json") for card in cards]}
        )
