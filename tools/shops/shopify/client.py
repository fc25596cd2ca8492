"""Shopify's Admin GraphQL API: tokens, throttling, and the errors that arrive inside HTTP 200."""

import asyncio
from datetime import timedelta
from typing import Any

import httpx

from fallbacks.clock import Clock
from fallbacks.errors import AgentError, BusinessError, FallbackError, RetryableError
from tools.http import NotConnected, json_of, reading, send
from tools.shops.remote import Json

VERSION = "2026-10"
SHORT_WAIT = 1.0  # seconds. Waiting out so short a throttle is better than postponing the whole change.
RENEW_EARLY = timedelta(minutes=5)


class Client:
    """Give it a permanent `token`, or the client id and secret of an `app`, which it trades for tokens."""

    def __init__(
        self, http: httpx.AsyncClient, clock: Clock, *, token: str = "", app: tuple[str, str] | None = None
    ) -> None:
        self._http = http
        self._clock = clock
        self._token = token
        self._app = app
        self._renew_at = clock.now()
        self._renewing = asyncio.Lock()

    async def run(self, query: str, **variables: Any) -> Json:
        """Retries once, and only if Shopify says that it did not run the query."""
        try:
            return await self._run(query, variables)
        except AgentError as error:
            wait = error.retry_after if isinstance(error, RetryableError) else None
            if error.code == "key" and self._app:  # a token can be revoked before it expires
                self._renew_at = self._clock.now()
            elif wait is not None and wait <= SHORT_WAIT:
                await self._clock.sleep(wait)
            else:
                raise
        return await self._run(query, variables)

    async def run_if_allowed(self, query: str, refusal: str, **variables: object) -> Json:
        """For a scope that a store need not give. Its absence is a "no", and not an outage."""
        try:
            return await self.run(query, **variables)
        except FallbackError as error:
            if error.code in ("scope", "withheld"):
                raise BusinessError(refusal) from error
            raise

    async def _run(self, query: str, variables: Json) -> Json:
        try:
            token = await self._current_token()
        except RetryableError as error:  # the query itself has not gone out
            raise NotConnected("tool", error.code, retry_after=error.retry_after) from error
        response = await send(
            self._http,
            "POST",
            f"/admin/api/{VERSION}/graphql.json",
            headers={"X-Shopify-Access-Token": token},
            json={"query": query, "variables": variables},
        )
        _require_ok(response)
        body = json_of(response)
        with reading():
            if body.get("errors"):  # even if data came too: a partial order would pass for a whole one
                raise _error(body)
            return dict(body["data"])

    async def _current_token(self) -> str:
        async with self._renewing:
            if self._app and self._clock.now() >= self._renew_at:
                client_id, secret = self._app
                form = {"grant_type": "client_credentials", "client_id": client_id, "client_secret": secret}
                response = await send(self._http, "POST", "/admin/oauth/access_token", data=form)
                if response.status_code in (400, 403):
                    raise FallbackError("tool", "key", outage=True)
                _require_ok(response)
                with reading():
                    grant = json_of(response)
                    self._token = grant["access_token"]
                    self._renew_at = self._clock.now() + timedelta(seconds=grant["expires_in"]) - RENEW_EARLY
        return self._token


def _require_ok(response: httpx.Response) -> None:
    status = response.status_code
    if status >= 500:
        raise RetryableError("tool", "server_error", f"HTTP {status}")
    if status != 200:
        code = "scope" if status == 403 else "bad_request"
        raise FallbackError("tool", code, f"HTTP {status}", outage=True)


def _error(body: Json) -> AgentError:
    first = body["errors"][0]
    code = first.get("extensions", {}).get("code")
    if code == "THROTTLED":
        wait = SHORT_WAIT
        if cost := body.get("extensions", {}).get("cost"):
            bucket = cost["throttleStatus"]
            wait = max(0, cost["requestedQueryCost"] - bucket["currentlyAvailable"]) / bucket["restoreRate"]
        return RetryableError("tool", "rate_limit", retry_after=wait)
    if code == "ACCESS_DENIED":
        # If only a nested field is denied, the mutation has run, and just its answer is withheld.
        kind = "scope" if len(first.get("path", [])) <= 1 else "withheld"
        return FallbackError("tool", kind, first["message"], outage=True)
    if code in ("MAX_COST_EXCEEDED", "INVALID_VARIABLE"):
        return FallbackError("tool", "bad_request", code)
    return RetryableError("tool", "server_error", str(code))
