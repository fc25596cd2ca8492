"""What models may spend: so much for each conversation, and so much a day for the whole shop."""

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.errors import FatalError
from service.store.tables import DailyUse

GUESTS_SHARE = 0.5  # so that strangers cannot use up what signed-in customers need


class TokenBudget:
    def __init__(self, per_conversation: int, per_day: int, database: Database, clock: Clock) -> None:
        self._per_conversation = per_conversation
        self._per_day = per_day
        self._database = database
        self._clock = clock
        self._today = self._unsaved = 0

    def check(self, spent_by_conversation: int, *, guest: bool) -> None:
        if spent_by_conversation >= self._per_conversation:
            raise FatalError("orchestration", "token_budget")
        share = GUESTS_SHARE if guest else 1
        if self._today + self._unsaved >= self._per_day * share:
            raise FatalError("orchestration", "daily_budget")

    def spend(self, tokens: int) -> None:
        self._unsaved += tokens

    async def sync(self) -> None:
        """Add this worker's spending to the day's total, and learn everyone else's."""
        day, tokens = self._clock.now().date().isoformat(), self._unsaved
        if tokens:
            self._today = await self._database.write(_add, day, tokens)
        else:
            self._today = await self._database.read(_used, day)
        self._unsaved -= tokens


def _used(session: Session, day: str) -> int:
    use = session.get(DailyUse, day)
    return use.tokens if use else 0


def _add(session: Session, day: str, tokens: int) -> int:
    use = session.get(DailyUse, day, with_for_update=True) or DailyUse(day=day)
    use.tokens += tokens
    session.add(use)
    return use.tokens
