"""Proposing changes in a turn. Where that cannot be done, the customer is told why, and what is possible."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from fallbacks.errors import BusinessError
from service.actions.actions import Actions
from service.actions.proposals import Proposals
from service.actions.receipts import present
from service.agent.turn import Turn, menu
from service.store.state import State
from tools.cards import ChoicesCard
from tools.reads.buttons import order_buttons
from tools.reads.support import handoff_card
from tools.records import Order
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
# What the words of a refusal suggest in its place.
INSTEAD = {
    "rule.shipped": "return_or_exchange",
    "rule.status": "cancel_order",
    "refuse.nothing_left": "cancel_order",
}


@dataclass(frozen=True)
class Changes:
    tools: Mapping[str, WriteTool]
    proposals: Proposals
    actions: Actions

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
            if not tool.for_operators
        ]

    async def propose(
        self, turn: Turn, calls: Sequence[tuple[str, Arguments]], deadline: Deadline
    ) -> list[Result]:
        """Check all of a request's changes, and run none. Each gets a card, or the reason why not."""
        request, results = secrets.token_hex(12), []
        for name, arguments in calls:
            result = await turn.tools.guarded(name, self._propose(turn, request, name, arguments, deadline))
            if result.status == "unavailable":  # a cancellation cannot wait for the customer to try again
                result = await turn.tools.guarded("handoff", self._record(turn, name, arguments))
            results.append(result)
        return results

    async def ask_again(self, turn: Turn) -> list[Result]:
        """A guest has proven their email address, so what they left with the team is theirs to confirm."""
        left = [action for action in (*turn.under_way, *turn.open_cards) if action.is_a_guests]
        closed = [present(await self.actions.decline(action.id), turn.say) for action in left]
        proposed = await self.propose(
            turn, [(each.tool, each.arguments) for each in left], turn.terms.deadline
        )
        return [*(replace(each, message="") for each in closed), *proposed]

    @staticmethod
    async def _record(turn: Turn, name: str, arguments: Arguments) -> Result:
        reference, _ = await turn.context.open_ticket("outage", f"{name} {arguments}", urgent=True)
        card = handoff_card(turn.say, reference)
        return Result(
            "pending",
            turn.say("change.recorded", reference=reference),
            {"reference": reference},
            cards=[card],
        )

    async def _propose(
        self, turn: Turn, request: str, name: str, arguments: Arguments, deadline: Deadline
    ) -> Result:
        if turn.viewer.is_guest and "order_id" not in arguments:
            raise BusinessError("refuse.no_account")
        terms = replace(turn.terms, deadline=deadline)
        if "order_id" in arguments:
            arguments = arguments | {
                "order_id": await _as_the_shop_spells_it(turn, arguments["order_id"], terms)
            }
        draft = self.proposals.draft(
            turn.conversation,
            name,
            {key: value for key, value in arguments.items() if key not in EXTRA_ARGUMENTS},
            request=request,
            confident=arguments.get("confident", True),
            more_to_do=arguments.get("more_to_do", False),
        )
        if turn.viewer.is_guest and draft.order_id != turn.viewer.proven_order:
            raise BusinessError("verify.needed", order_id=draft.order_id)
        action = await self.proposals.propose(draft, terms, "agent")
        result = present(action, turn.say)
        if action.state == State.DONE:  # the old receipt's own words would read as news
            result.message = turn.say("state.done_before", at=action.moved_at)
            result.cards.append(menu(turn.say, ["human"]))
        return with_alternative(turn, result, action.seen) if isinstance(action.seen, Order) else result


async def _as_the_shop_spells_it(turn: Turn, typed: str, terms: Terms) -> str:
    """A model may pass on what the customer typed. The card shows which order that was taken for."""
    if turn.viewer.is_stranger or any(order.id == typed for order in turn.tools.orders):
        return typed
    try:
        return (await turn.context.lookups.order(typed, terms)).value.id
    except BusinessError as error:
        if error.code == "order.several_fit":
            raise
        return typed  # to be refused as a proposal, which the journal keeps


def with_alternative(turn: Turn, refused: Result, order: Order) -> Result:
    """Adds the button for what the refusal suggests, if the order allows that."""
    instead = [
        each for each in order_buttons(turn.context, order) if each.intent == INSTEAD.get(refused.refusal)
    ]
    if not instead:
        return refused
    choices = ChoicesCard(buttons=[*instead, *menu(turn.say, ["human"]).buttons])
    return replace(refused, cards=[*refused.cards, choices])
