"""Reading any table by its key, or whole."""

from collections.abc import Sequence
from typing import TypeVar

from sqlmodel import Session, SQLModel, select

Row = TypeVar("Row", bound=SQLModel)


def get(session: Session, table: type[Row], key: str | tuple[str | int, ...]) -> Row | None:
    return session.get(table, key)


def every(session: Session, table: type[Row]) -> Sequence[Row]:
    return session.exec(select(table)).all()
