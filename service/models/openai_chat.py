"""Chat Completions, as spoken by DeepSeek, Qwen, vLLM, Ollama and llama.cpp."""

import json
import re
from typing import Any

from pydantic import BaseModel, Field

from service.models.messages import Assistant, Call, Completion, Finish, Message, Request, ToolOutput, User
from service.models.openai_client import OpenAIClient
from service.models.reasoning import without_reasoning

OPENAI_MODEL = re.compile(r"gpt-\d|o\d")  # these refuse `max_tokens`; many other servers know nothing else
NO_TOOLS_WHILE_REASONING = re.compile(r"gpt-(5\.[4-9]|[6-9])")


class Function(BaseModel):
    name: str
    arguments: str | dict[str, Any] | None = None


class ToolCall(BaseModel):
    function: Function


class Said(BaseModel):
    content: str | None = None
    refusal: str | None = None
    reasoning_content: str | None = None
    tool_calls: list[ToolCall] | None = None


class Choice(BaseModel):
    message: Said
    finish_reason: str


class Usage(BaseModel):
    prompt_tokens: int = 0
    completion_tokens: int = 0


class Body(BaseModel):
    choices: list[Choice] = Field(min_length=1)
    usage: Usage | None = None


class OpenAIChat(OpenAIClient):
    def __init__(self, name: str, base_url: str, api_key: str) -> None:
        super().__init__(name, base_url, api_key)
        self._thinks = "deepseek" in name.lower()

    async def complete(self, request: Request) -> Completion:
        limit = "max_completion_tokens" if OPENAI_MODEL.match(self.name) else "max_tokens"
        options: dict[str, Any] = {
            "messages": [{"role": "system", "content": request.system}, *map(self._encode, request.messages)],
            limit: request.max_tokens,
        }
        if request.tools:
            options["tool_choice"] = "auto" if request.may_call else "none"
            options["tools"] = [
                {
                    "type": "function",
                    "function": {
                        "name": tool.name,
                        "description": tool.description,
                        "parameters": tool.schema,
                    },
                }
                for tool in request.tools
            ]
            if NO_TOOLS_WHILE_REASONING.match(self.name):
                options["reasoning_effort"] = "none"
        return self._decode(await self._post("/chat/completions", options, Body))

    def _encode(self, message: Message) -> dict[str, Any]:
        match message:
            case User(text):
                return {"role": "user", "content": text}
            case ToolOutput(call_id, content):
                return {"role": "tool", "tool_call_id": call_id, "content": content}
        encoded: dict[str, Any] = {"role": "assistant", "content": message.text or None}
        if message.calls:
            encoded["tool_calls"] = [
                {
                    "id": call.id,
                    "type": "function",
                    "function": {"name": call.name, "arguments": call.arguments},
                }
                for call in message.calls
            ]
            # A thinking model refuses a history with a call that has no reasoning, even another model's call.
            if self._thinks:
                encoded["reasoning_content"] = message.reasoning.get(self) or " "
        return encoded

    def _decode(self, body: Body) -> Completion:
        choice = body.choices[0]
        said = choice.message
        if said.reasoning_content:
            self._thinks = True
        text = without_reasoning(said.content or "")
        calls = [_call(each.function) for each in said.tool_calls or []]
        usage = body.usage or Usage()
        return Completion(
            Assistant(text, calls, {self: said.reasoning_content}),
            _finish(choice),
            usage.prompt_tokens,
            usage.completion_tokens,
        )


def _call(function: Function) -> Call:
    if isinstance(function.arguments, dict):  # some servers send an object instead of JSON text
        return Call(function.name, json.dumps(function.arguments))
    return Call(function.name, function.arguments or "")


def _finish(choice: Choice) -> Finish:
    if choice.message.refusal or choice.finish_reason == "content_filter":
        return "refused"
    return "complete" if choice.finish_reason in ("stop", "tool_calls") else "cut_off"
