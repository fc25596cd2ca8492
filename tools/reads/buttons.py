"""The buttons on an order. Each starts the same path as a model's call would."""

from collections.abc import Mapping

from tools.cards import Button, FormField
from tools.records import Order
from tools.tool import Context

# By the order's status: each button's intent, and the tool that the shop must support for it.
CHANGES = {
    "paid": {"cancel_order": "cancel_order", "change_address": "change_address"},
    "delivered": {"return_or_exchange": "return_items", "request_refund": "request_refund"},
    "return_requested": {"return_or_exchange": "return_items"},
    "exchange_requested": {"return_or_exchange": "return_items"},
}
# Each form's fields, and whether they are required.
FORMS = {
    "change_address": {
        "line1": True,
        "line2": False,
        "city": True,
        "region": False,
        "postcode": False,
        "country": True,
        "name": False,
        "phone": False,
        "company": False,
    },
    "request_refund": {"amount": True, "reason": True},
}


def order_buttons(context: Context, order: Order) -> list[Button]:
    intents = ["track_order"] if order.parcels else []
    intents += [intent for intent, tool in CHANGES.get(order.status, {}).items() if tool in context.writes]
    spent = {"request_refund": order.refundable.minor <= 0, "return_or_exchange": not order.free_units}
    return [button(context, order, intent) for intent in intents if not spent.get(intent)]


def button(context: Context, order: Order, intent: str, typed: Mapping[str, str] | None = None) -> Button:
    """Its form is filled in with what the customer has `typed` so far."""
    # Of the old address, only the country: a postcode left over from it would send a parcel astray.
    values = {"country": order.address.country, "amount": str(order.refundable), **(typed or {})}
    form = [
        FormField(
            name=name,
            label=context.say(f"field.{name}", currency=order.total.currency),
            value=values.get(name, ""),
            required=required,
        )
        for name, required in FORMS.get(intent, {}).items()
    ]
    return Button(label=context.say(f"button.{intent}"), intent=intent, order_id=order.id, form=form)
