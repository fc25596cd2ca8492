from collections.abc import Awaitable, Callable

from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError
from prompts.replies import Replies


async def canned_reply(
    say: Replies, *, urgent: bool, record: Callable[[], Awaitable[str]], deadline: Deadline
) -> tuple[str, str | None]:
    """The last resort, and its ticket's reference. It says "recorded" only once `record` has returned."""
    if not urgent:
        return say("canned.low"), None
    try:
        async with deadline.enforced():
            reference = await record()
    except AgentError:
        return say("canned.unrecorded"), None
    return say("canned.recorded", reference=reference), reference
