"""The few calls that Chatwoot allows an agent bot."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import httpx

from fallbacks.dependency import Dependency
from fallbacks.errors import FatalError, RetryableError
from service.channels.calls import call_once
from service.customers.photos import LARGEST_UPLOAD
from tools.http import json_of, reading, send

MARK = "waybill"  # our key in a message's `content_attributes`, which Chatwoot stores and gives back


@dataclass(frozen=True)
class Remote:
    """A conversation as Chatwoot has it now."""

    status: str
    can_reply: bool
    marked: dict[str, int]  # message ids by our mark. A bot is shown only the last message
    staff_wrote_last: bool

    @property
    def is_with_staff(self) -> bool:
        return self.status in ("open", "snoozed")


@dataclass(frozen=True)
class Chatwoot:
    """`key` is a thread's: ACCOUNT/CONVERSATION."""

    url: str
    token: str
    http: httpx.AsyncClient
    dependency: Dependency

    async def conversation(self, key: str) -> Remote:
        async def read() -> Remote:
            found = await self._request("GET", key)
            with reading():
                last = list(filter(None, [*found["messages"], found.get("last_non_activity_message")]))
                marks = {str((each.get("content_attributes") or {}).get(MARK)): each["id"] for each in last}
                by_staff = any(each.get("sender_type") == "User" and not each.get("private") for each in last)
                return Remote(found["status"], found.get("can_reply", True), marks, by_staff)

        return await call_once(self.dependency, read)

    async def post(self, key: str, mark: str, text: str, buttons: Mapping[str, str], *, private: bool) -> int:
        """`buttons` are titles, by value. Chatwoot stores a message as often as it is posted."""
        attributes: dict[str, Any] = {MARK: mark}
        body = {
            "content": as_text(text),
            "message_type": "outgoing",
            "private": private,
            "content_attributes": attributes,
        }
        if buttons:
            body["content_type"] = "input_select"
            attributes["items"] = [{"title": title, "value": value} for value, title in buttons.items()]

        async def post() -> int:
            stored = await self._request("POST", key, "/messages", body)
            with reading():
                return int(stored["id"])

        return await call_once(self.dependency, post)

    async def open_for_staff(self, key: str) -> None:
        await call_once(
            self.dependency, partial(self._request, "POST", key, "/toggle_status", {"status": "open"})
        )

    def is_own_file(self, url: str) -> bool:
        """An attachment may point to any site, and only Chatwoot's own are fetched."""
        return url.startswith(f"{self.url}/")

    async def download(self, url: str) -> bytes:
        """With no token, since it redirects to the storage. It stops just past the largest size."""
        content = bytearray()
        try:
            async with self.http.stream("GET", url, follow_redirects=True) as response:
                async for chunk in response.raise_for_status().aiter_bytes():
                    content += chunk
                    if len(content) > LARGEST_UPLOAD:
                        break
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise RetryableError("tool", "attachment", type(error).__name__) from None
        return bytes(content)

    async def _request(self, method: str, key: str, path: str = "", body: object = None) -> Any:
        response = await _call(self.http, self.url, self.token, method, key, path, body)
        # The conversation is deleted, or refuses this.
        if response.status_code in (404, 422) and _is_from_chatwoot(response):
            raise FatalError("tool", f"http_{response.status_code}")
        if not response.is_success:
            raise RetryableError("tool", f"http_{response.status_code}")
        return json_of(response)


async def ping(http: httpx.AsyncClient, url: str, token: str) -> None:
    """Chatwoot checks the token before it looks for the account: so a 404 means that the token is good."""
    response = await _call(http, url, token, "GET", "0/0")
    if response.status_code != 404 or not _is_from_chatwoot(response):
        raise RetryableError(
            "tool", f"http_{response.status_code}", f"HTTP {response.status_code}, not as Chatwoot answers"
        )


def as_text(text: str) -> str:
    """Chatwoot runs a message as a Liquid template, and draws it as Markdown, which can hide a link."""
    return re.sub(r"\{(?=[{%])", "{ ", text).replace("](", "] (").replace("]:", "] :")


async def _call(
    http: httpx.AsyncClient, url: str, token: str, method: str, key: str, path: str = "", body: object = None
) -> httpx.Response:
    account, conversation = key.split("/")
    address = f"{url}/api/v1/accounts/{account}/conversations/{conversation}{path}"
    return await send(http, method, address, json=body, headers={"api_access_token": token})


def _is_from_chatwoot(response: httpx.Response) -> bool:
    """And not from a proxy in front of it."""
    return "json" in response.headers.get("Content-Type", "")
