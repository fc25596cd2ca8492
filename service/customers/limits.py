"""How often something may be tried. The counts are shared by all workers."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

from fallbacks.errors import AgentError
from fallbacks.shared_state import SharedState

T = TypeVar("T")

QUARTER_HOUR = 15 * 60
WRONG_GUESSES = 8  # at one order or one account
WRONG_GUESSES_EACH = 5  # of those, from one address: so no one stranger can use them all up
WRONG_GUESSES_PER_CLIENT = 20  # at anything
CODES_PER_ORDER = 3
PHOTOS_PER_VISITOR = 30
CONVERSATIONS_PER_CLIENT = 300  # a minute; many customers can share one address


class RateLimited(Exception):
    def __init__(self, seconds: int, detail: str = "Too many requests. Please wait a moment.") -> None:
        super().__init__(detail)
        self.seconds = seconds


class Allowance(NamedTuple):
    key: str
    limit: int
    seconds: int = QUARTER_HOUR


class Limits:
    """Each method raises `RateLimited` past its limit. With 0 messages a minute, every limit is off."""

    def __init__(self, state: SharedState, messages_a_minute: int) -> None:
        self._state = state
        self._messages_a_minute = messages_a_minute
        self._is_on = bool(messages_a_minute)

    async def conversation(self, client: str) -> None:
        await self._take(Allowance(f"conversations:{client}", CONVERSATIONS_PER_CLIENT, 60))

    async def message(self, conversation_id: str) -> None:
        await self._take(Allowance(f"messages:{conversation_id}", self._messages_a_minute, 60))

    async def photo(self, visitor: str) -> None:
        await self._take(Allowance(f"photos:{visitor}", PHOTOS_PER_VISITOR))

    async def code(self, order_id: str) -> None:
        await self._take(Allowance(f"codes:{order_id}", CODES_PER_ORDER))

    async def guess(self, kind: str, target: str, client: str, attempt: Callable[[], Awaitable[T]]) -> T:
        """A try at an order or an account. It counts only if it is wrong: if `attempt` returns nothing."""
        return await self._counted_if_wrong(
            attempt,
            Allowance(f"{kind}:by:{client}", WRONG_GUESSES_PER_CLIENT),
            Allowance(f"{kind}:by:{client}:at:{target}", WRONG_GUESSES_EACH),
            Allowance(f"{kind}:at:{target}", WRONG_GUESSES),
        )

    async def guess_from_known_browser(self, browser: str, attempt: Callable[[], Awaitable[T]]) -> T:
        """It has had the right password before, so it has an allowance that no stranger can touch."""
        return await self._counted_if_wrong(attempt, Allowance(f"browser:{browser}", WRONG_GUESSES))

    async def _counted_if_wrong(self, attempt: Callable[[], Awaitable[T]], *allowances: Allowance) -> T:
        """Counted first and given back later, or many guesses at once would all get in."""
        taken: list[Allowance] = []
        try:
            for allowance in allowances:
                taken.append(allowance)
                await self._take(allowance)
            outcome = await attempt()
        except (RateLimited, AgentError):  # it was never judged
            await self._give_back(taken)
            raise
        if outcome:
            await self._give_back(taken)
        return outcome

    async def _take(self, allowance: Allowance) -> None:
        key, limit, seconds = allowance
        if self._is_on and await self._state.add(f"limit:{key}", seconds=seconds) > limit:
            raise RateLimited(seconds)

    async def _give_back(self, allowances: list[Allowance]) -> None:
        if self._is_on:
            for key, _, seconds in allowances:
                await self._state.add(f"limit:{key}", -1, seconds=seconds)
