from datetime import datetime

from sqlmodel import Session, bindparam, col, delete, select, text

from fallbacks.database import Database
from service.store.tables import CachedRead

GET = select(CachedRead.value, CachedRead.at).filter_by(owner=bindparam("owner"), key=bindparam("key"))
PUT = text(
    "INSERT INTO cached_read (owner, key, value, at) VALUES (:owner, :key, :value, :at)"
    " ON CONFLICT (owner, key) DO UPDATE SET value = excluded.value, at = excluded.at"
).bindparams(bindparam("at", type_=GET.selected_columns.at.type))


class SqlCache:
    """Last known good answers are kept in SQL, so that they survive a restart."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, owner: str, key: str) -> tuple[str, datetime] | None:
        params = {"owner": owner, "key": key}
        row = await self._database.read(lambda session: session.connection().execute(GET, params).first())
        return (row.value, row.at) if row else None

    async def put(self, owner: str, key: str, value: str, at: datetime) -> None:
        params = {"owner": owner, "key": key, "value": value, "at": at}
        await self._database.write_one(PUT, params)


def drop_orders_of(session: Session, caller: str) -> None:
    session.exec(delete(CachedRead).filter_by(owner=caller).where(col(CachedRead.key).startswith("order")))


def drop_copies_of(session: Session, record_id: str) -> None:
    """Whoever they were cached for."""
    holds_it = col(CachedRead.value).contains(f'"id":"{record_id}"', autoescape=True)
    session.exec(delete(CachedRead).where(holds_it))
