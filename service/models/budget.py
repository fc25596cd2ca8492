"""What models may spend: so much for each conversation, and so much a day for the whole shop."""

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.errors import FatalError
from service.agent.turn import Turn
from service.store.tables import DailyUse

GUESTS_SHARE = 0.5  # so that strangers cannot use up what signed-in customers need


class Spending:
    def __init__(self, per_conversation: int, per_day: int, database: Database, clock: Clock) -> None:
        self._per_conversation = per_conversation
        self._per_day = per_day
        self._database = database
        self._clock = clock
        self._today = self._unsaved = 0

    def check(self, turn: Turn) -> None:
        if turn.conversation.tokens_used + turn.tokens >= self._per_conversation:
            raise FatalError("orchestration", "token_budget")
        share = GUESTS_SHARE if turn.tools.context.viewer.is_guest else 1
        if self._today + self._unsaved >= self._per_day * share:
            raise FatalError("orchestration", "daily_budget")

    def add(self, turn: Turn, tokens: int) -> None:
        turn.tokens += tokens
        self._unsaved += tokens

    async def share(self) -> None:
        """Add this worker's spending to the day's total, and learn everyone else's."""
        day, saving = self._clock.now().date().isoformat(), self._unsaved

        def add(session: Session) -> int:
            use = session.get(DailyUse, day, with_for_update=bool(saving)) or DailyUse(day=day)
            if saving:
                use.tokens += saving
                session.add(use)
            return use.tokens

        self._today = await (self._database.write if saving else self._database.read)(add)
        self._unsaved -= saving
