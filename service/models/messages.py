"""What is said to a model and back, in no vendor's format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Literal, Protocol

from tools.signature import Signature


@dataclass(frozen=True)
class User:
    text: str


@dataclass(frozen=True)
class Call:
    name: str
    arguments: str  # JSON, as the model wrote it
    id: str


@dataclass(frozen=True)
class Assistant:
    text: str
    calls: Sequence[Call] = ()
    # The message as its server sent it, with reasoning and signatures. It is for that server alone.
    received: Any = None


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
    history: int = 0  # how many of the messages the next turn will begin with too, for prompt caches


PING = Request("Answer in one word.", [User("Ready?")])
MAX_TOKENS = 4096  # reasoning counts against it too

Finish = Literal["complete", "cut_off", "refused"]


def finish_of(reason: str | None) -> Finish:
    """Servers have many words for a whole answer, or give none. So it is whole unless they say otherwise."""
    if re.search("refus|filter|safety|sensitive|prohibited|recitation", reason or "", re.I):
        return "refused"
    is_cut_off = re.search(
        "length|max_|exceed|abort|error|fail|insufficient|repetition|pause", reason or "", re.I
    )
    return "cut_off" if is_cut_off else "complete"


@dataclass(frozen=True)
class Completion:
    message: Assistant
    finish: Finish
    input_tokens: int
    output_tokens: int


class Model(Protocol):
    name: str

    async def complete(self, request: Request) -> Completion:
        """With no retry and no time-out. Raises only `AgentError`."""

    async def close(self) -> None: ...


def alternating(messages: Sequence[User | Assistant]) -> list[User | Assistant]:
    """Many chat templates insist that the user speaks first, the two take turns, and neither is mute."""
    turns: list[User | Assistant] = []
    for speaker, run in groupby(messages, type):
        if speaker is Assistant and not turns:
            turns.append(User("…"))
        turns.append(speaker("\n\n".join(each.text for each in run if each.text.strip()) or "…"))
    return turns


def with_usable_ids(said: Assistant, earlier: Sequence[Message]) -> Assistant:
    """A server's own ids, unless it gives none, gives one twice, or gives one that no server takes."""
    taken = {message.call_id for message in earlier if isinstance(message, ToolOutput)}
    calls = []
    for call in said.calls:
        is_usable = call.id not in taken and re.fullmatch(r"[\w.:-]{1,64}", call.id, re.ASCII)
        call_id = call.id if is_usable else f"call{len(taken):05}"  # Mistral wants nine characters
        calls.append(replace(call, id=call_id))
        taken.add(call_id)
    return replace(said, calls=calls)
