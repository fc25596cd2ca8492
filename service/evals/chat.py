"""A customer, as the chat API sees one."""

import json
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

import httpx

if TYPE_CHECKING:
    from service.evals.site import Site

Json = dict[str, Any]


class Unexpected(AssertionError):
    """Waybill did not do what the rehearsal expects."""


class Reply:
    trace_id: str
    level: str
    model: str | None
    text: str
    cards: list[Json]
    raw: str

    def __init__(self, response: httpx.Response) -> None:
        if response.status_code != 200:
            raise Unexpected(f"HTTP {response.status_code}: {response.text}")
        self.__dict__ = response.json() | {"headers": response.headers, "raw": response.text}

    def all(self, kind: str) -> list[Json]:
        return [card for card in self.cards if card["type"] == kind]

    def card(self, kind: str) -> Json:
        return self._only(self.all(kind), kind)

    @property
    def orders(self) -> list[str]:
        return [card["order_id"] for card in self.all("order")]

    @property
    def buttons(self) -> list[Json]:
        return [button for card in self.cards for button in card.get("buttons", [])]

    @property
    def action_id(self) -> str:
        return str(self._only([card for card in self.cards if "action_id" in card], "action")["action_id"])

    @property
    def receipt(self) -> tuple[str, str]:
        return self.card("receipt")["status"], self.card("receipt")["state"]

    def _only(self, cards: list[Json], kind: str) -> Json:
        if len(cards) != 1:
            raise Unexpected(f"expected one {kind} card in {self.raw}")
        return cards[0]

    def __repr__(self) -> str:
        return self.raw


class Chat:
    def __init__(self, site: "Site", started: Json) -> None:
        self.site = site
        self.id: str = started["id"]
        self.headers = {"Authorization": f"Bearer {started['token']}"}

    async def post(self, path: str, **body: object) -> httpx.Response:
        return await self.site.http.post(
            f"/api/conversations/{self.id}/{path}", json=body, headers=self.headers
        )

    async def say(self, text: str, client_id: str | None = None, **more: object) -> Reply:
        return Reply(await self.post("messages", client_id=client_id or uuid.uuid4().hex, text=text, **more))

    async def press(self, intent: str, order_id: str | None = None, **values: str) -> Reply:
        return await self.say(intent, button={"intent": intent, "order_id": order_id, "values": values})

    async def confirm(self, proposal: Reply | str, choice: str = "confirm") -> Reply:
        action_id = proposal if isinstance(proposal, str) else proposal.action_id
        return Reply(await self.post(f"actions/{action_id}/{choice}"))

    async def last(self) -> Reply:
        """The latest message, whether or not it answered one."""
        messages = await self.history()
        return Reply(httpx.Response(200, json=messages[-1]))

    @asynccontextmanager
    async def events(self, last: int = 0) -> AsyncIterator[AsyncIterator[Json]]:
        headers = self.headers | {"Last-Event-ID": str(last)}
        async with self.site.http.stream(
            "GET", f"/api/conversations/{self.id}/events", headers=headers
        ) as response:
            yield _parsed(response.aiter_lines())

    async def history(self, last: int = 0) -> list[Json]:
        messages = []
        async with self.events(last) as events:
            event = await anext(events)
            while event["event"] != "ready":
                messages.append(event["data"])
                event = await anext(events)
        return messages


async def _parsed(lines: AsyncIterator[str]) -> AsyncIterator[Json]:
    event: Json = {}
    async for line in lines:
        if line:
            name, _, value = line.partition(": ")
            event[name] = json.loads(value) if name == "data" else value
        elif event:
            yield event
            event = {}
