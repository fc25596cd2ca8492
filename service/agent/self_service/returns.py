"""A return or an exchange with no model: which units, which of the two, and for which size or colour."""

from collections import Counter

from fallbacks.errors import BusinessError
from service.agent.self_service.picking import MOST_BUTTONS, count_fields, units_meant
from service.agent.self_service.step import Proposal, Step
from service.agent.self_service.variants import variant_named
from service.agent.turn import Answer, Turn, told
from service.store.agenda import Ask, Details, Question, Request
from tools.cards import Button, ChoicesCard, FormField, Option
from tools.changes.units import as_arguments, as_form
from tools.records import SENT, Item, Order, Units, Variant
from tools.writes import Arguments

FAULTS = ("damaged", "wrong")  # the shop's own, so the return has no fee


async def next_step(turn: Turn, request: Request, order: Order) -> Step:
    details, writes = request.details, turn.context.writes
    swap_tool = "change_items" if order.status == "paid" else "exchange_items"
    can_swap = swap_tool in writes and not order.copied_at  # an import has no products to choose from
    if order.status not in SENT and not (order.status == "paid" and details.way == "exchange"):
        return Proposal(request, "return_items", as_arguments(order.units))  # the refusal says why not
    if "return_items" not in writes or (details.way == "exchange" and not can_swap):
        raise BusinessError("refuse.unsupported")

    spare = order.free_units - sum(map(Counter, _waiting(turn, order)), Counter[str]())
    units = units_meant(turn, request, order, spare if details.further else order.free_units)
    request = request.knowing(Details(units=units))
    items = order.items_for(units)
    if len(items) != len(units):
        raise BusinessError("refuse.not_in_order")
    if not order.free_units or (details.way == "return" and units):
        faulty = {"faulty": True} if details.problem in FAULTS else {}
        arguments = as_arguments(units or order.units) | faulty | _more(turn, request, order, spare)
        return Proposal(request, "return_items", arguments)
    if len(items) != 1 or not can_swap:
        return _ask_items(turn, request, order, spare, can_swap=can_swap)

    (item,) = items
    product = await turn.context.lookups.product(item.product_id, turn.terms)
    others = [variant for variant in product.variants if variant.id != item.id]
    in_stock = [variant for variant in others if variant.available]
    wanted = variant_named(turn, request, item, others) or details.new_item_id
    if not wanted and request.pointer == "other" and len(in_stock) == 1:
        wanted = in_stock[0].id
    if not wanted and not details.way:
        return _ask_items(turn, request, order, spare, can_swap=True)
    if not wanted and not in_stock:
        raise BusinessError("refuse.nothing_to_exchange")
    if not wanted:
        return _ask_variant(turn, request.knowing(Details(way="exchange")), order, item, in_stock)
    arguments = {"swaps": [{"item_id": item.id, "new_item_id": wanted, "quantity": item.quantity}]}
    if swap_tool == "exchange_items":
        arguments |= _more(turn, request, order, spare)
    return Proposal(request.knowing(Details(way="exchange", new_item_id=wanted)), swap_tool, arguments)


def _waiting(turn: Turn, order: Order) -> list[Units]:
    """The units of each request that the shop does not show yet."""
    plans = (action.plan for action in turn.under_way if action.order_id == order.id)
    return [plan.units for plan in plans if plan.uses_up_units]


def _more(turn: Turn, request: Request, order: Order, spare: Counter[str]) -> Arguments:
    details = request.details
    more: Arguments = {"reason": details.reason} if details.reason else {}
    earlier = _waiting(turn, order).count(details.units)
    if details.further and earlier and Counter(details.units) <= spare:
        more["nth"] = earlier + 1
    return more


def _ask_items(turn: Turn, request: Request, order: Order, spare: Counter[str], *, can_swap: bool) -> Answer:
    say, details = turn.say, request.details
    on_offer = order.items_for(spare or order.free_units)
    items = order.items_for(details.units) or on_offer
    possible = ["return", "exchange"] if can_swap else ["return"]
    ways = [way for way in possible if details.way in (way, None)]
    known = _known(details.updated(Details(further=spare != order.free_units)))

    buttons = []
    if "return" in ways and not details.units and spare.total() > 1:
        buttons.append(_button(say("button.return_all"), order, known | {"all": ""}))
    for way in ways if len(items) <= MOST_BUTTONS else []:
        name = "item_id" if way == "return" else "exchange"
        buttons += [
            _button(say(f"button.{way}_one", item=each), order, known | {name: each.id}) for each in items
        ]
    reason = FormField(name="reason", label=say("field.optional_reason"), required=False)
    form = [*count_fields(on_offer), *_choices(turn, ways, details), reason]
    values = {"way": ways[0]} | {name: value for name, value in known.items() if name == "further"}
    buttons.append(_button(say("button.pick_items"), order, values, form))

    names = [item.name for item in items]
    if details.way:
        return _ask("item", say("ask.which_items", id=order.id, items=names), request, buttons)
    return _ask("way", say("ask.return_or_exchange", id=order.id, items=names), request, buttons)


def _choices(turn: Turn, ways: list[str], details: Details) -> list[FormField]:
    def choice(name: str, values: list[str]) -> FormField:
        options = [Option(value=each, label=turn.say(f"option.{each}")) for each in values]
        said = details.problem if details.problem in values else values[0]
        return FormField(name=name, label=turn.say(f"field.{name}"), value=said, options=options)

    which_way = [choice("way", ways)] if len(ways) > 1 else []
    return [*which_way, choice("problem", ["none", *FAULTS])] if "return" in ways else []


def _ask_variant(turn: Turn, request: Request, order: Order, item: Item, variants: list[Variant]) -> Answer:
    names = {variant.id: " · ".join(variant.options.values()) for variant in variants}
    known = _known(request.details) | as_form({item.id: item.quantity})
    buttons = [
        _button(turn.say("button.exchange_for", item=name), order, known | {"new_item_id": variant_id})
        for variant_id, name in names.items()
    ]
    text = turn.say("ask.which_variant", item=item, names=list(names.values()))
    latest = turn.language.standard(request.latest).replace(order.id, "")
    if turn.language.sizes(latest) or any(map(str.isdigit, latest)):
        text = f"{turn.say('ask.no_such_variant')} {text}"
    return _ask("variant", text, request, buttons)


def _known(details: Details) -> dict[str, str]:
    """What has been said so far, for a button to carry."""
    values = {
        "reason": details.reason[:500],
        "problem": details.problem,
        "further": details.further and "yes",
    }
    return {name: value for name, value in values.items() if value}


def _ask(ask: Ask, text: str, request: Request, buttons: list[Button]) -> Answer:
    question = Question(ask=ask, request=request.model_copy(update={"said": []}))
    return told(text, ChoicesCard(buttons=buttons), question=question)


def _button(label: str, order: Order, values: dict[str, str], form: list[FormField] | None = None) -> Button:
    return Button(label=label, intent="return_or_exchange", order_id=order.id, values=values, form=form or [])
