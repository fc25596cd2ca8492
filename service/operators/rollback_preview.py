"""What would become of each undo, by the checks that the undo itself will go through."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from fallbacks.errors import AgentError, BusinessError
from service.actions import undo
from service.actions.checks import Checks, is_void
from service.store.state import State
from service.store.tables import Action
from tools.writes import applied_to

AT_ONCE, SECONDS = 5, 20  # orders that are read, and the time for all of them


async def foreseen(checks: Checks, changes: Sequence[Action], now: datetime) -> dict[str, Action]:
    """By each change's id, its undo as it would end. `changes` has the latest first. Nothing is stored.

    One that cannot be undone at all is left out, as is one for which the shop did not answer in time.
    """
    by_record = defaultdict[str, list[Action]](list)
    for change in changes:
        if change.reversible and (inverse := checks.inverse(change, change.plan)):
            by_record[change.record].append(undo.draft(change, inverse, undo.expected_by(change), now))
    turns = asyncio.Semaphore(AT_ONCE)

    async def try_out(undos: list[Action]) -> None:
        async with turns:
            with suppress(AgentError):
                await _try_out(checks, undos, now)

    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS):
            await asyncio.gather(*map(try_out, by_record.values()))
    ended = (each for undos in by_record.values() for each in undos if each.state != State.WAITING)
    return {str(each.undoes): each for each in ended}


async def _try_out(checks: Checks, undos: list[Action], now: datetime) -> None:
    """Each on the order as the one before it would leave it."""
    record = None
    for each in undos:
        try:
            record = record or await checks.read(each, checks.terms(each))
            examined = await checks.examine(each, record, checks.terms(each))
        except BusinessError as error:
            each.state, each.why = State.REJECTED, error.code
            continue
        each.sqlmodel_update(examined.columns())
        if examined.refusal:
            each.state = State.REJECTED
        elif is_void(each, examined):
            each.state = State.VOID
        else:
            each.state, record = State.DONE, applied_to(record, each.plan.changes, [], now)
