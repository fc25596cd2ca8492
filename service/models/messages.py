"""What is said to a model and back, in no vendor's format."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from tools.signature import Signature


@dataclass(frozen=True)
class User:
    text: str


@dataclass(frozen=True)
class Call:
    name: str
    arguments: str  # JSON, as the model wrote it
    id: str = ""  # ours, never a vendor's: one vendor's ids are refused by the next


@dataclass(frozen=True)
class Assistant:
    text: str
    calls: Sequence[Call] = ()
    # Keyed by the adapter that received it, so that it is sent back to that model only. It is never shown.
    reasoning: dict["Model", Any] = field(default_factory=dict)


@dataclass(frozen=True)
class ToolOutput:
    call_id: str
    content: str


Message = User | Assistant | ToolOutput


@dataclass(frozen=True)
class Request:
    system: str
    messages: Sequence[Message]
    tools: Sequence[Signature] = ()
    may_call: bool = True  # tools stay listed even when they may not be called: vendors refuse otherwise
    max_tokens: int = 4096  # reasoning counts against it too


PING = Request("Answer in one word.", [User("Ready?")])

Finish = Literal["complete", "cut_off", "refused"]


@dataclass(frozen=True)
class Completion:
    message: Assistant
    finish: Finish
    input_tokens: int
    output_tokens: int


class Model(Protocol):
    name: str

    async def complete(self, request: Request) -> Completion:
        """One HTTP request, with no retry and no time-out. Raises only `AgentError`."""

    async def close(self) -> None: ...
