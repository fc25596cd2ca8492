"""A return or an exchange with no model: which items, which of the two, and for which size or colour."""

import re
from collections import Counter

from fallbacks.errors import BusinessError
from service.agent.self_service.step import Proposal, Step
from service.agent.turn import Answer, Turn, told
from service.agent.understanding.items import items_named
from service.agent.understanding.stances import tokens
from service.store.agenda import Ask, Details, Question, Request
from tools.cards import Button, ChoicesCard
from tools.records import Item, Order, Variant

LETTER_SIZES = ["XXS", "XS", "S", "M", "L", "XL", "XXL", "XXXL"]


async def next_step(turn: Turn, request: Request, order: Order) -> Step:
    details, writes = request.details, turn.context.writes
    swap_tool = "change_items" if order.status == "paid" else "exchange_items"
    can_swap = swap_tool in writes
    if order.status not in ("shipped", "delivered") and not (
        order.status == "paid" and details.way == "exchange"
    ):
        return Proposal(request, "return_items", {"item_ids": _units(order.items)})  # the rules say why not
    if "return_items" not in writes or (details.way == "exchange" and not can_swap):
        raise BusinessError("refuse.unsupported")

    item_ids = _item_ids(turn, request, order)
    request = request.knowing(Details(item_ids=item_ids))
    items = [item for item in order.items if item.id in item_ids]
    if item_ids and not items:
        raise BusinessError("refuse.not_in_order")
    if details.way == "return" and item_ids:
        return Proposal(request, "return_items", {"item_ids": item_ids})
    if len(items) != 1 or not can_swap:
        return _ask_items(turn, request, order, items or order.items, can_swap=can_swap)

    (item,) = items
    product = await turn.context.lookups.product(item.product_id, turn.terms)
    others = [variant for variant in product.variants if variant.id != item.id]
    in_stock = [variant for variant in others if variant.available]
    wanted = _variant_named(turn, request, item, others) or details.new_item_id
    if not wanted and request.pointer == "other" and len(in_stock) == 1:
        wanted = in_stock[0].id
    if not wanted and not details.way:
        return _ask_items(turn, request, order, items, can_swap=True)
    if not wanted and not in_stock:
        raise BusinessError("refuse.nothing_to_exchange")
    if not wanted:
        return _ask_variant(turn, request.knowing(Details(way="exchange")), order, item, in_stock)
    swaps = [{"item_id": item.id, "new_item_id": wanted} for _ in item_ids]
    return Proposal(request.knowing(Details(way="exchange", new_item_id=wanted)), swap_tool, {"swaps": swaps})


def items_meant(turn: Turn, request: Request, order: Order) -> list[Item]:
    """Those that the latest words name, or leave over: "everything except the socks"."""
    for text in reversed(request.said):
        ruled_out = items_named(turn.language.ruled_out(text), order.items)
        named = items_named(turn.language.exclusions.sub(",", text), order.items)
        if named or ruled_out:
            return [item for item in named or order.items if item not in ruled_out]
    return []


def _item_ids(turn: Turn, request: Request, order: Order) -> list[str]:
    details = request.details
    if not (items := items_meant(turn, request, order)):
        if details.item_ids:
            return list(dict.fromkeys(details.item_ids)) if details.just_one else details.item_ids
        is_plain = len(order.items) == 1 and (request.said or order.items[0].quantity == 1)
        items = order.items if details.everything or is_plain else []
    return [item.id for item in items] if details.just_one else _units(items)


def _units(items: list[Item]) -> list[str]:
    return [item.id for item in items for _ in range(item.quantity)]


def _variant_named(turn: Turn, request: Request, item: Item, others: list[Variant]) -> str:
    """The one whose options have the most of the customer's words, leaving out what all of them share."""
    shared = set(tokens(" ".join([*item.options, *item.options.values(), item.name])))
    for text in map(turn.language.standard, reversed(request.said)):
        said = {*tokens(turn.language.exclusions.sub(",", text)), *turn.language.sizes(text)} - shared
        hits = Counter({each.id: len(said & set(tokens(" ".join(each.options.values())))) for each in others})
        best, *rest = hits.most_common() or [("", 0)]
        if best[1] and all(count < best[1] for _, count in rest):
            return best[0]
        if direction := ("larger" in said) - ("smaller" in said):
            return _next_size(item, others, direction)
    return ""


def _next_size(item: Item, others: list[Variant], direction: int) -> str:
    """The nearest one up, or down, that differs in nothing else."""
    steps = {}
    for variant in others:
        differing = [
            (item.options.get(name, ""), value)
            for name, value in variant.options.items()
            if item.options.get(name) != value
        ]
        if len(differing) == 1 and None not in (sizes := [_size(each) for each in differing[0]]):
            steps[variant.id] = ((sizes[1] or 0) - (sizes[0] or 0)) * direction
    return min((each for each in steps if steps[each] > 0), key=steps.__getitem__, default="")


def _size(option: str) -> float | None:
    if option.upper() in LETTER_SIZES:
        return LETTER_SIZES.index(option.upper())
    return float(number[0]) if (number := re.search(r"\d+(\.\d+)?", option)) else None


def _ask_items(turn: Turn, request: Request, order: Order, items: list[Item], *, can_swap: bool) -> Answer:
    way, buttons = request.details.way, []
    if way != "exchange":
        if len(_units(order.items)) > 1 and items == order.items:
            buttons.append(_button(turn, order, "button.return_all", None, all=""))
        buttons += [_button(turn, order, "button.return_one", item, item_id=item.id) for item in items]
    if way != "return" and can_swap:
        buttons += [_button(turn, order, "button.exchange_one", item, exchange=item.id) for item in items]
    names = [item.name for item in items]
    if way:
        return _ask("item", turn.say("ask.which_items", id=order.id, items=names), request, buttons)
    return _ask("way", turn.say("ask.return_or_exchange", id=order.id, items=names), request, buttons)


def _ask_variant(turn: Turn, request: Request, order: Order, item: Item, variants: list[Variant]) -> Answer:
    names = {variant.id: " · ".join(variant.options.values()) for variant in variants}
    buttons = [
        _button(turn, order, "button.exchange_for", name, item_id=item.id, new_item_id=variant_id)
        for variant_id, name in names.items()
    ]
    text = turn.say("ask.which_variant", item=item, names=list(names.values()))
    latest = turn.language.standard(request.latest).replace(order.id, "")
    if turn.language.sizes(latest) or any(map(str.isdigit, latest)):
        text = f"{turn.say('ask.no_such_variant')} {text}"
    return _ask("variant", text, request, buttons)


def _ask(ask: Ask, text: str, request: Request, buttons: list[Button]) -> Answer:
    question = Question(ask=ask, request=request.model_copy(update={"said": []}))
    return told(text, ChoicesCard(buttons=buttons), question=question)


def _button(turn: Turn, order: Order, key: str, item: object, **values: str) -> Button:
    return Button(
        label=turn.say(key, item=item), intent="return_or_exchange", order_id=order.id, values=values
    )
