from collections.abc import Awaitable, Callable
from typing import TypeVar

from fallbacks.clock import Clock
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError, RetryableError
from fallbacks.trace import span

T = TypeVar("T")

ATTEMPTS = 3
FIRST_WAIT, LONGEST_WAIT = 0.5, 8.0


async def retry(
    call: Callable[[], Awaitable[T]],
    *,
    name: str,
    idempotent: bool,
    deadline: Deadline,
    clock: Clock,
    timeouts_too: bool = False,
) -> T:
    """Call up to three times, and raise the last error when a wait would not fit the deadline.

    A call that is not idempotent is sent once, whatever the error: it may have taken effect.
    """
    if not idempotent:
        return await call()
    for attempt in range(ATTEMPTS - 1):
        try:
            return await call()
        except AgentError as error:
            backoff = min(LONGEST_WAIT, FIRST_WAIT * 2**attempt * clock.uniform(1, 1.5))
            asked_for = error.retry_after if isinstance(error, RetryableError) else None
            wait = max(backoff, asked_for or 0)
            worth_it = error.retryable or (timeouts_too and error.code == "timeout")
            if not worth_it or wait >= deadline.remaining:
                raise
            with span("retry", name) as entry:
                entry.error_type = error.error_type
                await clock.sleep(wait)
    return await call()  # the last attempt, whose error goes to the caller
