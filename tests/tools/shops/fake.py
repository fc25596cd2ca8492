"""What the stand-ins for remote shops share: a server on a real socket, and the ways in which it fails."""

import asyncio
import json
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

DATA = Path(__file__).parents[4] / "shared/data/services"


def published(name):
    """A file that a service has published. It is kept beside the repository, not in it."""
    if not (DATA / name).exists():
        pytest.skip(f"../shared/data/services/{name} is absent")
    return DATA / name


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes


class Fake:
    """A subclass has `add(order)`, `is_write(request)`, and `answer(request)`: status, body and headers.

    `read_fault` and `write_fault` are one of FAULTS, "hang", or "lose_reply": a 504 after it takes effect.
    """

    def __init__(self, clock):
        self.clock = clock
        self.read_fault = self.write_fault = None
        self.requests, self.writes = [], []

    async def __call__(self, scope, receive, send):
        body = b""
        while (part := await receive()).get("more_body"):
            body += part["body"]
        request = Request(
            scope["method"],
            scope["path"],
            dict(parse_qsl(scope["query_string"].decode())),
            {name.decode(): value.decode() for name, value in scope["headers"]},
            body + part.get("body", b""),
        )
        self.requests.append(request)
        fault = self.read_fault
        if self.is_write(request):
            self.writes.append(request)
            fault = self.write_fault
        if fault == "hang":
            await asyncio.Event().wait()
        status, content, headers = FAULTS.get(fault) or self.answer(request)
        if fault == "lose_reply":
            status, content, headers = 504, "<h1>Gateway Time-out</h1>", {}
        pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": status, "headers": pairs})
        text = content if isinstance(content, str) else json.dumps(content)
        await send({"type": "http.response.body", "body": text.encode()})


FAULTS = {
    "error": (502, "<h1>Bad Gateway</h1>", {}),
    "html": (200, "<h1>Briefly unavailable for scheduled maintenance</h1>", {}),
    "other_shape": (200, {"data": {"orders": 1}}, {}),
    "rate_limit": (429, "Too many requests", {"Retry-After": "30"}),
    "key": (401, {"errors": "Invalid API key"}, {}),
}
