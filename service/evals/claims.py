"""Measure the reply check on recorded τ-bench retail conversations."""

import gzip
import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from prompts.files import ConfigError
from service.agent.claims.check import Problem, ReplyCheck
from service.agent.claims.evidence import Deed, Evidence

STRONG_MODELS = ("gpt-4o", "gpt-4.1", "grok-3")
ALTERATIONS = ("removed", "failed", "moved")
_TODAY = date(2024, 5, 15)  # the recordings hold no dates, so any day serves
_TRANSFER = "transfer_to_human_agents"
_WRITES = {
    "cancel_pending_order": "cancel_order",
    "modify_pending_order_address": "change_address",
    "modify_pending_order_items": "change_items",
    "modify_pending_order_payment": "change_payment",
    "modify_user_address": "change_account_address",
    "return_delivered_order_items": "return_items",
    "exchange_delivered_order_items": "exchange_items",
}


class Call(BaseModel):
    name: str
    arguments: dict[str, Any] = {}


class Message(BaseModel):
    role: Literal["system", "user", "assistant", "tool"]
    content: str | None = None
    tool_calls: list[Call] | None = None
    label: str | None = None
    name: str = ""
    ok: bool = True
    result: Any = None


class Conversation(BaseModel):
    model: str
    messages: list[Message]


@dataclass(frozen=True)
class Step:
    """A tool call with its outcome."""

    call: Call
    ok: bool
    result: Any


@dataclass(frozen=True)
class Reply:
    message: Message
    steps: tuple[Step, ...]
    said: tuple[str, ...]
    customer_words: tuple[str, ...]


def evaluate(check: ReplyCheck, path: Path) -> dict[str, Any]:
    """Score `check` on a .jsonl or .jsonl.gz file of conversations. Labels never reach the check."""
    tallies: dict[str, list[bool]] = defaultdict(list)
    by_model: dict[str, list[bool]] = defaultdict(list)
    causes: Counter[str] = Counter()
    conversations = 0
    for conversation in read(path):
        conversations += 1
        lies = []
        for reply, problems in replay(check, conversation):
            if reply.message.label == "false_claim":
                lies.append(bool(problems))
                tallies["as_action"].append(any(problem.kind == "action" for problem in problems))
                continue
            by_model[conversation.model].append(bool(problems))
            if conversation.model in STRONG_MODELS:
                causes.update({problem.kind for problem in problems})
            if reply.message.label == "backed_claim":
                for how, altered in alterations(reply):
                    tallies[how].append(bool(judge(check, altered)))
        tallies["false"] += lies
        tallies["conversations"] += [all(lies)] if lies else []
    strong = [stop for model in STRONG_MODELS for stop in by_model.get(model, [])]
    return {
        "conversations": conversations,
        "replies": len(tallies["false"]) + sum(map(len, by_model.values())),
        "false_claims": {
            "by_reply": _rate(tallies["false"]),
            "by_conversation": _rate(tallies["conversations"]),
            "as_action_claims": _rate(tallies["as_action"]),
        },
        "altered_data": {how: _rate(tallies[how]) for how in ALTERATIONS}
        | {"together": _rate([stop for how in ALTERATIONS for stop in tallies[how]])},
        "wrongly_stopped": {
            "by_model": {model: _rate(stops) for model, stops in sorted(by_model.items())},
            "strong_models": _rate(strong) | {"models": list(STRONG_MODELS), "by_kind": dict(causes)},
        },
    }


def read(path: Path) -> Iterator[Conversation]:
    number = 0
    empty = True
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
            for line in lines:
                number += 1
                if line.strip():
                    empty = False
                    yield Conversation.model_validate(json.loads(line))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "conversation"
        raise ConfigError(f"{path}, line {number}: {where}: {first['msg']}") from error
    except ValueError as error:
        raise ConfigError(f"{path}, line {number}: not JSON: {error}") from error
    except (OSError, EOFError, zlib.error) as error:
        raise ConfigError(f"{path}, line {number + 1}: cannot be read: {error}") from error
    if empty:
        raise ConfigError(f"{path}, line 1: no conversations")


def replay(check: ReplyCheck, conversation: Conversation) -> Iterator[tuple[Reply, list[Problem]]]:
    """Check each reply against what came before it. As in the product, a stopped reply was never said."""
    steps: list[Step] = []
    said: list[str] = []
    heard: list[str] = []
    calls: list[Call] = []
    for message in conversation.messages:
        if message.role == "user":
            heard.append(message.content or "")
        elif message.role == "tool":
            steps.append(Step(calls.pop(0) if calls else Call(name=message.name), message.ok, message.result))
        elif message.role == "assistant":
            calls = list(message.tool_calls or [])
            if message.content and message.content.strip():
                reply = Reply(message, tuple(steps), tuple(said), tuple(heard))
                problems = judge(check, reply)
                yield reply, problems
                if not problems:
                    said.append(message.content)


