"""A form for any write tool, made from its schema, and its arguments read back from that form."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from service.web.console import item_picker
from service.web.console.page import Page, Refused
from tools.signature import Schema
from tools.writes import Arguments

HIDDEN = ("order_id", "return_id", "nth")  # what the change is about, which is not for editing
ADDRESS = ("name", "company", "line1", "line2", "city", "region", "postcode", "country", "phone")


@dataclass(frozen=True)
class Input:
    name: str  # "address.city"
    kind: str  # its type in the schema, or "hidden"
    value: str
    required: bool
    options: list[str]


def inputs(schema: Schema, values: Mapping[str, Any], prefix: str = "") -> Iterator[Input]:
    """All but those that the item picker stands for."""
    parts = schema["properties"]
    as_on_a_label = {name: parts[name] for name in ADDRESS if name in parts and prefix == "address."}
    for name, part in (as_on_a_label | parts).items():
        value = values.get(name, False if part["type"] == "boolean" else "")
        if part["type"] == "object":
            yield from inputs(part, value or {}, f"{prefix}{name}.")
        elif name not in item_picker.STANDS_FOR:
            kind = "hidden" if name in HIDDEN else part["type"]
            required = name in schema["required"] and name != "reason"
            options = list(map(_as_typed, part.get("enum", [])))
            yield Input(prefix + name, kind, _as_typed(value), required, options)


def was_edited(schema: Schema, values: Mapping[str, Any], form: Mapping[str, str]) -> bool:
    typed_over = any(
        form.get(each.name, each.value).split() != each.value.split() for each in inputs(schema, values)
    )
    return typed_over or item_picker.was_edited(values, form)


def arguments(page: Page, schema: Schema, prefix: str = "") -> Arguments:
    """The tool's own validator checks them afterwards."""
    found = item_picker.picked(schema, page.form)
    for name, part in schema["properties"].items():
        typed = page.form.get(prefix + name, "")
        if part["type"] == "object":
            found[name] = arguments(page, part, f"{prefix}{name}.")
        elif name in item_picker.STANDS_FOR:
            if found.get(name) == []:
                raise Refused("error.no_units")
        elif typed or name in schema["required"]:
            try:
                found[name] = typed if part["type"] == "string" else _parsed(typed)
            except ValueError as error:
                raise Refused("error.bad_field", field=page.word(f"input.{name}")) from error
    return found


def _as_typed(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return " ".join(value.split()) if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _parsed(typed: str) -> Any:
    value = json.loads(typed)
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(typed)
    return value
