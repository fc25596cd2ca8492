"""Asking for a change with no model: by a button, a form, or a message that code is sure of."""

import re
import unicodedata

from babel.numbers import get_currency_name, get_currency_symbol

from fallbacks.errors import BusinessError
from prompts.replies import Replies
from service.agent.changes import Changes
from service.agent.turn import Turn
from tools.cards import Button, ChoicesCard
from tools.reads.buttons import button
from tools.records import Order
from tools.tool import Result
from tools.writes import Arguments

# 1299.5, 1,299.50 or 12,50. "1,299" is left out: it means different amounts in different countries.
AMOUNT = re.compile(r"(\d{1,3}(?:,\d{3})+\.\d+|\d{1,12}(?:\.\d+)?)|(\d{1,12}),(\d\d?)")


async def start_change(turn: Turn, changes: Changes, order_id: str) -> None:
    """Propose the change if everything is known, and otherwise ask for what is missing."""
    context, say = turn.context, turn.say
    values = turn.press.values if turn.press else {}
    order = (await context.lookups.order(order_id, turn.terms)).value
    if not (call := _call(turn, order, values)):
        if turn.intent == "return_or_exchange":
            buttons = await _return_buttons(turn, order, values.get("exchange"))
        else:
            buttons = [button(context, order, turn.intent)]
        if buttons:
            asking = Result(
                "ok", say(f"ask.{turn.intent}", id=order.id), {}, cards=[ChoicesCard(buttons=buttons)]
            )
        else:
            asking = Result("rejected", say("refuse.nothing_to_exchange"))
        turn.tools.keep(turn.intent, values, asking)
        return
    tool, arguments = call
    await changes.propose(turn, [(tool, {"order_id": order.id, **arguments})], turn.terms.deadline)


def _call(turn: Turn, order: Order, values: dict[str, str]) -> tuple[str, Arguments] | None:
    """The tool call that the message amounts to. Nobody is shown a form that cannot succeed."""
    units = [item.id for item in order.items for _ in range(item.quantity)]
    match turn.intent:
        case "cancel_order":
            return "cancel_order", {"reason": turn.text}
        case "change_address" if values:
            return "change_address", {"address": values}
        case "change_address" if order.status not in ("paid", "unknown"):
            raise BusinessError(
                "rule.cancelled" if order.status == "cancelled" else "rule.shipped",
                status=order.status,
                id=order.id,
            )
        case "request_refund" if values:
            return "request_refund", {
                "amount": _amount(values.get("amount", ""), order.total.currency, turn.say),
                "reason": values.get("reason", ""),
            }
        case "return_or_exchange" if "new_item_id" in values:
            return "exchange_items", {"swaps": [values]}
        case "return_or_exchange" if "item_id" in values:
            return "return_items", {"item_ids": [values["item_id"]]}
        case "return_or_exchange" if "all" in values or order.status not in ("shipped", "delivered"):
            return "return_items", {"item_ids": units}
    return None


def _amount(typed: str, currency: str, say: Replies) -> float:
    """Only the order's own currency may stand beside the number: "50%" and "€20" are no dollars."""
    symbol = get_currency_symbol(currency, say.locale)
    marks = (currency, get_currency_name(currency, locale=say.locale), symbol, symbol[-1])
    typed = unicodedata.normalize("NFKC", typed).strip()
    for mark in marks:
        typed = typed.removeprefix(mark).removesuffix(mark).strip()
    if not (match := AMOUNT.fullmatch(typed)):
        raise BusinessError("refuse.amount")
    return float(match[1].replace(",", "") if match[1] else f"{match[2]}.{match[3]}")


async def _return_buttons(turn: Turn, order: Order, exchanging: str | None) -> list[Button]:
    def offer(key: str, item: object, **values: str) -> Button:
        return Button(label=turn.say(key, item=item), intent=turn.intent, order_id=order.id, values=values)

    items = {item.id: item for item in order.items}
    if item := items.get(exchanging or ""):
        product = await turn.context.lookups.product(item.product_id, turn.terms)
        return [
            offer(
                "button.exchange_for",
                " · ".join(variant.options.values()),
                item_id=item.id,
                new_item_id=variant.id,
            )
            for variant in product.variants
            if variant.available and variant.id != item.id
        ]
    several = sum(item.quantity for item in order.items) > 1
    buttons = [offer("button.return_all", None, all="")] if several else []
    buttons += [offer("button.return_one", item, item_id=item.id) for item in items.values()]
    if "exchange_items" in turn.context.writes:
        buttons += [offer("button.exchange_one", item, exchange=item.id) for item in items.values()]
    return buttons
