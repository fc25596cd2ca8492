"""Proposing changes in a turn. Where that cannot be done, the request becomes a ticket."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from fallbacks.errors import BusinessError
from service.actions.proposals import Proposals
from service.actions.receipts import present
from service.agent.turn import Turn, choices
from service.store.state import State
from service.store.tables import Action
from tools.cards import Card, HandoffCard
from tools.signature import Signature
from tools.tool import Result
from tools.writes import Arguments, WriteTool

# Every write tool takes these beside its own arguments.
EXTRA_ARGUMENTS = {
    "confident": {"type": "boolean", "description": "False if you had to guess any argument. Default true."},
    "more_to_do": {
        "type": "boolean",
        "description": "True if the request has a further part to do after this.",
    },
}


@dataclass(frozen=True)
class Changes:
    tools: Mapping[str, WriteTool]
    proposals: Proposals
    can_email: bool

    @cached_property
    def signatures(self) -> list[Signature]:
        """The write tools, as a model is offered them."""
        return [
            Signature(
                tool.name,
                tool.description,
                tool.schema | {"properties": tool.schema["properties"] | EXTRA_ARGUMENTS},
            )
            for tool in self.tools.values()
        ]

    async def propose(self, turn: Turn, calls: Sequence[tuple[str, Arguments]], deadline: Deadline) -> None:
        """Check all of a request's changes, and run none. Each gets a card, or the reason why not."""
        request = secrets.token_hex(12)
        for name, arguments in calls:
            result = await turn.tools.guarded(name, self._propose(turn, request, name, arguments, deadline))
            if result.status == "unavailable":  # a cancellation cannot wait for the customer to try again
                result = await turn.tools.guarded("handoff", self._record(turn, name, arguments))
            turn.tools.keep(name, arguments, result)

    @staticmethod
    async def _record(turn: Turn, name: str, arguments: Arguments) -> Result:
        reference, _ = await turn.context.open_ticket("outage", f"{name} {arguments}", urgent=True)
        card = HandoffCard(reference=reference, note=turn.say("handoff.note"))
        return Result(
            "pending",
            turn.say("change.recorded", reference=reference),
            {"reference": reference},
            cards=[card],
        )

    async def _propose(
        self, turn: Turn, request: str, name: str, arguments: Arguments, deadline: Deadline
    ) -> Result:
        terms = replace(turn.terms, deadline=deadline)
        action = self.proposals.draft(
            turn.conversation,
            name,
            {key: value for key, value in arguments.items() if key not in EXTRA_ARGUMENTS},
            request=request,
            confident=arguments.get("confident", True),
            more_to_do=arguments.get("more_to_do", False),
        )
        if not turn.viewer.is_guest:
            proposed = await self.proposals.propose(action, terms, "agent")
            result = present(proposed, turn.say)
            if proposed.state == State.DONE:  # the old receipt's own words would read as news
                result.message = turn.say("state.done_before", at=proposed.moved_at)
                result.cards.append(choices(turn, ["human"]))
            return result
        return await self._for_guest(turn, action, terms)

    async def _for_guest(self, turn: Turn, action: Action, terms: Terms) -> Result:
        """An order number and an email address are enough to look, but whoever has seen a label has those."""
        name, arguments, context = action.tool, action.arguments, turn.context
        if context.viewer.is_stranger or "order_id" not in arguments:
            raise BusinessError(
                "verify.needed" if "order_id" in arguments else "refuse.no_account", order_id=""
            )
        checked = await self.proposals.check(action, terms)
        if checked.id == action.id and action.state == State.REJECTED and action.why != "rule.refund_limit":
            raise BusinessError(action.why, status=action.order_status, id=action.order_id)
        reference, _ = await context.open_ticket("unverified", f"{name} {action.arguments}", urgent=True)
        cards: list[Card] = [HandoffCard(reference=reference, note=turn.say("handoff.note"))]
        if self.can_email:
            cards.append(choices(turn, ["send_code"]))
        message = turn.say("change.unverified", reference=reference, can_email=self.can_email)
        return Result("pending", message, {"reference": reference}, cards=cards)
