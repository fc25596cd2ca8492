"""Anthropic's Messages API."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import anthropic
import httpx2
from pydantic import BaseModel

from service.models.errors import received
from service.models.messages import Assistant, Call, Completion, Finish, Message, Request, ToolOutput, User
from service.models.reasoning import without_reasoning

COMPLETE = ("end_turn", "tool_use", "stop_sequence")


class Block(BaseModel, extra="allow"):
    type: str
    text: str = ""
    name: str = ""
    input: Any = None


class Usage(BaseModel):
    input_tokens: int = 0  # leaves out the cached ones
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    output_tokens: int = 0


class Body(BaseModel):
    content: list[Block]
    stop_reason: str
    usage: Usage = Usage()


class AnthropicMessages:
    def __init__(self, name: str, base_url: str, api_key: str) -> None:
        self.name = name
        self._client = anthropic.AsyncAnthropic(
            base_url=base_url, api_key=api_key, max_retries=0, timeout=None, open_telemetry=False
        )

    async def complete(self, request: Request) -> Completion:
        # A speaker's consecutive messages are joined: the API wants all of a step's tool results in one.
        turns = groupby(request.messages, lambda each: "assistant" if isinstance(each, Assistant) else "user")
        options: dict[str, Any] = {
            "system": [{"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}],
            "messages": [
                {"role": role, "content": [block for message in messages for block in self._encode(message)]}
                for role, messages in turns
            ],
        }
        if request.tools:
            options["tool_choice"] = {"type": "auto" if request.may_call else "none"}
            options["tools"] = [
                {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
                for tool in request.tools
            ]
        return self._decode(await received(Body, self._send(request.max_tokens, options), anthropic))

    async def _send(self, max_tokens: int, options: dict[str, Any]) -> httpx2.Response:
        create = self._client.messages.with_raw_response.create
        answer = await create(model=self.name, max_tokens=max_tokens, **options)
        response: httpx2.Response = answer.http_response
        return response

    async def close(self) -> None:
        await self._client.close()

    def _encode(self, message: Message) -> Iterator[dict[str, Any]]:
        match message:
            case User(text):
                yield {"type": "text", "text": text}
            case ToolOutput(call_id, content):
                yield {"type": "tool_result", "tool_use_id": call_id, "content": content}
            case Assistant(text, calls, reasoning):
                yield from reasoning.get(self, [])
                if text:  # an empty block is refused
                    yield {"type": "text", "text": text}
                for call in calls:
                    yield {
                        "type": "tool_use",
                        "id": call.id,
                        "name": call.name,
                        "input": json.loads(call.arguments),
                    }

    def _decode(self, body: Body) -> Completion:
        usage, blocks = body.usage, body.content
        text = without_reasoning("".join(block.text for block in blocks if block.type == "text"))
        calls = [
            Call(block.name, block.input if isinstance(block.input, str) else json.dumps(block.input))
            for block in blocks
            if block.type == "tool_use"
        ]
        thinking = [
            block.model_dump(exclude_unset=True) for block in blocks if block.type.endswith("thinking")
        ]
        cached_tokens = (usage.cache_creation_input_tokens or 0) + (usage.cache_read_input_tokens or 0)
        return Completion(
            Assistant(text, calls, {self: thinking}),
            _finish(body.stop_reason),
            usage.input_tokens + cached_tokens,
            usage.output_tokens,
        )


def _finish(stop_reason: str) -> Finish:
    if stop_reason == "refusal":
        return "refused"
    return "complete" if stop_reason in COMPLETE else "cut_off"
