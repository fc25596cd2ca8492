"""Anthropic's Messages API."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import anthropic
import httpx2
from pydantic import BaseModel

from service.models.adapter import Adapter, Json
from service.models.errors import read_as
from service.models.messages import (
    MAX_TOKENS,
    Assistant,
    Call,
    Completion,
    Message,
    Request,
    ToolOutput,
    User,
    finish_of,
)
from service.models.reasoning import without_reasoning

CACHED = {"cache_control": {"type": "ephemeral"}}


class Block(BaseModel, extra="allow"):
    type: str
    text: str = ""
    id: str = ""
    name: str = ""
    input: Any = None


class Usage(BaseModel):
    input_tokens: int = 0  # leaves out the cached ones
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    output_tokens: int = 0


class Body(BaseModel):
    content: list[Block]
    stop_reason: str | None = None
    usage: Usage = Usage()


class AnthropicMessages(Adapter):
    path = "/v1/messages"
    sdk = anthropic

    def _connect(self, base_url: str, api_key: str) -> anthropic.AsyncAnthropic:
        return anthropic.AsyncAnthropic(
            base_url=base_url, api_key=api_key, max_retries=0, timeout=None, open_telemetry=False
        )

    def _encode(self, request: Request) -> Json:
        # A speaker's consecutive messages are joined: the API wants all of a step's tool results in one.
        turns = groupby(request.messages, lambda each: "assistant" if isinstance(each, Assistant) else "user")
        messages: list[Json] = [
            {"role": role, "content": [block for message in run for block in _blocks(message)]}
            for role, run in turns
        ]
        if request.history:
            messages[request.history - 1]["content"][-1] |= CACHED
        system = [{"type": "text", "text": request.system, **CACHED}]
        body = {"system": system, "messages": messages, "max_tokens": MAX_TOKENS}
        if not request.tools:
            return body
        tools = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
            for tool in request.tools
        ]
        return body | {"tools": tools, "tool_choice": {"type": "auto" if request.may_call else "none"}}

    def _decode(self, response: httpx2.Response) -> Completion:
        body = read_as(Body, response)
        usage, blocks = body.usage, body.content
        text = without_reasoning("".join(block.text for block in blocks if block.type == "text"))
        calls = [
            Call(each.name, each.input if isinstance(each.input, str) else json.dumps(each.input), each.id)
            for each in blocks
            if each.type == "tool_use"
        ]
        # An empty text block is refused.
        received = [e.model_dump(exclude_unset=True) for e in blocks if e.type != "text" or e.text.strip()]
        cached_tokens = (usage.cache_creation_input_tokens or 0) + (usage.cache_read_input_tokens or 0)
        return Completion(
            Assistant(text, calls, received),
            finish_of(body.stop_reason),
            usage.input_tokens + cached_tokens,
            usage.output_tokens,
        )


def _blocks(message: Message) -> Iterator[Json]:
    match message:
        case User(text) | Assistant(text, _, None):
            yield {"type": "text", "text": text}
        case ToolOutput(call_id, content):
            yield {"type": "tool_result", "tool_use_id": call_id, "content": content}
        case Assistant(_, calls, received):
            ours = iter(calls)
            for block in received:
                yield _tool_use(block, next(ours)) if block["type"] == "tool_use" else block


def _tool_use(block: Json, call: Call) -> Json:
    """Later thinking is signed against the input as the model wrote it, so that stays if it can."""
    as_written = block.get("input")
    arguments = as_written if isinstance(as_written, dict) else json.loads(call.arguments)
    return block | {"id": call.id, "name": call.name, "input": arguments}
