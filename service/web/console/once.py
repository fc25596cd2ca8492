"""Makes a form safe to send twice, on any worker: the second gets the answer of the first."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any

from litestar import post
from litestar.handlers import HTTPRouteHandler

from fallbacks.errors import AgentError
from service.customers.access import digest
from service.operators.accounts import Role
from service.store import submissions
from service.web.console.page import Done, Page, Refused

# While the first is being handled, the second looks for its answer every so many seconds, so many times.
LOOK_AGAIN, LOOKS = 0.1, 600

Handler = Callable[..., Awaitable[Done]]


def form_handler(path: str, role: Role = "operator") -> Callable[[Handler], HTTPRouteHandler]:
    """In place of `post`. The handler takes `page`, and raises if it has done nothing."""

    def decorate(handler: Handler) -> HTTPRouteHandler:
        @wraps(handler)
        async def handle(**given: Any) -> Done:
            return await _once(given["page"], partial(handler, **given))

        return post(path, opt={"role": role})(handle)

    return decorate


async def _once(page: Page, handle: Handler) -> Done:
    """Each drawing of a page has a token of its own, so the same words can be sent again on purpose."""
    if not page.form.get("once"):
        return await handle()
    database, key = page.database, digest(repr((page.request.url.path, list(page.sent.multi_items()))))
    for _ in range(LOOKS):
        if not (first := await database.write(submissions.claim, key, page.clock.now())):
            break
        if first.location:
            return Done(first.location, first.flash)
        await asyncio.sleep(LOOK_AGAIN)
    else:
        raise Refused("error.still_working")
    try:
        done = await handle()
    except Exception:
        with suppress(AgentError):
            await database.write(submissions.forget, key)
        raise
    with suppress(AgentError):  # it is done all the same
        await database.write(submissions.finish, key, done.location, done.flash)
    return done
