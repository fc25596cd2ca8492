"""Opening a database: its migrations, and keeping the demo's data apart from a shop's."""

import secrets
from datetime import datetime
from pathlib import Path

from sqlalchemy import inspect
from sqlmodel import Session, SQLModel, literal, select

from fallbacks.database import Database
from fallbacks.errors import AgentError
from prompts.files import ConfigError
from service.settings import Settings
from service.store.tables import CachedRead, Purpose
from tools.shops.builtin.shop import MIGRATIONS as SHOP_MIGRATIONS

# By the table in which each set keeps its version.
MIGRATIONS = {"waybill_version": Path(__file__).parent / "migrations", "shop_version": SHOP_MIGRATIONS}
TURNS_WORTH = 64_000  # bytes. A disk that is nearly full still takes a small write


def open_database(settings: Settings, *, demo: bool, serving: bool = False) -> Database:
    if not settings.database_url:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Database(settings.database(demo=demo), serving=serving)


async def prepare(database: Database, *, demo: bool) -> None:
    """Safe when several workers start together."""

    def claim(session: Session) -> None:
        _check_purpose(session, demo=demo)
        session.merge(Purpose(demo=demo))

    await database.write_alone(lambda session: _check_purpose(session, demo=demo))
    await migrate(database)
    await database.write_alone(claim)


async def migrate(database: Database) -> None:
    """It takes no lock unless there is something to do, so a command can look at a database that is busy."""
    for version_table, scripts in MIGRATIONS.items():
        latest = max(file.name for file in scripts.glob("versions/[0-9]*.py")).partition("_")[0]
        if await database.read(_revision, version_table) != latest:
            await database.migrate(scripts)


def _revision(session: Session, version_table: str) -> str | None:
    if not inspect(session.connection()).has_table(version_table):
        return None
    return session.connection().exec_driver_sql(f"SELECT version_num FROM {version_table}").scalar()


def _check_purpose(session: Session, *, demo: bool) -> None:
    owner = "a real shop, so the demo will not touch it" if demo else "the demo, whose customers are made up"
    if purpose(session) not in (None, demo):
        raise ConfigError(f"This database belongs to {owner}. Unset WAYBILL_DATABASE_URL, or name another.")


def try_a_write(session: Session, now: datetime, size: int = TURNS_WORTH) -> None:
    """A locked or full database still answers reads. This leaves nothing behind."""
    session.add(row := CachedRead(owner="probe", key=secrets.token_hex(), value="x" * size, at=now))
    session.flush()
    session.delete(row)


async def write_problem(database: Database, now: datetime) -> str:
    """For a command that only looks, and so will not queue behind a long writer."""

    def without_waiting_long(_session: Session) -> None:
        with Session(database.engine) as session, session.begin():
            if database.engine.dialect.name == "sqlite":
                session.connection().exec_driver_sql("PRAGMA busy_timeout = 300")
            try_a_write(session, now)

    try:
        await database.read(without_waiting_long)  # `write` would wait for the lock first
    except AgentError as error:
        return str(error).partition("\n")[0]
    return ""


def empty(session: Session, *owners: type[SQLModel]) -> None:
    for table in (table for owner in owners for table in reversed(owner.metadata.sorted_tables)):
        if table.name != Purpose.__tablename__:
            session.exec(table.delete())


def has_any(session: Session, table: type[SQLModel]) -> bool:
    """Also of a database that is not yet migrated."""
    if not inspect(session.connection()).has_table(str(table.__tablename__)):
        return False
    return session.exec(select(literal(1)).select_from(table).limit(1)).first() is not None


def purpose(session: Session) -> bool | None:
    """True for the demo's database, False for a shop's, and None for one that has not been used."""
    if not inspect(session.connection()).has_table("purpose"):
        return None
    return session.exec(select(Purpose.demo)).first()
