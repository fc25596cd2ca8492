"""The database boundary: one thread hop per transaction, a time limit, and only `AgentError` comes out."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from math import inf
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import psycopg
from alembic import command
from alembic.config import Config
from psycopg.types.string import StrDumperUnknown
from sqlalchemy import Connection, Engine, event, make_url
from sqlalchemy.exc import IntegrityError, OperationalError, SQLAlchemyError
from sqlmodel import Session, create_engine

from fallbacks.errors import FatalError, RetryableError

T = TypeVar("T")
P = ParamSpec("P")

CONNECTIONS = 10  # and as many threads, so that no thread waits for a connection
TRANSACTION_TIMEOUT = 10.0  # seconds, queueing included: a frozen server enforces no limit of its own
# A frozen worker loses its locks before those who wait for them give up.
SERVER_LIMITS = {
    "idle_in_transaction_session_timeout": "5s",
    "lock_timeout": "8s",
    "statement_timeout": "10s",
}
# These free a thread whose server has vanished without a word. The URL can override them.
NETWORK_LIMITS = {"connect_timeout": "3", "keepalives_idle": "10", "tcp_user_timeout": "10000"}
ALONE = int.from_bytes(b"waybill")  # the key of PostgreSQL's advisory lock


class Database:
    def __init__(self, url: str, *, serving: bool = False) -> None:
        """The time limits hold while `serving` customers. A command, such as an import, takes its time."""
        self._timeout = TRANSACTION_TIMEOUT if serving else inf
        self.failed_writes = 0
        try:
            address = make_url(url)
            remote = address.get_backend_name() == "postgresql"
            self.engine = create_engine(
                address.set(query={**NETWORK_LIMITS, **address.query}) if remote else address,
                pool_size=CONNECTIONS,
                pool_pre_ping=remote,
                hide_parameters=True,
            )
        except (SQLAlchemyError, ImportError, ValueError) as error:
            raise FatalError("tool", "database_url", str(error)) from error
        self._writer = self.engine.execution_options(writes=True)
        self._threads = ThreadPoolExecutor(CONNECTIONS, "database")
        event.listen(self.engine, "connect", _configure_postgresql if remote else _configure_sqlite)
        if not remote:
            event.listen(self.engine, "begin", _begin_sqlite)
        elif serving:
            event.listen(self.engine, "connect", _limit_postgresql)

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_error: object) -> None:
        self.engine.dispose()

    async def read(
        self, work: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Call `work(session, *args, **kwargs)` in a transaction of its own."""
        return await self._run(self.engine, lambda session: work(session, *args, **kwargs), self._timeout)

    async def write(
        self, work: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """All of `work` or none of it. Once started, it goes on even if the caller is cancelled."""
        try:
            return await self._run(
                self._writer, lambda session: work(session, *args, **kwargs), self._timeout
            )
        except RetryableError:
            self.failed_writes += 1
            raise

    async def write_alone(self, work: Callable[[Session], T]) -> T:
        """One at a time among all processes, and with no time limit: for what workers do as they start."""

        def alone(session: Session) -> T:
            if self.engine.dialect.name == "postgresql":  # on SQLite, every writer is alone
                run = session.connection().exec_driver_sql
                run("SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0")
                run("SET LOCAL idle_in_transaction_session_timeout = '60s'")
                run(f"SELECT pg_advisory_xact_lock({ALONE})")
            return work(session)

        while True:
            try:
                return await self._run(self._writer, alone, inf)
            except RetryableError as error:
                if str(error) != "database is locked":  # SQLite's way of saying "not your turn yet"
                    raise
                await asyncio.sleep(0.05)

    async def migrate(self, scripts: Path) -> None:
        def upgrade(session: Session) -> None:
            config = Config(attributes={"connection": session.connection()})
            config.set_main_option("script_location", str(scripts).replace("%", "%%"))
            command.upgrade(config, "head")

        await self.write_alone(upgrade)

    async def clear_log(self) -> None:
        """SQLite's write-ahead log still has the text that was erased."""

        def clear() -> None:
            with closing(self.engine.raw_connection()) as connection:  # outside any transaction
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

        if self.engine.dialect.name == "sqlite":
            await asyncio.to_thread(clear)

    async def _run(self, engine: Engine, work: Callable[[Session], T], seconds: float) -> T:
        until = time.monotonic() + seconds
        try:
            async with asyncio.timeout(seconds if seconds < inf else None):
                return await asyncio.get_running_loop().run_in_executor(
                    self._threads, copy_context().run, _transact, engine, work, until
                )
        except TimeoutError as error:
            raise RetryableError("tool", "database_down", "The database does not answer.") from error


def _transact(engine: Engine, work: Callable[[Session], T], until: float) -> T:
    try:
        with Session(engine, expire_on_commit=False) as session, session.begin():
            result = work(session)
            session.flush()
            if time.monotonic() > until:
                raise TimeoutError  # the caller has been told that it failed, so it must
            return result
    except IntegrityError as error:
        raise FatalError("tool", "conflict", str(error.orig)) from error
    except OperationalError as error:
        if isinstance(error.orig, psycopg.errors.DeadlockDetected):  # the other transaction has gone ahead
            return _transact(engine, work, until)
        raise RetryableError("tool", "database_down", str(error.orig)) from error
    except SQLAlchemyError as error:
        raise FatalError("tool", "database_error", str(getattr(error, "orig", error))) from error


class _TextWithoutNul(StrDumperUnknown):
    """PostgreSQL cannot hold a NUL, and one can come from a URL, a model or a shop."""

    def dump(self, obj: str) -> Any:
        return super().dump(obj.replace("\0", "\ufffd"))


def _configure_postgresql(connection: psycopg.Connection[Any], _record: object) -> None:
    connection.adapters.register_dumper(str, _TextWithoutNul)


def _limit_postgresql(connection: psycopg.Connection[Any], _record: object) -> None:
    connection.execute("; ".join(f"SET {name} = '{limit}'" for name, limit in SERVER_LIMITS.items()))
    connection.commit()


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # or erased text stays in the file's free pages


def _begin_sqlite(connection: Connection) -> None:
    # A transaction that reads and then writes fails at once under WAL, unless it takes the lock first.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
