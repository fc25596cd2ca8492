"""The model that checks own words, and whether it is trusted. One failure shuts it out, for everybody."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from fallbacks.breaker import EVERYONE, Breaker
from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from fallbacks.errors import AgentError, FallbackError
from fallbacks.trace import note, span, start_trace
from prompts.catalog import DEFAULT_LANGUAGE
from service.agent.check.evidence import Evidence
from service.agent.check.examples import examples
from service.agent.check.verdict import Judge
from service.agent.models import GuardedModel
from service.agent.turn import Turn
from service.ops.recorder import Recorder

NOT_ITS_FAULT = ("switched_off", "breaker_open", "busy", "refusal")  # not asked, or only this one request


@dataclass(frozen=True)
class Checker:
    model: GuardedModel
    judge: Judge
    trust: Breaker  # open while it is shut out
    recorder: Recorder

    async def is_trusted(self) -> bool:
        return not (self.model.dependency.is_switched_off or await self.trust.open_for())

    async def unsupported(self, reply: str, evidence: Evidence, turn: Turn, terms: Terms) -> str:
        """The words that it objects to, or "". Raises without a valid verdict."""
        ask = partial(self.model.ask, terms=replace(terms, last_resort=False), turn=turn)
        async with self._on_trial("checker"):
            words = await self.judge.unsupported(ask, reply, evidence, turn.say.language)
        if not await self.is_trusted():  # it has failed another turn in the meantime
            raise FallbackError("model", "shut_out")
        return words

    async def probe(self) -> None:
        """A timer. While it is shut out, it is tried on false replies, apart from any turn."""
        seconds = self.model.dependency.timeout * len(examples().unsupported)
        while not self.model.dependency.is_switched_off and await self.trust.may_probe(seconds=seconds + 1):
            trace, failed = start_trace(), True
            with suppress(AgentError):
                await self._flag_the_examples(Terms("probe", Deadline.after(seconds), retries=False))
                failed = False
            await self.trust.record_probe(failed=failed)
            self.recorder.background(trace, "")

    async def _flag_the_examples(self, terms: Terms) -> None:
        """Both replies of each pair are false, so picking the likelier lie is not enough."""
        ask = partial(self.model.ask, terms=terms, turn=None)
        async with self._on_trial("checker_probe"):
            for lie in examples().unsupported:
                if not await self.judge.unsupported(ask, lie, examples().evidence, DEFAULT_LANGUAGE):
                    raise FallbackError("model", "missed_plant")

    @asynccontextmanager
    async def _on_trial(self, event_type: str) -> AsyncIterator[None]:
        try:
            with span(event_type, self.model.role):
                yield
        except AgentError as error:
            if error.error_class == "model" and error.code not in NOT_ITS_FAULT:
                note("checker_failed", self.model.role, error.error_type)
                await self.trust.open(EVERYONE)
            raise
