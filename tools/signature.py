"""How a tool looks to a model: its name, its description and the schema of its arguments."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.protocols import Validator

Schema = dict[str, Any]

SIZE_LIMITS = ("minLength", "maxLength", "minItems", "maxItems")


def text(description: str, longest: int = 200) -> Schema:
    return {"type": "string", "description": description, "minLength": 1, "maxLength": longest}


def arguments(optional: dict[str, Schema] | None = None, /, **required: Schema) -> Schema:
    return {
        "type": "object",
        "properties": required | (optional or {}),
        "required": list(required),
        "additionalProperties": False,
    }


ORDER_ID = text("The order number.", 60)


@dataclass(frozen=True)
class Signature:
    name: str
    description: str
    schema: Schema
    # Its replies by language, if they are not in prompts/. Where a language is missing, English stands in.
    words: Mapping[str, Mapping[str, str]] = field(default_factory=dict, kw_only=True)

    @cached_property
    def validator(self) -> Validator:
        return Draft202012Validator(self.schema, format_checker=Draft202012Validator.FORMAT_CHECKER)

    @cached_property
    def parameters(self) -> Schema:
        """The schema as a model gets it. Limits of size are checked here, so they need not be sent."""
        return dict(_without_size_limits(self.schema))


def _without_size_limits(part: Any) -> Any:
    if not isinstance(part, dict):
        return part
    return {
        name: _without_size_limits(value)
        for name, value in part.items()
        if not (name in SIZE_LIMITS and isinstance(value, int))
    }
