"""JSON columns that hold typed values, which are checked as they are read."""

from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import JSON, Dialect, TypeDecorator
from sqlmodel import Field


class TypedJson(TypeDecorator[Any]):
    impl = JSON
    cache_ok = True
    should_evaluate_none = True

    def __init__(self, shape: Any, optional: bool) -> None:
        super().__init__()
        self.shape = shape
        self.optional = optional
        self._adapter: TypeAdapter[Any] = TypeAdapter(shape)

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        # `fallback`, because a fork's tool can put any object among the values of its refusal.
        return {} if value is None else self._adapter.dump_python(value, mode="json", fallback=str)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        if value is None or (self.optional and not value):  # an outer join has NULL in every column
            return None
        return self._adapter.validate_python(value)


def json_column(shape: Any, empty: Any) -> Any:
    """Assign it a new value to change it: a change in place is not saved."""
    return Field(default=empty, sa_type=TypedJson(shape, optional=False))


def optional_json_column(shape: Any, *, nullable: bool = False) -> Any:
    """None is stored as `{}`."""
    return Field(default=None, sa_type=TypedJson(shape, optional=True), nullable=nullable)
