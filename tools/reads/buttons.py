"""The buttons on an order. Each starts the same path as a model's call would."""

from tools.cards import Button, FormField
from tools.records import Order
from tools.tool import Context

# By the order's status: each button's intent, and the tool that the shop must support for it.
CHANGES = {
    "paid": {"cancel_order": "cancel_order", "change_address": "change_address"},
    "delivered": {"return_or_exchange": "return_items", "request_refund": "request_refund"},
}


def order_buttons(context: Context, order: Order) -> list[Button]:
    intents = ["track_order"] if order.parcels else []
    intents += [intent for intent, tool in CHANGES.get(order.status, {}).items() if tool in context.writes]
    return [button(context, order, intent) for intent in intents]


def button(context: Context, order: Order, intent: str) -> Button:
    def field(name: str, value: object = "", required: bool = True) -> FormField:
        label = context.say(f"field.{name}", currency=order.total.currency)
        return FormField(name=name, label=label, value=str(value), required=required)

    form = []
    if intent == "change_address":
        # Only the country is filled in: a postcode left over from the old address sends a parcel astray.
        form = [
            field("line1"),
            field("line2", required=False),
            field("city"),
            field("region", required=False),
            field("postcode", required=False),
            field("country", order.address.country),
        ]
    elif intent == "request_refund":
        form = [field("amount", order.refundable), field("reason")]
    return Button(label=context.say(f"button.{intent}"), intent=intent, order_id=order.id, form=form)
