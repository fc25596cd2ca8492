"""A form for any write tool, made from its schema, and its arguments read back from that form."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tools.signature import Schema
from tools.writes import Arguments


class BadForm(Exception):
    pass


@dataclass(frozen=True)
class Input:
    name: str  # "address.city"
    kind: str  # its type in the schema
    value: str
    required: bool


def inputs(schema: Schema, values: Mapping[str, Any], prefix: str = "") -> Iterator[Input]:
    for name, part in schema["properties"].items():
        value = values.get(name, "")
        if part["type"] == "object":
            yield from inputs(part, value or {}, f"{prefix}{name}.")
        elif name != "order_id":
            shown = (
                " ".join(value.split()) if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            )
            yield Input(prefix + name, part["type"], shown, name in schema["required"] and name != "reason")


def was_edited(schema: Schema, values: Mapping[str, Any], form: Mapping[str, str]) -> bool:
    return any(
        form.get(each.name, each.value).split() != each.value.split() for each in inputs(schema, values)
    )


def arguments(schema: Schema, form: Mapping[str, str], prefix: str = "") -> Arguments:
    """The tool's own validator checks them afterwards."""
    found: Arguments = {}
    for name, part in schema["properties"].items():
        typed = form.get(prefix + name, "")
        if part["type"] == "object":
            found[name] = arguments(part, form, f"{prefix}{name}.")
        elif typed or name in schema["required"]:
            found[name] = typed if part["type"] == "string" else _parsed(typed)
    return found


def _parsed(typed: str) -> Any:
    try:
        value = json.loads(typed)
    except ValueError as error:
        raise BadForm from error
    if isinstance(value, float) and not math.isfinite(value):
        raise BadForm
    return value
