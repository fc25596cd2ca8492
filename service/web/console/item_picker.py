"""The part of a tool's form in which an order's items are picked, by their names."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from fallbacks.dependency import Terms
from fallbacks.errors import AgentError
from tools.changes.units import FIELD, as_arguments, counted, units_in
from tools.records import Item, Order, Variant
from tools.signature import Schema
from tools.sources import Sources
from tools.writes import Arguments

STANDS_FOR = ("item_ids", "quantities", "swaps")
NEW = "new."  # in a form, followed by an item's id


@dataclass(frozen=True)
class Row:
    item: Item  # with as many as can be picked
    count: int
    variants: list[Variant] | None  # that it can be swapped for, if the tool swaps
    chosen: str


async def rows_for(
    schema: Schema, values: Mapping[str, Any], order: Order | None, sources: Sources, terms: Terms
) -> list[Row]:
    counts, new_ids = _shown(values)
    rows = []
    for item in order.items_for(order.free_units) if order and _picks(schema) else []:
        chosen, variants = new_ids.get(item.id, ""), None
        if "swaps" in schema["properties"]:
            variants = [Variant(id=chosen, price=item.price)] if chosen else []  # should the shop be down
            with suppress(AgentError):
                if product := await sources.product(item.product_id, terms):
                    variants = [each for each in product.variants if each.id != item.id]
        rows.append(Row(item, counts[item.id], variants, chosen))
    return rows


def picked(schema: Schema, form: Mapping[str, str]) -> Arguments:
    units = units_in(form)
    if "swaps" in schema["properties"]:
        swaps = [
            {"item_id": item_id, "new_item_id": form.get(NEW + item_id, ""), "quantity": count}
            for item_id, count in units.items()
        ]
        return {"swaps": swaps}
    if "quantities" in schema["properties"]:
        return as_arguments(units)
    return {"item_ids": list(counted(list(units), list(units.values())).elements())} if _picks(schema) else {}


def was_edited(values: Mapping[str, Any], form: Mapping[str, str]) -> bool:
    """Against what it showed, since it cannot show everything: one item swapped for two variants, say."""
    counts, new_ids = _shown(values)
    shown = {NEW + item_id: new_id for item_id, new_id in new_ids.items()}
    shown |= {name: str(counts[name.removeprefix(FIELD)]) for name in form if name.startswith(FIELD)}
    return any(form.get(name, value) != value for name, value in shown.items())


def _shown(values: Mapping[str, Any]) -> tuple[Counter[str], dict[str, str]]:
    """By item: how many, and what it is swapped for."""
    counts, swaps = counted(values.get("item_ids", []), values.get("quantities")), values.get("swaps", [])
    for each in swaps:
        counts[each["item_id"]] += int(each.get("quantity", 1))
    return counts, {each["item_id"]: each["new_item_id"] for each in swaps}


def _picks(schema: Schema) -> bool:
    return not {"item_ids", "swaps"}.isdisjoint(schema["properties"])
