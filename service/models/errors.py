"""Vendors' failures, turned into ours."""

import re
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from types import ModuleType
from typing import TypeVar

import httpx2
from pydantic import BaseModel, ValidationError

from fallbacks.errors import AgentError, FallbackError, RetryableError
from fallbacks.repair import whole_characters

Body = TypeVar("Body", bound=BaseModel)

LARGEST_REPLY = 300_000  # bytes, reasoning included
# The status alone is not enough: a spent quota comes as a 429 from one vendor and a 400 from another.
OVERFLOW = re.compile(
    r"context_length_exceeded|prompt is too long|maximum context length|exceed_context_size|context window"
    r"|range of input length",
    re.IGNORECASE,
)
QUOTA = re.compile(
    r"insufficient_quota|credit balance|usage limit|spend_limit|billing_error|insufficient balance",
    re.IGNORECASE,
)


async def received(shape: type[Body], sending: Awaitable[httpx2.Response], sdk: ModuleType) -> Body:
    """The body of an SDK's response. The SDKs let HTML and errors through inside a 200."""
    try:
        response = await sending
    except sdk.APIStatusError as error:
        raise _failure(error.status_code, error.response.text, error.response.headers) from error
    except sdk.APIError as error:
        raise RetryableError("model", "connection", str(error)) from error
    if len(response.content) > LARGEST_REPLY:
        raise FallbackError("model", "too_large", f"The reply has over {LARGEST_REPLY:,} bytes.")
    try:
        return shape.model_validate_json(whole_characters(response.text))
    except ValidationError as error:
        raise _failure(200, response.text, response.headers) from error


def _failure(status: int, body: str, headers: Mapping[str, str]) -> AgentError:
    detail = f"HTTP {status}: {body[:300]}"
    if status == 413 or OVERFLOW.search(body):
        return FallbackError("orchestration", "context_overflow", detail)
    if status == 402 or QUOTA.search(body):
        return FallbackError("model", "quota", detail, outage=True)
    if status in (401, 403, 404):
        return FallbackError("model", "not_found" if status == 404 else "key", detail, outage=True)
    if status in (200, 408, 409, 429) or status >= 500:
        code = {200: "bad_reply", 429: "rate_limit"}.get(status, "server_error")
        return RetryableError("model", code, detail, retry_after=_retry_after(headers))
    return FallbackError("model", "bad_request", detail)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, TypeError):
        return (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds()
    return None
