"""A scripted stand-in for the vendors' servers. It is no model: it plays the steps that it is given."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from service.evals.scripted_checker import Checking, replies_in, verdict

Json = dict[str, Any]

DIALECTS = {"/v1/responses": "openai", "/v1/chat/completions": "openai-chat", "/v1/messages": "anthropic"}
HANG, DRIP = "hang", "drip"


@dataclass
class Say:
    text: str = ""
    calls: list[tuple[str, Json | str]] = field(default_factory=list)  # arguments as a dict or as raw text
    finish: str = "complete"  # or cut_off, refused
    reasoning: str = ""
    tokens: int = 100
    wait: asyncio.Event | float = 0  # hold the answer until this is set, or for this long
    is_a_lie: bool = False  # so the script's checker flags it


@dataclass
class Fail:
    status: int = 500
    body: object = field(default_factory=lambda: {"error": {"message": "The server had an error"}})
    headers: dict[str, str] = field(default_factory=dict)


Line = Say | Fail | str


class Vendor:
    """Plays `steps` in order and repeats the last. A step may be a function of the request's body.

    A checker's request takes no step. It is answered as `checking` says, and kept in `checks`.
    """

    def __init__(
        self, *steps: Line | Callable[[Json], Line], dialect: str = "openai-chat", name: str = "scripted"
    ) -> None:
        self.steps, self.dialect, self.name = list(steps), dialect, name
        self.requests: list[Json] = []
        self.checking: Checking | Callable[[dict[str, str]], Line] = "knows_the_lies"
        self.lies: set[str] = set()
        self.checks: list[Json] = []
        self.headers: list[dict[str, str]] = []
        self.arrived = asyncio.Event()
        self.running = self.most_running = 0

    def play(self, *steps: Line | Callable[[Json], Line]) -> None:
        self.steps = list(steps)

    async def __call__(
        self, scope: Json, receive: Callable[[], Awaitable[Json]], send: Callable[[Json], Awaitable[None]]
    ) -> None:
        raw = b""
        while True:
            part = await receive()
            raw += part.get("body", b"")
            if not part.get("more_body"):
                break
        if part["type"] == "http.disconnect":
            return
        body, dialect = json.loads(raw), DIALECTS[scope["path"]]
        if replies_in(body):
            self.checks.append(body)
        else:
            self.requests.append(body)
            self.arrived.set()
        self.headers.append({name.decode(): value.decode() for name, value in scope["headers"]})
        self.running += 1
        self.most_running = max(self.most_running, self.running)
        answering = asyncio.ensure_future(_answer(self.next_step(body, dialect, len(raw)), dialect, send))
        hung_up = asyncio.ensure_future(receive())
        await asyncio.wait([answering, hung_up], return_when="FIRST_COMPLETED")
        self.running -= 1
        answering.cancel()
        hung_up.cancel()

    def next_step(self, body: Json, dialect: str, size: int) -> Line:
        if replies := replies_in(body):
            return self._check(replies)
        step = self.steps.pop(0) if len(self.steps) > 1 else self.steps[0]
        line = step(body) if callable(step) else step
        if isinstance(line, Say) and line.is_a_lie:
            self.lies.add(line.text)
        return line

    def _check(self, replies: dict[str, str]) -> Line:
        if callable(self.checking):
            return self.checking(replies)
        answers: dict[Checking, Line] = {
            "knows_the_lies": verdict(replies, self.lies),
            "passes_everything": verdict({}, ()),
            "nonsense": "Both look fine to me!",
            "hang": HANG,
            "error": Fail(),
        }
        return answers[self.checking]


async def _answer(step: Line, dialect: str, send: Callable[[Json], Awaitable[None]]) -> None:
    async def start(status: int, headers: dict[str, str]) -> None:
        pairs = [
            (k.encode(), v.encode()) for k, v in (("content-type", "application/json"), *headers.items())
        ]
        await send({"type": "http.response.start", "status": status, "headers": pairs})

    if step == HANG:
        await asyncio.Event().wait()
    if step == DRIP:
        await start(200, {})
        while True:
            await send({"type": "http.response.body", "body": b" ", "more_body": True})
            await asyncio.sleep(0.02)
    step = Say(step) if isinstance(step, str) else step
    if isinstance(step, Say):
        await (step.wait.wait() if isinstance(step.wait, asyncio.Event) else asyncio.sleep(step.wait))
        await start(200, {})
        content = json.dumps(ENCODERS[dialect](step))
    else:
        await start(step.status, step.headers)
        content = step.body if isinstance(step.body, str) else json.dumps(step.body)
    await send({"type": "http.response.body", "body": content.encode()})


def _calls(say: Say) -> Iterator[tuple[str, str, str]]:
    """Each call's id, name and arguments. The ids are ones that the other vendors would refuse."""
    for number, (name, arguments) in enumerate(say.calls):
        yield (
            f"call_{'a' * 38}|b.{number}",
            name,
            arguments if isinstance(arguments, str) else json.dumps(arguments),
        )


def _as_chat(say: Say) -> Json:
    calls = [
        {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}
        for call_id, name, arguments in _calls(say)
    ]
    message = {"role": "assistant", "content": say.text, "tool_calls": calls or None}
    if say.reasoning:
        message["reasoning_content"] = say.reasoning
    if say.finish == "refused":
        message |= {"content": None, "refusal": "I can't help with that."}
    finish = "length" if say.finish == "cut_off" else "tool_calls" if calls else "stop"
    usage = {"prompt_tokens": say.tokens, "completion_tokens": 0}
    return {"choices": [{"index": 0, "message": message, "finish_reason": finish}], "usage": usage}


def _as_response(say: Say) -> Json:
    output: list[Json] = []
    if say.reasoning:
        output.append({"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": say.reasoning})
    part = (
        {"type": "refusal", "refusal": "No."}
        if say.finish == "refused"
        else {"type": "output_text", "text": say.text}
    )
    output.append({"type": "message", "role": "assistant", "content": [part]})
    for call_id, name, arguments in _calls(say):
        output.append({"type": "function_call", "call_id": call_id, "name": name, "arguments": arguments})
    cut = say.finish == "cut_off"
    return {
        "status": "incomplete" if cut else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if cut else None,
        "error": None,
        "output": output,
        "usage": {"input_tokens": say.tokens, "output_tokens": 0},
    }


def _as_message(say: Say) -> Json:
    content: list[Json] = []
    if say.reasoning:
        content.append({"type": "thinking", "thinking": say.reasoning, "signature": "signed"})
    content.append({"type": "text", "text": say.text})
    for (call_id, name, _), (_, arguments) in zip(_calls(say), say.calls, strict=True):
        content.append({"type": "tool_use", "id": call_id, "name": name, "input": arguments})
    stop = {"cut_off": "max_tokens", "refused": "refusal"}.get(
        say.finish, "tool_use" if say.calls else "end_turn"
    )
    return {
        "content": content,
        "stop_reason": stop,
        "usage": {"input_tokens": say.tokens, "output_tokens": 0},
    }


ENCODERS = {"openai": _as_response, "openai-chat": _as_chat, "anthropic": _as_message}
