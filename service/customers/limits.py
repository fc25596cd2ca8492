from fallbacks.shared_state import SharedState

GUESS_WINDOW = 15 * 60
GUESSES_PER_ORDER, GUESSES_PER_CLIENT = 8, 20
CODES_PER_ORDER = 3
CONVERSATIONS_PER_CLIENT = 300  # a minute; many customers can share one address


class RateLimited(Exception):
    def __init__(self, seconds: int, detail: str = "Too many requests. Please wait a moment.") -> None:
        super().__init__(detail)
        self.seconds = seconds


class Limits:
    """Each method counts one more, and raises `RateLimited` past its limit."""

    def __init__(self, state: SharedState, messages_a_minute: int) -> None:
        self._state = state
        self._messages = messages_a_minute

    async def conversation(self, client: str) -> None:
        await self._count(f"conversations:{client}", CONVERSATIONS_PER_CLIENT, 60)

    async def message(self, conversation_id: str) -> None:
        await self._count(f"messages:{conversation_id}", self._messages, 60)

    async def guess(self, client: str, order_id: str) -> None:
        await self._count(f"guesses:{client}", GUESSES_PER_CLIENT, GUESS_WINDOW)
        await self._count(f"guessed:{order_id}", GUESSES_PER_ORDER, GUESS_WINDOW)

    async def code(self, order_id: str) -> None:
        await self._count(f"codes:{order_id}", CODES_PER_ORDER, GUESS_WINDOW)

    async def sign_in(self, client: str, name: str) -> None:
        await self._count(f"sign-ins:{client}", GUESSES_PER_CLIENT, GUESS_WINDOW)
        await self._count(f"account:{name}", GUESSES_PER_ORDER, GUESS_WINDOW)

    async def signed_in(self, name: str) -> None:
        await self._state.delete(f"limit:account:{name}")

    async def _count(self, key: str, limit: int, seconds: int) -> None:
        if self._messages and await self._state.add(f"limit:{key}", seconds=seconds) > limit:
            raise RateLimited(seconds)
