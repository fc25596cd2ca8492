"""The part of a tool's form in which an order's items are picked, by their names."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from fallbacks.dependency import Terms
from fallbacks.errors import AgentError
from tools.changes.units import FIELD, as_arguments, canonical_units, counted, units_in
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
    schema: Schema, values: Mapping[str, Any], order: Order, sources: Sources, terms: Terms
) -> list[Row]:
    swaps = {each["item_id"]: each for each in values.get("swaps", [])}
    counts = counted(values.get("item_ids", []), values.get("quantities"))
    counts.update({item_id: each.get("quantity", 1) for item_id, each in swaps.items()})
    rows = []
    for item in order.items_for(order.free_units) if _picks(schema) else []:
        chosen, variants = swaps.get(item.id, {}).get("new_item_id", ""), None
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


def was_edited(schema: Schema, values: Mapping[str, Any], form: Mapping[str, str]) -> bool:
    if not (_picks(schema) and any(name.startswith(FIELD) for name in form)):
        return False
    before = {name: values[name] for name in STANDS_FOR if name in values}
    return canonical_units(picked(schema, form)) != canonical_units(before)


def _picks(schema: Schema) -> bool:
    return not {"item_ids", "swaps"}.isdisjoint(schema["properties"])
