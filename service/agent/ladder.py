"""Which level answers: the agent, then one pass. The last resort is the caller's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError, FallbackError
from fallbacks.failover import failover
from fallbacks.trace import note
from prompts.catalog import Catalog
from service.actions.actions import Actions
from service.agent import consent, self_service
from service.agent.changes import Changes
from service.agent.compose import around_model, finished
from service.agent.contact_buttons import ContactButtons
from service.agent.loop import Loop
from service.agent.memory import Memory
from service.agent.models import GuardedModel
from service.agent.preload import preload
from service.agent.review import Review
from service.agent.turn import READ_INTENTS, Draft, Turn
from service.ops.switches import ALL, Switchboard
from service.store.state import State

GONE_QUIET = timedelta(minutes=15)
PRELOAD_SHARE, SELF_SERVICE_SHARE = 0.4, 0.15  # of the time that a turn has


@dataclass(frozen=True)
class Ladder:
    models: Sequence[GuardedModel]
    catalog: Catalog
    memory: Memory
    review: Review
    actions: Actions
    changes: Changes
    contact_buttons: ContactButtons
    switches: Switchboard
    turn_seconds: float
    tool_timeout: float
    max_steps: int

    async def answer(self, turn: Turn, *, overloaded: bool) -> Draft:
        with_person, seconds = turn.conversation.operator, self.turn_seconds
        models = [] if with_person or overloaded else self._models_switched_on()
        if overloaded and self.models and not with_person:
            note("fallback", "self_service", "orchestration.overloaded")
        until = turn.terms.deadline.leaving(min(seconds * SELF_SERVICE_SHARE, self.tool_timeout))

        if decided := await consent.decide(turn, self.actions, until):
            turn.intent = "other"
            if not (models and decided.more_to_do and decided.state == State.DONE and not turn.open_cards):
                return finished(turn, Draft("self_service", ""))
        elif answered := await self.contact_buttons.run(turn):
            return answered
        elif with_person:
            return await _delivered(turn)
        elif waiting := consent.second_thoughts(turn):
            consent.show(turn, waiting)
            return finished(turn, Draft("self_service", turn.say("change.withdraw")))

        await preload(turn, until.within(seconds * PRELOAD_SHARE))
        if models and (decided or not turn.press):
            try:
                return finished(turn, around_model(turn, await self._by_model(turn, models, until)))
            except AgentError as error:
                note("fallback", "self_service", error.error_type)
                if error.code == "token_budget":  # a person decides whether this conversation may spend more
                    await turn.context.open_ticket("token_budget", "", urgent=False)
        return finished(turn, await self_service.answer(turn, self.changes))

    async def answer_later(self, turn: Turn) -> Draft:
        """A question from an outage, answered by code from live data. Raises while there is none."""
        self._models_switched_on()
        await preload(turn, turn.terms.deadline)
        if turn.intent not in READ_INTENTS or not turn.recent or turn.recent.status != "ok":
            raise FallbackError("tool", "unavailable")
        return finished(turn, await self_service.answer(turn, self.changes))

    def _models_switched_on(self) -> Sequence[GuardedModel]:
        match self.switches.get("level"):
            case "canned":
                raise FallbackError("orchestration", "switched_off", level="canned")
            case "self_service":
                return []
            case "backup":
                return [model for model in self.models if model.role == "backup"]
        return self.models

    async def _by_model(self, turn: Turn, models: Sequence[GuardedModel], until: Deadline) -> Draft:
        no_orders = (
            turn.recent and turn.recent.status == "unavailable" and not turn.tools.is_off("list_orders")
        )
        faq = no_orders or self.switches.get("level") == "faq" or self.switches.get("tool", ALL)
        if no_orders and turn.reading.wants_change:  # articles are no answer to that: it needs a ticket
            raise FallbackError("tool", "unavailable", level="canned")
        if faq:
            note("fallback", "faq")
            await turn.tools.call("search_help", {"query": turn.text}, until, show=False)
        loop = Loop(turn, self.catalog, self.memory, self.review, self.changes, self.max_steps, not faq)
        return await failover(models, loop.run, replace(turn.terms, deadline=until))


async def _delivered(turn: Turn) -> Draft:
    """While a person has the conversation. If they have gone quiet, it goes back in the queue."""
    heard = [each.at for each in turn.history if each.level == "human" and not each.intent]
    if not heard or turn.now - heard[-1] > GONE_QUIET:
        await turn.context.open_ticket("handoff", turn.text, urgent=True)
    return Draft("human", turn.say("human.delivered"))
