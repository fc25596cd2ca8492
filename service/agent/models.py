from dataclasses import dataclass

from fallbacks.dependency import Dependency, Terms
from fallbacks.errors import FallbackError
from fallbacks.trace import current_span, current_trace
from service.agent.turn import Turn
from service.models.budget import TokenBudget
from service.models.messages import PING, Completion, Model, Request
from service.models.vendors import ModelRole


@dataclass(frozen=True)
class GuardedModel:
    """A model behind its retries and breaker, with what it spends counted against the conversation."""

    role: ModelRole
    model: Model
    dependency: Dependency
    budget: TokenBudget

    async def ask(self, request: Request, terms: Terms, turn: Turn | None) -> Completion:
        """A probe has no turn, and counts only against the day."""
        spent = turn.conversation.tokens_used + current_trace().tokens if turn else 0
        self.budget.check(spent, guest=bool(turn and turn.viewer.is_guest))
        completion = await self.dependency.call(lambda: self._complete(request), terms)
        self.budget.spend(completion.input_tokens + completion.output_tokens)
        if completion.finish == "refused":
            raise FallbackError("model", "refusal")
        return completion

    async def ping(self) -> None:
        """For its breaker's probes."""
        completion = await self._complete(PING)
        self.budget.spend(completion.input_tokens + completion.output_tokens)

    async def _complete(self, request: Request) -> Completion:
        completion, span = await self.model.complete(request), current_span()
        span.input_tokens, span.output_tokens = completion.input_tokens, completion.output_tokens
        return completion