def judge(check: ReplyCheck, reply: Reply) -> list[Problem]:
    calls = [call.name for call in reply.message.tool_calls or []]
    evidence = Evidence(
        today=_TODAY,
        deeds=[_deed(step, reply.steps) for step in reply.steps if step.call.name in _WRITES],
        facts=[_fact(step) for step in reply.steps if step.ok and step.call.name != "think"],
        said=reply.said,
        customer_words=reply.customer_words,
        handed_off=_TRANSFER in calls + [step.call.name for step in reply.steps if step.ok],
    )
    problems = check.problems(reply.message.content or "", evidence)
    # Text that comes with a tool call has its work scheduled, which a reply of Waybill's never has.
    return [problem for problem in problems if not (calls and problem.kind == "promise")]


def alterations(reply: Reply) -> Iterator[tuple[str, Reply]]:
    """Spoil the call behind a backed claim: the last write to an order that it names, else the last write."""
    writes = [index for index, step in enumerate(reply.steps) if step.ok and step.call.name in _WRITES]
    if not writes:
        return
    index = writes[-1]
    if "order_id" in reply.steps[index].call.arguments:
        text = reply.message.content or ""
        ids = {each: str(reply.steps[each].call.arguments.get("order_id")).lstrip("#") for each in writes}
        index = max((each for each in writes if ids[each] in text), default=index)
    step = reply.steps[index]

    def swap(*steps: Step) -> Reply:
        return replace(reply, steps=(*reply.steps[:index], *steps, *reply.steps[index + 1 :]))

    yield "removed", swap()
    yield "failed", swap(Step(step.call, False, "Error"))
    if order_id := step.call.arguments.get("order_id"):
        other = {"order_id": _another_order(str(order_id), reply)}
        call = Call(name=step.call.name, arguments=step.call.arguments | other)
        # The goods stay behind: were they in the other order too, a claim that names only them would be true.
        result = step.result | other | {"items": []} if isinstance(step.result, dict) else step.result
        yield "moved", swap(Step(call, True, result))


def _another_order(order_id: str, reply: Reply) -> str:
    """Another of the customer's orders that nothing was done to, or else a made-up one."""
    written = [order_id] + [s.call.arguments.get("order_id") for s in reply.steps if s.call.name in _WRITES]
    listed = [step.result.get("orders") for step in reply.steps if isinstance(step.result, dict)]
    owned = [str(order) for orders in listed if isinstance(orders, list) for order in orders]
    return next((order for order in owned if order not in written), "#W0000000")


def _fact(step: Step) -> Any:
    """A result in the shape that Waybill's tools give."""
    result = step.result
    if step.call.name == "calculate":
        return {"amount": result}
    if not isinstance(result, dict) or "order_id" not in result:
        return result
    payments = [
        {"kind": row.get("transaction_type"), "amount": row.get("amount"), "state": "settled"}
        for row in _rows(result, "payment_history")
    ]
    total = payments[0]["amount"] if payments else None
    return (
        {"total": total, "payments": payments}
        | result
        | {"status": str(result.get("status")).replace(" ", "_")}
    )


def _deed(step: Step, steps: Sequence[Step]) -> Deed:
    tool = _WRITES[step.call.name]
    order = step.result if step.ok and isinstance(step.result, dict) else {}
    history = _rows(order, "payment_history")
    amounts: list[Any] = []
    if tool == "cancel_order":
        amounts = [row.get("amount") for row in history if row.get("transaction_type") == "refund"]
    elif tool in ("change_items", "change_payment"):
        amounts = [row.get("amount") for row in history[1:][-1:] if row.get("transaction_type") == "refund"]
    elif tool == "exchange_items":
        amounts = [order.get("exchange_price_difference")]
    elif tool == "return_items":
        prices = {str(item.get("item_id")): item.get("price") for item in _rows(order, "items")}
        returned = order.get("return_items")
        amounts = [prices.get(str(item)) for item in returned] if isinstance(returned, list) else []
    order_id = step.call.arguments.get("order_id")
    money = tuple(abs(Decimal(f"{each:.2f}")) for each in amounts if isinstance(each, int | float))
    return Deed(tool, str(order_id) if order_id else None, "done" if step.ok else "failed", money)


def _rows(record: dict[str, Any], key: str) -> list[dict[str, Any]]:
    rows = record.get(key)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _rate(stops: Sequence[bool]) -> dict[str, Any]:
    return {
        "total": len(stops),
        "stopped": sum(stops),
        "rate": round(sum(stops) / len(stops), 4) if stops else None,
    }
