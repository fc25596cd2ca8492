from dataclasses import dataclass

from fallbacks.dependency import Dependency, Terms
from fallbacks.errors import FallbackError
from fallbacks.trace import current_span
from service.agent.turn import Turn
from service.models.budget import Spending
from service.models.messages import Completion, Model, Request
from service.models.vendors import Role


@dataclass(frozen=True)
class GuardedModel:
    """A model behind its retries and breaker, with what it spends counted against the conversation."""

    role: Role
    model: Model
    dependency: Dependency
    spending: Spending

    async def ask(self, turn: Turn, request: Request, terms: Terms) -> Completion:
        self.spending.check(turn)
        completion = await self.dependency.call(lambda: self._complete(request), terms)
        self.spending.add(turn, completion.input_tokens + completion.output_tokens)
        if completion.finish == "refused":
            raise FallbackError("model", "refusal")
        return completion

    async def _complete(self, request: Request) -> Completion:
        completion, span = await self.model.complete(request), current_span()
        span.input_tokens, span.output_tokens = completion.input_tokens, completion.output_tokens
        return completion
