"""What the pages about one conversation share: whose it is, and who on the team is doing what in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from fallbacks.errors import AgentError, BusinessError
from service.customers.access import viewer_of
from service.store import tickets
from service.store.tables import Conversation, Ticket, TicketNote
from service.web.console.page import Page, Refused, found, stamp_of
from tools.lookups import Lookups
from tools.records import Order
from tools.sources import Sources


@dataclass(frozen=True)
class Case:
    conversation: Conversation
    tickets: Sequence[Ticket]  # the latest first

    @property
    def notes(self) -> list[TicketNote]:
        return sorted((note for each in self.tickets for note in each.notes), key=lambda note: note.at)

    @property
    def stamp(self) -> str:
        """It changes with whatever an operator should see before they act."""
        to_do = sorted(
            repr((each.reference, each.assignee, each.action_id, each.report))
            for each in self.tickets
            if not each.closed_at
        )
        return stamp_of(self.conversation.operator, self.conversation.paused, len(self.notes), to_do)


async def case_of(page: Page, conversation_id: str) -> Case:
    conversation = await found(page.database, Conversation, conversation_id)
    return Case(conversation, await page.database.read(tickets.in_conversation, conversation_id))


async def fresh_ticket(page: Page, reference: str) -> Ticket:
    """For a form on its page, which must still be as the operator saw it."""
    ticket = await found(page.database, Ticket, reference)
    if ticket.closed_at:
        raise Refused("error.closed", name=ticket.closed_by)
    page.require_as_seen((await case_of(page, ticket.conversation_id)).stamp)
    return ticket


def terms_for(conversation: Conversation, sources: Sources) -> Terms:
    return Terms(conversation.caller, Deadline.after(sources.shop_timeout))


async def order_as_it_is(order_id: str, sources: Sources, terms: Terms) -> Order | None:
    """With the changes that are done, even if the shop does not show them yet."""
    if not (in_shop := await sources.order(order_id, terms)):
        return None
    (order,) = await sources.with_done_changes([in_shop])
    return order


async def orders_of(conversation: Conversation, sources: Sources) -> list[Order] | None:
    """None when the shop is not answering."""
    lookups = Lookups(sources, viewer_of(conversation))
    try:
        return (await lookups.recent(terms_for(conversation, sources))).value
    except BusinessError:  # a guest who has proven nothing
        return []
    except AgentError:
        return None
