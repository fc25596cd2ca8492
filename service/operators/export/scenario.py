"""A real conversation as a scenario: the customer's side only, moved onto the sample shop."""

from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from service.operators.export.disguise import Disguise
from service.operators.export.stand_ins import NEW_ADDRESS, NO_SUCH_ORDER
from service.store.tables import Action, Conversation, Message
from tools.records import Order

Json = dict[str, Any]

NOTE = """\
# Exported from a real conversation, with the personal details that Waybill could recognise replaced.
# Read the free text before you share this file: a name or an address in the customer's own words may remain.
# The expectations are what happened. Change them to what should have happened.
"""
EXPECTED_CARDS = ("confirm", "tracking", "handoff", "verify")
LEFT_OUT = ("photo", "send_code", "enter_code")


def export(
    conversation: Conversation,
    messages: Sequence[Message],
    orders: Sequence[Order],
    actions: Sequence[Action],
) -> str:
    disguise = Disguise(conversation, messages, orders, actions)
    known = conversation.customer_id or conversation.verified_email or conversation.proven_order
    steps = [{"chat": disguise.customer.id if known else "guest"}, *_steps(messages, disguise)]
    scenario = {"about": "Exported from a conversation.", "steps": steps}
    return NOTE + yaml.safe_dump(scenario, sort_keys=False, allow_unicode=True, width=110)


def _steps(messages: Sequence[Message], disguise: Disguise) -> Iterator[Json]:
    replies = {message.seq: message for message in messages}
    for message in messages:
        reply = replies.get(message.answered_by or 0)
        if message.role == "operator" or (reply and reply.level == "human"):
            return  # from here on, the customer was talking to a person
        if message.role == "customer" and not (message.button and message.button.intent in LEFT_OUT):
            expect = _expect(reply) if reply else {}
            yield _move(message, reply, disguise) | ({"expect": expect} if expect else {})


def _move(message: Message, reply: Message | None, disguise: Disguise) -> Json:
    if not (button := message.button):
        return {"say": disguise.text(message.text)}
    if button.intent in ("confirm", "decline"):
        return {"confirm": button.intent == "confirm"}
    # A guest is played as signed in, so their form stands for the request that it interrupted.
    intent = reply.intent if button.intent == "proven" and reply and reply.intent else button.intent
    press: Json = {"intent": disguise.text(intent)}
    order = disguise.order(button.order_id or "")
    if button.order_id:
        press["order_id"] = order.id if order else NO_SUCH_ORDER
    fixed = NEW_ADDRESS.model_dump()
    if order:
        item, other = f"{order.product_id}-1", f"{order.product_id}-2"
        fixed |= {"item_id": item, "exchange": item, "new_item_id": other}
    if values := button.values:
        press["values"] = {name: fixed.get(name, disguise.text(value)) for name, value in values.items()}
    return {"press": press}


def _expect(reply: Message) -> Json:
    """Not a lower level: that came from an outage, which the scenario does not have."""
    shown = {card.type for card in reply.cards}
    receipts = [card.status for card in reply.cards if card.type == "receipt"]
    expect = {
        "level": "primary" if reply.level == "primary" else None,
        "cards": [kind for kind in EXPECTED_CARDS if kind in shown],
        "receipt": receipts[0] if len(receipts) == 1 else None,
    }
    return {name: value for name, value in expect.items() if value}
