from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

from fallbacks.dependency import Dependency, Terms
from fallbacks.errors import AgentError, FatalError
from fallbacks.trace import note


class Option(Protocol):
    @property
    def dependency(self) -> Dependency: ...


T = TypeVar("T")
OptionT = TypeVar("OptionT", bound=Option)


async def failover(
    options: Sequence[OptionT], attempt: Callable[[OptionT, Terms], Awaitable[T]], terms: Terms
) -> T:
    """The answer of the first option that works, or the last one's error.

    Time is held back for the later options: a full time-out each or, if time is short, an even share.
    """
    *earlier, last = options
    for position, option in enumerate(earlier):
        later = options[position + 1 :]
        even_share = terms.deadline.remaining * len(later) / (len(later) + 1)
        reserve = min(even_share, sum(each.dependency.timeout for each in later))
        try:
            return await attempt(option, replace(terms, deadline=terms.deadline.leaving(reserve)))
        except FatalError:
            raise
        except AgentError as error:
            note("failover", option.dependency.name, error.error_type)
    return await attempt(last, replace(terms, last_resort=True))
