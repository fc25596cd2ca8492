"""Chat Completions, as spoken by Gemini, DeepSeek, Qwen, Mistral, vLLM, Ollama and llama.cpp."""

import json
from typing import Any

import httpx2
from pydantic import BaseModel, Field

from fallbacks.errors import FallbackError
from service.models.adapter import Json
from service.models.errors import GARBLED_CALL, read_as
from service.models.messages import Assistant, Call, Completion, Message, Request, ToolOutput, User, finish_of
from service.models.openai_client import OpenAIClient
from service.models.reasoning import without_reasoning


class Function(BaseModel):
    name: str
    arguments: str | dict[str, Any] | None = None


class ToolCall(BaseModel, extra="allow"):
    id: str | None = None
    function: Function


class Part(BaseModel, extra="allow"):
    type: str
    text: str | None = None


class Said(BaseModel, extra="allow"):
    content: str | list[Part] | None = None
    refusal: str | None = None
    reasoning_content: str | None = None
    tool_calls: list[ToolCall] | None = None


class Choice(BaseModel):
    message: Said = Said()
    finish_reason: str | None = None


class Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Body(BaseModel):
    choices: list[Choice] = Field(min_length=1)
    usage: Usage | None = None


class OpenAIChat(OpenAIClient):
    """It sets no limit on an answer's length, since no name for that is taken by every server."""

    path = "/chat/completions"
    _wants_reasoning = False  # on every assistant message, as DeepSeek does. Others refuse the field

    def _encode(self, request: Request) -> Json:
        body: Json = {
            "messages": [{"role": "system", "content": request.system}, *map(self._message, request.messages)]
        }
        if not request.tools:
            return body
        functions = (
            {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
            for tool in request.tools
        )
        return body | {
            "tools": [{"type": "function", "function": each} for each in functions],
            "tool_choice": "auto" if request.may_call else "none",
        }

    def _message(self, message: Message) -> Json:
        match message:
            case User(text):
                return {"role": "user", "content": text}
            case ToolOutput(call_id, content):
                return {"role": "tool", "tool_call_id": call_id, "content": content}
        encoded: Json = {"role": "assistant", "content": message.text}
        if self._wants_reasoning:
            encoded["reasoning_content"] = " "
        encoded |= message.received or {}
        if message.calls:
            encoded["tool_calls"] = [
                received
                | {"id": call.id, "type": "function"}
                | {"function": {"name": call.name, "arguments": call.arguments}}
                for received, call in zip(encoded["tool_calls"], message.calls, strict=True)
            ]
        return encoded

    def _learn(self, refusal: str) -> None:
        if "reasoning_content" in refusal:
            self._wants_reasoning = "passed back" in refusal or "missing" in refusal

    def _decode(self, response: httpx2.Response) -> Completion:
        body = read_as(Body, response)
        choice, usage = body.choices[0], body.usage or Usage()
        if GARBLED_CALL.search(choice.finish_reason or ""):
            raise FallbackError("model", "garbled_call")
        said = choice.message
        self._wants_reasoning |= bool(said.reasoning_content)
        # Some servers refuse their own empty fields.
        received = {name: value for name, value in said.model_dump(exclude_none=True).items() if value}
        return Completion(
            Assistant(without_reasoning(_text(said)), list(map(_call, said.tool_calls or [])), received),
            "refused" if said.refusal else finish_of(choice.finish_reason),
            usage.prompt_tokens or 0,
            usage.completion_tokens or 0,
        )


def _text(said: Said) -> str:
    if isinstance(said.content, list):
        return "".join(part.text or "" for part in said.content if part.type == "text")
    return said.content or ""


def _call(call: ToolCall) -> Call:
    arguments = call.function.arguments
    if isinstance(arguments, dict):  # some servers send an object instead of JSON text
        arguments = json.dumps(arguments)
    return Call(call.function.name, arguments or "", call.id or "")
