"""Work that nobody is waiting for. It is all driven from SQL, so any worker can do it, after any crash."""

import asyncio
from collections.abc import Awaitable, Callable

from fallbacks.background import Background
from fallbacks.errors import AgentError
from service.ops.logs import log_bug


def every(seconds: float, job: Callable[[], Awaitable[None]], background: Background) -> None:
    """Repeat `job` until `background` stops. A round that has begun is then given its time to end."""

    async def repeat() -> None:
        await asyncio.sleep(seconds)
        while not background.stopping:
            # `gather` hands back the error instead of raising it: one bad round must not end the timer.
            (error,) = await asyncio.gather(job(), return_exceptions=True)
            if isinstance(error, Exception) and not isinstance(error, AgentError):
                log_bug(error)
            await asyncio.sleep(seconds)

    background.start(repeat())
