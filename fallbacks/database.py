"""The database boundary: one thread hop per transaction, a time limit, and only `AgentError` comes out."""

import asyncio
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from math import inf
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import psycopg
from sqlalchemy import Engine, Executable
from sqlalchemy.exc import DBAPIError, IntegrityError, OperationalError, SQLAlchemyError
from sqlmodel import Session

from fallbacks.engines import open_engine
from fallbacks.errors import FatalError, RetryableError

T = TypeVar("T")
P = ParamSpec("P")

# Threads, with a connection for each. Reads have their own, so they never queue behind a write's lock.
READERS, WRITERS = 4, 6
TRANSACTION_TIMEOUT = 10.0  # seconds, queueing included: a frozen server enforces no limit of its own
TRIES = 3
ALONE = int.from_bytes(b"waybill")  # the key of PostgreSQL's advisory lock


class Database:
    """Any `work` may be run again, after a deadlock or on a connection that turns out to be dead."""

    def __init__(self, url: str, *, serving: bool = False) -> None:
        """The time limits hold while `serving` customers. A command, such as an import, takes its time."""
        self._timeout = TRANSACTION_TIMEOUT if serving else inf
        self.failed_writes = 0
        try:
            self.engine = open_engine(url, READERS + WRITERS, limited=serving)
        except (SQLAlchemyError, ImportError, ValueError) as error:
            raise FatalError("tool", "database_url", str(error)) from error
        self._atomic = self.engine.execution_options(writes=True)
        self._plain = self.engine.execution_options(atomic=False)
        self._readers = ThreadPoolExecutor(READERS, "database-read")
        self._writers = ThreadPoolExecutor(WRITERS, "database-write")

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_error: object) -> None:
        self.engine.dispose()

    async def read(
        self, work: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Call `work(session, *args, **kwargs)`. Each of its statements sees what is committed by then."""
        return await _run(
            self._readers, self._plain, lambda session: work(session, *args, **kwargs), self._timeout
        )

    async def write(
        self, work: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """All of `work` or none of it. Once started, it goes on even if the caller is cancelled."""
        return await self._write(self._atomic, lambda session: work(session, *args, **kwargs))

    async def write_one(self, statement: Executable, params: Mapping[str, object]) -> None:
        """With no transaction around it. It must do no harm if it is run twice, or after its time limit."""
        await self._write(self._plain, lambda session: session.connection().execute(statement, params))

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
                return await _run(self._writers, self._atomic, alone, inf)
            except RetryableError as error:
                if str(error) != "database is locked":  # SQLite's way of saying "not your turn yet"
                    raise
                await asyncio.sleep(0.05)

    async def migrate(self, scripts: Path) -> None:
        from alembic import command  # it is large, and most starts have nothing to migrate
        from alembic.config import Config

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

    async def _write(self, engine: Engine, work: Callable[[Session], T]) -> T:
        try:
            return await _run(self._writers, engine, work, self._timeout)
        except RetryableError:
            self.failed_writes += 1
            raise


async def _run(threads: Executor, engine: Engine, work: Callable[[Session], T], seconds: float) -> T:
    until = time.monotonic() + seconds
    try:
        async with asyncio.timeout(seconds if seconds < inf else None):
            return await asyncio.get_running_loop().run_in_executor(
                threads, copy_context().run, _transact, engine, work, until
            )
    except TimeoutError as error:
        raise RetryableError("tool", "database_down", "The database does not answer.") from error
    except IntegrityError as error:
        raise FatalError("tool", "conflict", str(error.orig)) from error
    except OperationalError as error:
        raise RetryableError("tool", "database_down", str(error.orig)) from error
    except SQLAlchemyError as error:
        raise FatalError("tool", "database_error", str(getattr(error, "orig", error))) from error


def _transact(engine: Engine, work: Callable[[Session], T], until: float, tries: int = TRIES) -> T:
    may_have_committed = False
    try:
        with Session(engine, expire_on_commit=False) as session, session.begin():
            result = work(session)
            session.flush()
            if time.monotonic() > until:
                raise TimeoutError  # the caller has been told that it failed, so it must
            may_have_committed = True
            return result
    except DBAPIError as error:
        lost_a_deadlock = isinstance(error.orig, psycopg.errors.DeadlockDetected)
        # Trying again spares every transaction a ping, to see whether its connection is still alive.
        lost_its_connection = error.connection_invalidated and not may_have_committed
        if tries > 1 and (lost_a_deadlock or lost_its_connection):
            return _transact(engine, work, until, tries - 1)
        raise
