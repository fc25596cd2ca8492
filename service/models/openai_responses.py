"""OpenAI's Responses API, with nothing stored at the vendor."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel

from service.models.messages import Assistant, Call, Completion, Finish, Message, Request, ToolOutput, User
from service.models.openai_client import OpenAIClient
from service.models.reasoning import without_reasoning


class Part(BaseModel, extra="allow"):
    type: str
    text: str = ""


class Item(BaseModel, extra="allow"):
    type: str
    name: str = ""
    arguments: str = ""
    content: list[Part] | None = None
    encrypted_content: str | None = None


class Usage(BaseModel):
    input_tokens: int = 0
    output_tokens: int = 0


class Body(BaseModel):
    status: Literal["completed", "incomplete"]
    error: None = None
    incomplete_details: dict[str, Any] | None = None
    output: list[Item]
    usage: Usage | None = None


class OpenAIResponses(OpenAIClient):
    async def complete(self, request: Request) -> Completion:
        options: dict[str, Any] = {
            "instructions": request.system,
            "input": [item for message in request.messages for item in self._encode(message)],
            "max_output_tokens": request.max_tokens,
        }
        if request.tools:
            options["tool_choice"] = "auto" if request.may_call else "none"
            # Strict mode would make every optional argument required. Arguments are validated locally.
            options["tools"] = [
                {
                    "type": "function",
                    "name": tool.name,
                    "description": tool.description,
                    "parameters": tool.schema,
                    "strict": False,
                }
                for tool in request.tools
            ]
        return self._decode(await self._post("/responses", options | {"store": False}, Body))

    def _encode(self, message: Message) -> Iterator[dict[str, Any]]:
        match message:
            case User(text):
                yield {"role": "user", "content": text}
            case ToolOutput(call_id, content):
                yield {"type": "function_call_output", "call_id": call_id, "output": content}
            case Assistant(text, calls, reasoning):
                yield from reasoning.get(self, [])
                if text:
                    yield {"role": "assistant", "content": text}
                for call in calls:
                    yield {
                        "type": "function_call",
                        "call_id": call.id,
                        "name": call.name,
                        "arguments": call.arguments,
                    }

    def _decode(self, body: Body) -> Completion:
        usage = body.usage or Usage()
        parts = [part for item in body.output if item.type == "message" for part in item.content or []]
        calls = [Call(item.name, item.arguments) for item in body.output if item.type == "function_call"]
        reasoning = [item.model_dump(exclude_unset=True) for item in body.output if item.encrypted_content]
        text = without_reasoning("\n".join(part.text for part in parts))
        return Completion(
            Assistant(text, calls, {self: reasoning}),
            _finish(body, parts),
            usage.input_tokens,
            usage.output_tokens,
        )


def _finish(body: Body, parts: list[Part]) -> Finish:
    filtered = (body.incomplete_details or {}).get("reason") == "content_filter"
    if filtered or any(part.type == "refusal" for part in parts):
        return "refused"
    return "complete" if body.status == "completed" else "cut_off"
