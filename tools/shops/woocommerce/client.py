"""WooCommerce's REST API, version 3."""

from collections.abc import AsyncIterator
from typing import Any

import httpx

from fallbacks.errors import FallbackError, RetryableError
from tools.http import json_of, send
from tools.shops.remote import MOST_PAGES, Json

PAGE = 50


class Refused(FallbackError):
    """An error in WooCommerce's own words. `reason` is its code."""

    def __init__(self, status: int, reason: str, message: str) -> None:
        if status == 403:
            code = "scope"
        elif status < 500:
            code = "bad_request"
        else:
            code = "server_error"
        super().__init__("tool", code, reason, outage=True)
        self.reason, self.message = reason, message


class Client:
    def __init__(self, http: httpx.AsyncClient, key: str, secret: str) -> None:
        self._http = http
        self._auth = (key, secret)

    async def call(self, method: str, path: str, **options: Any) -> Any:
        return json_of(await self._send(method, path, **options))

    async def each(self, path: str, **filters: str) -> AsyncIterator[Json]:
        for page in range(1, MOST_PAGES + 1):
            response = await self._send("GET", path, params=filters | {"per_page": PAGE, "page": page})
            rows = json_of(response)
            for row in rows:
                yield row
            # Some proxies drop the header, so a short page ends the list too.
            if len(rows) < PAGE or response.headers.get("X-WP-TotalPages") == str(page):
                return
        raise FallbackError("tool", "too_many_results")

    async def _send(self, method: str, path: str, **options: Any) -> httpx.Response:
        # Some hosts' caches take a request without a login cookie for a public one.
        headers = {"Cache-Control": "no-cache"}
        response = await send(
            self._http, method, f"/wp-json/wc/v3/{path}", auth=self._auth, headers=headers, **options
        )
        status = response.status_code
        if response.is_success:
            return response
        if response.is_redirect:  # not followed: it would turn a POST into a GET, or drop the key
            raise FallbackError("tool", "redirect", outage=True)
        body = json_of(response)
        if status < 500 or body["code"].startswith("woocommerce_rest_"):
            raise Refused(status, body["code"], body["message"])
        raise RetryableError("tool", "server_error", f"HTTP {status}")
