"""What the adapters of remote shops have in common."""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError, BusinessError, FallbackError, NotSent
from tools.http import NotConnected, reading
from tools.records import Address, Order, Return
from tools.shops.addresses import country_code
from tools.writes import Write, fields_of, shows

Json = dict[str, Any]

MARK = "[waybill:"
MOST_PAGES = 10  # a search that needs more was not understood, and would walk through the whole shop
TURNED_AWAY = ("key", "scope", "rate_limit")  # a shop gives these before it runs a request
REFUNDS = ("request_refund", "refund_items", "remove_items")  # the tools that a shop makes as a refund
SHARE_FOR_READS = 0.7  # of the time that a write has


@asynccontextmanager
async def preparing(write_timeout: float) -> AsyncIterator[None]:
    """Around the reads before a write. Whatever goes wrong there, nothing has been sent.

    It gives up before the write's own time-out does, since that would leave the outcome unknown.
    """
    try:
        with reading():
            async with Deadline.after(write_timeout * SHARE_FOR_READS).enforced("tool", "timeout"):
                yield
    except BusinessError:
        raise
    except AgentError as error:
        raise NotSent(error) from error


@contextmanager
def writing() -> Iterator[None]:
    """Around the write itself. Any error but these leaves its outcome unknown."""
    try:
        with reading():
            yield
    except AgentError as error:
        if isinstance(error, NotConnected) or error.code in TURNED_AWAY:
            raise NotSent(error) from error
        if error.code == "bad_request":
            raise BusinessError(error.code) from error
        raise


def or_else(read: Callable[[], Order], unreadable: Order) -> Order:
    """The order, or its stand-in if it cannot be read, so that one odd order does not fail a whole list."""
    with suppress(FallbackError), reading():
        return read()
    return unreadable


def mark(write: Write) -> str:
    """Written into a refund or a return, so that it can be found when the answer is lost."""
    return f"{MARK}{write.key}]"


def note_for(write: Write) -> str:
    """The mark, and as much of the customer's reason as a shop's note holds."""
    return f"{mark(write)} {write.arguments.get('reason', '')}".strip()[:255]


def require_possible(order: Order, write: Write) -> None:
    """Neither platform has a conditional write, so this is checked at the last moment instead."""
    if fields_of(order, write.before) != write.before:
        raise BusinessError("changed_meanwhile")
    if (
        write.tool in ("return_items", "exchange_items", "refund_items")
        and Counter(write.units) - order.free_units
    ):
        raise BusinessError("given_up_twice")
    if sum(transfer.amount.minor for transfer in write.transfers) > order.refundable.minor:
        raise BusinessError("more_than_paid")


def new_address(write: Write) -> Address:
    address = Address.model_validate(write.changes["address"])
    if not (code := country_code(address.country)):
        raise BusinessError("unknown_country")
    return address.model_copy(update={"country": code})


def has_moved(order: Order, write: Write) -> bool:
    return shows(order, write.changes) and order.address.model_dump() != write.before["address"]


def with_nothing_left(order: Order) -> Order:
    """A shop takes refunded units off an order. Where all are gone, it is still shown with them."""
    if order.status != "cancelled" and order.free_units:
        order.returns["refunded"] = Return(units=order.free_units, state="kept")
    return order
