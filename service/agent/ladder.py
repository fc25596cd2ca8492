"""Which level answers: a model with tools, a model with only the articles, or code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError, FallbackError
from fallbacks.failover import failover
from fallbacks.trace import note
from prompts.catalog import Catalog
from service.agent import model_draft, outages
from service.agent.changes import Changes
from service.agent.check.checker import Checker
from service.agent.check.review import Review
from service.agent.language import CustomersLanguage, language_of
from service.agent.lines.lines import Lines
from service.agent.loop import Loop
from service.agent.memory import Memory
from service.agent.models import GuardedModel
from service.agent.preload import Loaded, preload
from service.agent.self_service.desk import SelfService
from service.agent.to_do import Work
from service.agent.turn import Draft, Turn
from service.agent.understanding.reading import CHANGE_INTENTS
from service.ops.switches import ALL, Switchboard
from tools.reads.support import LONGEST_QUERY

PRELOAD_SHARE, SELF_SERVICE_SHARE = 0.4, 0.15  # of the time that a turn has


@dataclass(frozen=True)
class Ladder:
    """Where nothing works it raises, and the runner gives the canned reply."""

    models: Sequence[GuardedModel]
    checkers: Mapping[str, Checker]  # by the writer's role. There are none if own words are never shown
    catalog: Catalog
    link_hosts: Sequence[str]
    changes: Changes
    self_service: SelfService
    switches: Switchboard
    context_window: int
    turn_seconds: float
    tool_timeout: float
    max_steps: int

    def time_for_models(self, turn: Turn) -> Deadline:
        """It leaves code time to answer in their place."""
        return turn.terms.deadline.leaving(min(self.turn_seconds * SELF_SERVICE_SHARE, self.tool_timeout))

    def require_switched_on(self) -> None:
        if self.switches.get("level") == "canned":
            raise FallbackError("orchestration", "switched_off", level="canned")

    async def preload(self, turn: Turn, work: Work, until: Deadline) -> Loaded:
        if not (work.requests or (work.for_a_model and self.models)):
            return Loaded()
        return await preload(turn, work.requests, until.within(self.turn_seconds * PRELOAD_SHARE))

    async def answer(
        self, turn: Turn, work: Work, loaded: Loaded, until: Deadline, *, overloaded: bool
    ) -> Draft:
        models = self._models_switched_on() if work.for_a_model else []
        if models and not overloaded:
            return await self._by_model(turn, work, loaded, models, until)
        if models:
            note("fallback", "self_service", "orchestration.overloaded")
        return await self.self_service.answer(turn, work, loaded.topics)

    def _models_switched_on(self) -> Sequence[GuardedModel]:
        match self.switches.get("level"):
            case "self_service":
                return []
            case "backup":
                return [model for model in self.models if model.role == "backup"]
        return self.models

    async def _by_model(
        self, turn: Turn, work: Work, loaded: Loaded, models: Sequence[GuardedModel], until: Deadline
    ) -> Draft:
        recent = loaded.recent
        no_orders = recent and recent.status == "unavailable" and not turn.tools.is_off("list_orders")
        if no_orders and any(
            request.intent in (*CHANGE_INTENTS, "other_change") for request in work.requests
        ):
            note("fallback", "self_service", "tool.unavailable")  # articles are no answer to that
            return await self.self_service.answer(turn, work, loaded.topics)
        faq = no_orders or self.switches.get("level") == "faq" or self.switches.get("tool", ALL)
        if faq:
            note("fallback", "faq")
            if not any(result.help for result in turn.tools.results.values()):
                await turn.tools.call("search_help", {"query": turn.text[:LONGEST_QUERY]}, until)

        loop = self._loop(turn, work, loaded, await self._language(turn), with_tools=not faq)
        try:
            said = await failover(models, loop.run, replace(turn.terms, deadline=until))
        except AgentError as error:
            note("fallback", "self_service", error.error_type)
            if error.code == "token_budget":  # a person decides whether this conversation may spend more
                await turn.context.open_ticket("token_budget", "", urgent=False)
            found, undone = model_draft.salvaged(loaded.topics, loop.calls)
            draft = await self.self_service.answer(turn, work, undone, found)
            return replace(draft, summary=loop.memory.new_summary, stopped=loop.review.stopped)

        draft = model_draft.drafted(turn, loaded.topics, said, loop.calls)
        unreachable = [
            each.request for each in loaded.topics if each.request.sure and outages.is_unreachable(each)
        ]
        answers = [*draft.answers, *await outages.record(turn, unreachable)]
        return replace(draft, answers=answers, summary=loop.memory.new_summary, stopped=loop.review.stopped)

    async def _language(self, turn: Turn) -> CustomersLanguage:
        written = language_of(turn.language.standard(turn.text))
        is_foreign = written not in (None, turn.say.language)
        if is_foreign and not any([await each.is_trusted() for each in self.checkers.values()]):
            written = None  # with no own words, lines in the shop's language are better than none
        return CustomersLanguage(written, turn.say.language, self.catalog.languages)

    def _loop(
        self, turn: Turn, work: Work, loaded: Loaded, language: CustomersLanguage, *, with_tools: bool
    ) -> Loop:
        lines = Lines(turn, language, self.catalog)
        return Loop(
            turn=turn,
            topics=loaded.topics,
            catalog=self.catalog,
            memory=Memory(turn, work, lines, self.catalog, self.context_window),
            lines=lines,
            review=Review(
                turn,
                lines,
                language,
                self.catalog,
                turn.say.shop.link_hosts(self.link_hosts),
                self.context_window,
            ),
            checkers=self.checkers,
            changes=self.changes,
            steps_left=self.max_steps,
            with_tools=with_tools,
        )
