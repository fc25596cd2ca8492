"""Calls to a channel's server get a breaker, a switch and a row on the Health page, as a carrier's do."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from fallbacks.breaker import EVERYONE
from fallbacks.deadline import Deadline
from fallbacks.dependency import Dependency, Terms

T = TypeVar("T")


async def call_once(dependency: Dependency, work: Callable[[], Awaitable[T]]) -> T:
    """It may be a write, so it is never retried here or repeated as a probe. The relay tries again."""
    return await dependency.call(work, Terms(EVERYONE, Deadline.after(dependency.timeout), retries=False))
