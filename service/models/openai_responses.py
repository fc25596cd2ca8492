"""OpenAI's Responses API, with nothing stored at the vendor."""

from collections.abc import Iterator
from typing import Any, Literal

import httpx2
from pydantic import BaseModel

from service.models.adapter import Json
from service.models.errors import read_as
from service.models.messages import (
    MAX_TOKENS,
    Assistant,
    Call,
    Completion,
    Finish,
    Message,
    Request,
    ToolOutput,
    User,
)
from service.models.openai_client import OpenAIClient
from service.models.reasoning import without_reasoning


class Part(BaseModel, extra="allow"):
    type: str
    text: str = ""


class Item(BaseModel, extra="allow"):
    type: str
    name: str = ""
    arguments: str = ""
    call_id: str | None = None
    content: list[Part] | None = None
    phase: str | None = None
    encrypted_content: str | None = None

    @property
    def is_only_a_reference(self) -> bool:
        """Whether it points to reasoning that was not stored. The vendor would refuse it if sent back."""
        return self.type == "reasoning" and not (self.encrypted_content or self.content)


class Usage(BaseModel):
    input_tokens: int = 0
    output_tokens: int = 0


class Body(BaseModel):
    status: Literal["completed", "incomplete"] = "completed"
    error: None = None
    incomplete_details: dict[str, Any] | None = None
    output: list[Item]
    usage: Usage | None = None


class OpenAIResponses(OpenAIClient):
    path = "/responses"
    _takes_breakpoints = True  # older models refuse them, and cache by themselves

    def _encode(self, request: Request) -> Json:
        # Not `instructions`, which cannot be marked for the cache. Nor can an assistant's message.
        items = [self._cached("developer", request.system)]
        last_asked = request.history - 2  # the history ends with an answer
        for at, message in enumerate(request.messages):
            if at == last_asked and isinstance(message, User):
                items.append(self._cached("user", message.text))
            else:
                items += _items(message)
        body: Json = {"input": items, "max_output_tokens": MAX_TOKENS, "store": False}
        if not request.tools:
            return body
        # Strict mode would make every optional argument required. Arguments are validated locally.
        tools = [
            {
                "type": "function",
                "name": tool.name,
                "description": tool.description,
                "parameters": tool.parameters,
                "strict": False,
            }
            for tool in request.tools
        ]
        return body | {"tools": tools, "tool_choice": "auto" if request.may_call else "none"}

    def _cached(self, role: str, text: str) -> Json:
        part = {"type": "input_text", "text": text, "prompt_cache_breakpoint": {"mode": "explicit"}}
        return {"role": role, "content": [part] if self._takes_breakpoints else text}

    def _learn(self, refusal: str) -> None:
        if "prompt_cache_breakpoint" in refusal:
            self._takes_breakpoints = False

    def _decode(self, response: httpx2.Response) -> Completion:
        body = read_as(Body, response)
        usage, output = body.usage or Usage(), body.output
        answers = (item for item in output if item.type == "message" and item.phase != "commentary")
        parts = [part for item in answers for part in item.content or []]
        calls = [Call(e.name, e.arguments, e.call_id or "") for e in output if e.type == "function_call"]
        received = [
            item.model_dump(exclude_unset=True, exclude_none=True)
            for item in output
            if not item.is_only_a_reference
        ]
        return Completion(
            Assistant(without_reasoning("\n".join(part.text for part in parts)), calls, received),
            _finish(body, parts),
            usage.input_tokens,
            usage.output_tokens,
        )


def _items(message: Message) -> Iterator[Json]:
    match message:
        case User(text):
            yield {"role": "user", "content": text}
        case ToolOutput(call_id, content):
            yield {"type": "function_call_output", "call_id": call_id, "output": content}
        case Assistant(text, _, None):
            yield {"type": "message", "role": "assistant", "content": text}  # llama.cpp needs the type
        case Assistant(_, calls, received):
            ours = ({"call_id": each.id, "name": each.name, "arguments": each.arguments} for each in calls)
            for item in received:
                yield item | next(ours) if item["type"] == "function_call" else item


def _finish(body: Body, parts: list[Part]) -> Finish:
    filtered = (body.incomplete_details or {}).get("reason") == "content_filter"
    if filtered or any(part.type == "refusal" for part in parts):
        return "refused"
    return "complete" if body.status == "completed" else "cut_off"
