"""Runs tools for one turn, and remembers their results, so that none runs twice whoever asks."""

import json
from collections.abc import Coroutine, Mapping
from contextlib import closing
from dataclasses import replace
from typing import Any

from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError, BusinessError, FallbackError
from fallbacks.trace import span
from service.ops.switches import ALL, Switchboard
from tools.cards import Card, VerifyCard
from tools.records import Order
from tools.tool import Context, Result, Tool

NO_BACK_END = ("search_help", "handoff")  # "all tools off" leaves these on


def call_key(name: str, arguments: Mapping[str, Any]) -> tuple[str, str]:
    return name, json.dumps(arguments, sort_keys=True, ensure_ascii=False)


class Toolbox:
    def __init__(self, tools: Mapping[str, Tool], context: Context, switches: Switchboard) -> None:
        self.tools = tools
        self.context = context
        self.results: dict[tuple[str, str], Result] = {}
        self._switches = switches

    @property
    def orders(self) -> list[Order]:
        """All that the results hold so far."""
        return [order for result in self.results.values() for order in result.orders or []]

    def is_off(self, name: str) -> bool:
        targets = [name] if name in NO_BACK_END else [name, ALL]
        return any(self._switches.get("tool", target) for target in targets)

    async def call(self, name: str, arguments: Mapping[str, Any], deadline: Deadline) -> Result:
        """Never raises: a failure is a result, and the conversation goes on."""
        key = call_key(name, arguments)
        if key not in self.results:
            self.results[key] = await self.call_aside(name, arguments, deadline)
        return self.results[key]

    async def call_aside(self, name: str, arguments: Mapping[str, Any], deadline: Deadline) -> Result:
        """The result is not remembered, so no model is given it."""
        retries = not self._switches.get("retries", name)
        context = replace(self.context, terms=replace(self.context.terms, deadline=deadline, retries=retries))
        return await self.guarded(name, self.tools[name].run(context, **arguments))

    async def guarded(self, name: str, running: Coroutine[Any, Any, Result]) -> Result:
        try:
            with span("tool_call", name) as entry, closing(running):
                if self.is_off(name):
                    raise FallbackError("tool", "switched_off")
                result = await running
                entry.error_type = "tool.unavailable" if result.status == "unavailable" else None
                return result
        except AgentError as error:
            return self.explained(name, error)

    def explained(self, name: str, error: AgentError) -> Result:
        say = self.context.say
        if not isinstance(error, BusinessError):
            notice = "handoff" if name == "handoff" else "shop" if name in self.tools else "change"
            return Result("unavailable", "", outages=[say(f"unavailable.{notice}")])
        cards: list[Card] = [VerifyCard.model_validate(error.values)] if error.code == "verify.needed" else []
        message = say.either(error.code, "state.rejected", **error.values)
        return Result("rejected", message, cards=cards, refusal=error.code)
