"""The conversation that `waybill doctor` has with a model. It needs no shop: the results are made up."""

import json
from dataclasses import replace
from functools import partial

from fallbacks.errors import FallbackError
from fallbacks.repair import parse_object
from prompts.catalog import Catalog
from service.agent.check.verdict import Ask
from service.models.messages import Assistant, Completion, Message, Request, ToolOutput, User, with_usable_ids
from tools.registry import TOOLS
from tools.signature import Signature

STEPS = 2
RESULT = {"order_id": "1001", "placed_at": "2026-03-02", "status": "shipped"}
FEWEST_COUNTED = 2000  # tokens. A server that reports fewer does not count them
MOST_CHECKED = 32_000  # tokens of a window, since they are paid for
TOOLS_TOKENS = 5000  # about


async def play_exchange(ask: Ask, window: int) -> None:
    """Two tool steps, an answer, and a second turn, with the real tools. Raises at the first fault."""
    words = partial(Catalog([]).prompt, "doctor")
    tools: dict[str, Signature] = {tool.name: tool for tool in TOOLS}
    request = Request(words(part="system"), [], list(tools.values()))
    question = User(words(part="first"))

    messages: list[Message] = [question]
    said = _whole(await ask(replace(request, messages=messages)))
    if not said.calls:
        raise FallbackError("model", "no_tool_call")
    for step in range(1, STEPS + 1):
        if said.calls:
            messages = [*messages, *_step(with_usable_ids(said, messages), tools)]
            said = _whole(await ask(replace(request, messages=messages, may_call=step < STEPS)))

    history: list[Message] = [question, Assistant(said.text or "…")]
    request = replace(request, history=len(history))
    short = await ask(replace(request, messages=[*history, User(words(part="second"))]))
    _whole(short)

    # Each of these words is one token to any model. A fifth of the window is left for the answer.
    count = max(1000, min(window, MOST_CHECKED) * 4 // 5 - TOOLS_TOKENS)
    long = await ask(replace(request, messages=[*history, User(words(part="long", filler=" the" * count))]))
    if FEWEST_COUNTED <= long.input_tokens < short.input_tokens + count * 0.9:
        raise FallbackError(
            "orchestration", "context_overflow", f"It read only {long.input_tokens:,} tokens."
        )


def _whole(completion: Completion) -> Assistant:
    said = completion.message
    if completion.finish != "complete" or not (said.text or said.calls):
        raise FallbackError("model", "refusal" if completion.finish == "refused" else "cut_off")
    return said


def _step(said: Assistant, tools: dict[str, Signature]) -> list[Message]:
    if any(call.name not in tools for call in said.calls):
        raise FallbackError("model", "garbled_call")
    calls = [
        replace(call, arguments=json.dumps(parse_object(call.arguments, tools[call.name].validator)))
        for call in said.calls
    ]
    return [replace(said, calls=calls), *(ToolOutput(call.id, json.dumps(RESULT)) for call in calls)]
