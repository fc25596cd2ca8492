"""A throwaway Waybill that has the configured models, and nothing else of the real one."""

import asyncio
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any

from service.evals.site import FakeClock, Site, throwaway
from service.models.vendors import ROLES, ModelRole, endpoint
from service.settings import Settings

# Named one by one, so that no new setting for a shop, a store or a channel can come along.
CARRIED_OVER = (
    *(f"{role}_{name}" for role in ROLES for name in ("model", "extra_body", "input_price", "output_price")),
    *("deadline", "model_timeout", "tool_timeout", "max_steps", "context_window", "token_budget"),
    *("tracking_fresh_seconds", "link_hosts", "own_words"),
)


class SleepingClock(FakeClock):
    """Its date stands still, but a real vendor gets its real backoff."""

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


def models(settings: Settings) -> dict[ModelRole, str]:
    return {role: name for role in ROLES if (name := getattr(settings, f"{role}_model"))}


def site_with_models(
    settings: Settings, config_dir: Path, *, sample_shop: bool
) -> AbstractAsyncContextManager[Site]:
    own: dict[str, Any] = {name: getattr(settings, name) for name in CARRIED_OVER}
    for role in models(settings):
        own[f"{role}_base_url"], own[f"{role}_api_key"] = endpoint(settings, role)
    return throwaway({}, own | {"config_dir": config_dir}, SleepingClock(), demo=sample_shop)
