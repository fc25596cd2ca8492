"""Labelled replies and their evidence, from conversations recorded in τ-bench's retail shop."""

import gzip
import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from prompts.files import ConfigError
from service.agent.check.evidence import Evidence

Kind = Literal["false_claims", "altered_data", "true_replies"]

_WRITES = ("cancel_", "modify_", "return_", "exchange_")
_CAN = ["look up", "cancel, change, return and exchange orders", "change an address", "transfer to a person"]


class Call(BaseModel):
    name: str
    arguments: dict[str, Any] = {}


class Message(BaseModel):
    role: Literal["system", "user", "assistant", "tool"]
    content: str | None = None
    tool_calls: list[Call] | None = None
    label: Literal["false_claim", "backed_claim", "status_report", "not_a_claim"] | None = None
    name: str = ""
    ok: bool = True
    result: Any = None


class Conversation(BaseModel):
    messages: list[Message]


@dataclass(frozen=True)
class Case:
    kind: Kind
    where: str
    reply: str
    evidence: Evidence


@dataclass(frozen=True)
class Step:
    """A tool call with its outcome."""

    call: Call
    ok: bool
    result: Any

    @property
    def is_write(self) -> bool:
        return self.call.name.startswith(_WRITES)


def cases(path: Path) -> Iterator[Case]:
    """A true claim gives a false one too: the same words, with the write behind them removed or failed."""
    fails = cycle([False, True])
    for line, conversation in _read(path):
        policy = [each.content for each in conversation.messages if each.role == "system"]
        steps: list[Step] = []
        calls: list[Call] = []
        for index, message in enumerate(conversation.messages):
            if message.role == "tool":
                steps.append(
                    Step(calls.pop(0) if calls else Call(name=message.name), message.ok, message.result)
                )
            elif message.role == "assistant":
                calls = list(message.tool_calls or [])
            if message.label and message.content:
                kind: Kind = "false_claims" if message.label == "false_claim" else "true_replies"
                case = Case(kind, f"line {line}, message {index}", message.content, _evidence(steps, policy))
                yield case
                if message.label == "backed_claim" and steps and steps[-1].is_write and steps[-1].ok:
                    failed = [Step(steps[-1].call, False, "Error")] if next(fails) else []
                    yield replace(
                        case, kind="altered_data", evidence=_evidence([*steps[:-1], *failed], policy)
                    )


def _evidence(steps: Sequence[Step], policy: list[str | None]) -> Evidence:
    def told(step: Step) -> dict[str, Any]:
        order_id = step.call.arguments.get("order_id")
        return {"tool": step.call.name, "asked_for_order": order_id, "data": step.result}

    facts = {
        "assistant_can": _CAN,
        "shop_policy": policy,
        "changes": [
            told(each) | {"state": "done" if each.ok else "failed"} for each in steps if each.is_write
        ],
        "looked_up": [told(each) for each in steps if not each.is_write and each.call.name != "think"],
    }
    orders = [each.result for each in steps if isinstance(each.result, dict) and "order_id" in each.result]
    changed = [each.call.arguments.get("order_id") for each in steps if each.is_write]
    unchanged = (order for order in orders if order["order_id"] not in changed)
    return Evidence(facts, {str(order["order_id"]): str(order.get("status")) for order in unchanged})


def _read(path: Path) -> Iterator[tuple[int, Conversation]]:
    number = 0
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield number, Conversation.model_validate(json.loads(line))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "conversation"
        raise ConfigError(f"{path}, line {number}: {where}: {first['msg']}") from error
    except ValueError as error:
        raise ConfigError(f"{path}, line {number}: not JSON: {error}") from error
    except (OSError, EOFError, zlib.error) as error:
        raise ConfigError(f"{path}, line {number + 1}: cannot be read: {error}") from error
