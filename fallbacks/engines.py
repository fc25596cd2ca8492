"""How SQLite and PostgreSQL are connected to, and how a transaction begins on each.

Both drivers are set to begin nothing by themselves. So a read, which needs no transaction, is one statement.
"""

import sqlite3
from typing import Any, Self

import psycopg
from psycopg.pq import TransactionStatus
from psycopg.types.string import StrDumperUnknown
from sqlalchemy import Connection, Engine, event, make_url
from sqlmodel import create_engine

# A frozen worker loses its locks before those who wait for them give up.
SERVER_LIMITS = {
    "idle_in_transaction_session_timeout": "5s",
    "lock_timeout": "8s",
    "statement_timeout": "10s",
}
# These free a thread whose server has vanished without a word. The URL can override them.
NETWORK_LIMITS = {"connect_timeout": "3", "keepalives_idle": "10", "tcp_user_timeout": "10000"}


def open_engine(url: str, connections: int, *, limited: bool) -> Engine:
    """Its connections take two execution options: `atomic=False` for no transaction, and `writes=True`."""
    address = make_url(url)
    # The connection that was used last has the statements prepared, and the pages in memory.
    options: dict[str, Any] = {"pool_size": connections, "pool_use_lifo": True, "hide_parameters": True}
    if address.get_backend_name() != "postgresql":
        engine = create_engine(address, **options)
        event.listen(engine, "connect", _configure_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
        return engine
    address = address.set(query={**NETWORK_LIMITS, **address.query})
    engine = create_engine(address, connect_args={"autocommit": True}, **options)
    event.listen(engine, "connect", _configure_postgresql)
    event.listen(engine, "begin", _begin_postgresql)
    if limited:
        event.listen(engine, "connect", _limit_postgresql)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # or erased text stays in the file's free pages


def _begin_sqlite(connection: Connection) -> None:
    options = connection.get_execution_options()
    if options.get("atomic", True):
        # A transaction that reads and then writes fails at once under WAL, unless it takes the lock first.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if options.get("writes") else "BEGIN")


def _configure_postgresql(connection: psycopg.Connection[Any], _record: object) -> None:
    connection.adapters.register_dumper(str, _TextWithoutNul)
    connection.cursor_factory, connection.server_cursor_factory = _CursorThatBegins, _ServerCursorThatBegins


def _limit_postgresql(connection: psycopg.Connection[Any], _record: object) -> None:
    settings = (f"SET {name} = '{limit}'" for name, limit in SERVER_LIMITS.items())
    psycopg.Cursor(connection).execute("; ".join(settings))


def _begin_postgresql(connection: Connection) -> None:
    driver: Any = connection.connection.dbapi_connection
    driver.is_atomic = connection.get_execution_options().get("atomic", True)


def _has_begun(connection: psycopg.Connection[Any]) -> bool:
    return connection.pgconn.transaction_status != TransactionStatus.IDLE


class _CursorThatBegins(psycopg.Cursor[Any]):
    """Most transactions start by locking a row. That SELECT takes the BEGIN along, and saves a round trip.

    psycopg then quotes the values into the text. So a write never does this: the server may log that text.
    Pipeline mode would need no quoting, but it stops the timer that ends a frozen worker's transaction.
    """

    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        if self._must_begin and query.startswith("SELECT"):
            super().execute("BEGIN; " + psycopg.ClientCursor(self.connection).mogrify(query, params))
            self.nextset()
            return self
        if self._must_begin:
            super().execute("BEGIN")
        return super().execute(query, params, **options)

    def executemany(self, *args: Any, **options: Any) -> None:
        if self._must_begin:
            super().execute("BEGIN")
        super().executemany(*args, **options)

    @property
    def _must_begin(self) -> bool:
        return getattr(self.connection, "is_atomic", True) and not _has_begun(self.connection)


class _ServerCursorThatBegins(psycopg.ServerCursor[Any]):
    """A query with `yield_per` needs a transaction, even in a read."""

    def execute(self, *args: Any, **options: Any) -> Self:
        if not _has_begun(self.connection):
            psycopg.Cursor(self.connection).execute("BEGIN")
        return super().execute(*args, **options)


class _TextWithoutNul(StrDumperUnknown):
    """PostgreSQL cannot hold a NUL, and one can come from a URL, a model or a shop."""

    def dump(self, obj: str) -> Any:
        return super().dump(obj.replace("\0", "\ufffd"))
