"""HTTP for shop and carrier adapters: one request, and only `AgentError` out."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import httpx
from pydantic import ValidationError

from fallbacks.errors import FallbackError, RetryableError
from fallbacks.repair import whole_characters
from fallbacks.trace import note


class NotConnected(RetryableError):
    """No connection was made, so the request certainly did not arrive."""


async def send(client: httpx.AsyncClient, method: str, url: str, **options: Any) -> httpx.Response:
    """Raises for what means the same at every service: no connection, a refused key, a rate limit."""
    try:
        response = await client.request(method, url, **options)
    except httpx.HTTPError as error:
        kind = NotConnected if isinstance(error, httpx.ConnectError) else RetryableError
        # Not the error's text: it can hold the address, and some services want their key there.
        raise kind("tool", "connection", type(error).__name__) from None
    if response.status_code == 401:
        raise FallbackError("tool", "key", outage=True)
    if response.status_code == 429:
        retry_after = None
        with suppress(KeyError, ValueError):
            retry_after = float(response.headers["Retry-After"])
        raise RetryableError("tool", "rate_limit", retry_after=retry_after)
    return response


@contextmanager
def reading() -> Iterator[None]:
    """Around code that reads a service's answer. One of another shape is an outage, never a wrong answer."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        if isinstance(error, ValidationError):  # the field alone, since its value may be a customer's
            first = error.errors()[0]
            note("bad_data", ".".join(map(str, (error.title, *first["loc"]))), first["type"])
        raise FallbackError("tool", "bad_data", type(error).__name__, outage=True) from error


def json_of(response: httpx.Response) -> Any:
    """Hosts and proxies answer with HTML when they are in trouble, even inside a 200."""
    try:
        return json.loads(whole_characters(response.content.decode("utf-8-sig")))
    except ValueError as error:
        raise RetryableError("tool", "bad_reply", f"HTTP {response.status_code}, and no JSON") from error
