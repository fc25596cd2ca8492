"""What works on any table."""

from collections.abc import Sequence
from typing import TypeVar

from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import Session, SQLModel, select

Row = TypeVar("Row", bound=SQLModel)


def get(session: Session, table: type[Row], key: str | tuple[str | int, ...]) -> Row | None:
    return session.get(table, key)


def every(session: Session, table: type[Row]) -> Sequence[Row]:
    return session.exec(select(table)).all()


def insert(session: Session, table: type[SQLModel]) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can take ON CONFLICT, which SQLAlchemy has only for each database apart."""
    is_sqlite = session.get_bind().dialect.name == "sqlite"
    return sqlite.insert(table) if is_sqlite else postgresql.insert(table)
