"""Looking up orders."""

from collections import Counter
from datetime import date, datetime, time, timedelta
from typing import Any

from fallbacks.cache import Known
from prompts.replies import Replies
from tools.cards import OrderCard, OrderItem
from tools.lookups import PAGE
from tools.reads.after_sales import after_sales
from tools.reads.buttons import order_buttons
from tools.records import Item, Order
from tools.signature import ORDER_ID, arguments
from tools.tool import Context, Result, Tool

EARLIEST, LATEST = date(1970, 1, 1), date(9000, 1, 1)  # a model's "any time" must not overflow a datetime


async def list_orders(context: Context, since: str | None = None, until: str | None = None) -> Result:
    known = await context.lookups.between(
        _midnight(context, since), _midnight(context, until, 1), context.terms
    )
    orders, more = known.value[:PAGE], len(known.value) > PAGE
    message = context.say(
        "orders.found" if orders else "orders.none",
        count=len(orders),
        more=more,
        since=since and date.fromisoformat(since),
        until=until and date.fromisoformat(until),
    )
    if context.lookups.unreadable:  # a count would be false
        message = context.say("orders.readable") if orders else ""
    elif context.viewer.is_guest:  # they may well have others
        message = context.say("orders.of_a_guest", id=context.viewer.proven_order)
    elif not (more or known.stale) and (days := await _hidden_beyond(context, since)):
        message = f"{message} {context.say('refuse.too_old', days=days)}"
    facts = order_facts if len(orders) == 1 else _in_brief
    data = {"orders": [facts(context, order) for order in orders], "has_older": more}
    return about_orders(context, known, orders, message, data)


async def get_order(context: Context, order_id: str) -> Result:
    known = await context.lookups.order(order_id, context.terms)
    order = known.value
    message = "\n".join([state_of(context.say, order), *after_sales(context.say, order)])
    return about_orders(context, known, [order], message, order_facts(context, order))


def state_of(say: Replies, order: Order) -> str:
    state, ordered = say(f"order.{order.told_status}", order=order), order.units
    unsent = [
        item.counted if ordered[item.id] > 1 else str(item) for item in order.items_for(order.still_to_ship)
    ]
    return f"{state}\n{say('parcel.still_to_ship', names=unsent)}" if unsent else state


def about_orders(context: Context, known: Known[Any], orders: list[Order], message: str, data: Any) -> Result:
    copied_at = min((order.copied_at for order in orders if order.copied_at), default=None)
    notices = [context.say("order.unreadable", id=each) for each in sorted(context.lookups.unreadable)]
    return Result(
        "degraded" if known.stale else "ok",
        message,
        data,
        as_of=context.say.local(known.as_of),
        cards=[_card(context, order, known.stale) for order in orders],
        notices=[context.say("stale.copy", age=context.now - copied_at), *notices] if copied_at else notices,
        outages=[context.say("stale.orders", age=context.now - known.as_of)] if known.stale else [],
        orders=orders,
    )


def order_facts(context: Context, order: Order) -> dict[str, Any]:
    """What a model may know of an order. The email and phone are no business of its."""
    payments = [  # a spreadsheet does not say when money moved
        {
            "kind": p.kind,
            "amount": str(p.amount),
            "method": p.method,
            "state": p.state if order.payment_known or p.kind == "refund" else "not known",
            "at": None if order.copied_at else _day(context, p.at),
        }
        for p in order.payments
    ]
    return _in_brief(context, order) | {"address": str(order.address), "payments": payments}


def _in_brief(context: Context, order: Order) -> dict[str, Any]:
    """Enough to tell which order is meant, and to change it. Every turn's prompt has up to ten of these."""
    facts = {
        "order_id": order.id,
        "status": order.told_status,
        "units_not_shipped_yet": dict(order.still_to_ship),
        "placed_at": _day(context, order.placed_at),
        "delivered_at": _day(context, order.delivered_at),
        "currency": order.total.currency,
        "total": str(order.total),
        "refunded": str(order.refunded),
        "items": [
            {"item_id": item.id, **item.model_dump(exclude={"id", "price", "paid"}), "price": str(item.price)}
            for item in order.items
        ],
        "attributes": order.attributes,
        "returns_and_replacements": after_sales(context.say, order),
        "tracking_numbers": [parcel.tracking_number for parcel in order.parcels],
    }
    left_to_return = {"units_left_to_return": dict(order.free_units)} if order.returns else {}
    return {name: value for name, value in facts.items() if value} | left_to_return


def _day(context: Context, moment: datetime | None) -> str | None:
    return context.say.local(moment).date().isoformat() if moment else None


def _card(context: Context, order: Order, stale: bool) -> OrderCard:
    say, unsent = context.say, order.still_to_ship  # once, since it goes through every item
    return OrderCard(
        order_id=order.id,
        status=order.status,
        status_text=say(f"status.{order.told_status}"),
        placed_text=say.day(order.placed_at),
        total=say.money(order.total),
        items=[
            OrderItem(
                name=item.name,
                detail=" · ".join(filter(None, [*item.options.values(), _unsent_note(say, unsent, item)])),
                quantity=item.quantity,
                price=say.money(item.price * item.quantity),
            )
            for item in order.items
        ],
        address=str(order.address),
        stale=stale,
        buttons=order_buttons(context, order),
    )


def _unsent_note(say: Replies, unsent: Counter[str], item: Item) -> str:
    count = unsent[item.id]
    return say("item.unsent", count=count, all=count >= item.quantity) if count else ""


async def _hidden_beyond(context: Context, since: str | None) -> int | None:
    """The days that the shop shows, if the question reaches further back."""
    days = await context.lookups.days_visible(context.terms)
    is_within = days and since and (context.now.date() - date.fromisoformat(since)).days < days
    return None if is_within else days


def _midnight(context: Context, day: str | None, days_later: int = 0) -> datetime | None:
    if not day:
        return None
    start = min(max(date.fromisoformat(day), EARLIEST), LATEST) + timedelta(days=days_later)
    return datetime.combine(start, time(), context.say.shop.time_zone)


DAY = {"type": "string", "format": "date", "description": "YYYY-MM-DD, inclusive."}
TOOLS = [
    Tool(
        "list_orders",
        "The customer's orders in brief, newest first, optionally only those placed between two days.",
        arguments({"since": DAY, "until": DAY}),
        list_orders,
    ),
    Tool(
        "get_order",
        "One order: status, items, address, payments and refunds.",
        arguments(order_id=ORDER_ID),
        get_order,
    ),
]
