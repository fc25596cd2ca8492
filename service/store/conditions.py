"""Each dependency's condition, kept in SQL so that a command sees what the workers do."""

from collections.abc import Collection, Mapping

from sqlmodel import Session, col, delete, tuple_

from service.store import rows
from service.store.tables import Condition

Key = tuple[str, str]  # its kind and its name


def update(session: Session, changes: Mapping[Key, Mapping[str, object]]) -> None:
    """In the keys' order, so that two workers cannot deadlock."""
    for (kind, name), columns in sorted(changes.items()):
        insert = rows.insert(session, Condition).values(dict(Condition(kind=kind, name=name)) | dict(columns))
        session.exec(insert.on_conflict_do_update(index_elements=("kind", "name"), set_=dict(columns)))


def keep_only(session: Session, configured: Collection[Key]) -> None:
    session.exec(delete(Condition).where(tuple_(col(Condition.kind), col(Condition.name)).not_in(configured)))
