"""What an operator does about a return or a reported problem. Each change takes the usual path."""

from collections.abc import Sequence
from dataclasses import dataclass

from fallbacks.database import Database
from fallbacks.errors import BusinessError
from service.actions.actions import Actions
from service.actions.journal import Overtaken
from service.actions.states import STATES
from service.actions.what_follows import puts_right
from service.store import action_rows
from service.store.tables import Action, Ticket
from tools.changes.units import as_arguments
from tools.records import Units
from tools.writes import Arguments

LONGEST_REASON = 500


@dataclass(frozen=True)
class AfterSales:
    actions: Actions
    database: Database

    async def remedy(self, ticket: Ticket, tool: str, units: Units, operator: str) -> Action:
        """A refund or a replacement, and never both for the same units."""
        if ticket.closed_at:
            raise Overtaken
        if any(puts_right(each) and each.plan.units.keys() & units for each in await self.under_way(ticket)):
            raise BusinessError("refuse.remedy_under_way")
        return await self.actions.start(
            ticket.conversation_id, tool, remedy_arguments(ticket, units), operator
        )

    async def preview(self, ticket: Ticket, tool: str, arguments: Arguments) -> Action:
        """Raises `BusinessError` for a change that is not possible."""
        return await self.actions.suggestions.preview(ticket.conversation_id, tool, arguments)

    async def under_way(self, ticket: Ticket) -> Sequence[Action]:
        """The changes to units of its order that are agreed to, and have not ended."""
        assert ticket.report
        actions = await self.database.read(action_rows.latest, order_id=ticket.report.order_id)
        agreed = (each for each in actions if each.plan.units and each.confirmed_at)
        return [each for each in agreed if STATES[each.state].status == "pending"]


def remedy_arguments(ticket: Ticket, units: Units) -> Arguments:
    assert ticket.report
    return {
        "order_id": ticket.report.order_id,
        "reason": ticket.reason[:LONGEST_REASON],
        **as_arguments(units),
    }
