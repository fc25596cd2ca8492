import asyncio
import os
import signal
import threading

import pytest
from sqlalchemy import text

from fallbacks import database as module
from fallbacks.database import Database
from fallbacks.errors import RetryableError


def sql(statement, **values):
    def run(session):
        result = session.connection().execute(text(statement), values)
        return result.scalars().all() if result.returns_rows else None

    return run


@pytest.fixture
async def counters(postgres):
    with Database(url := postgres.new_database()) as database:
        await database.write(sql("CREATE TABLE counter AS SELECT generate_series(1, 2) AS id, 0 AS n"))
    return url


COUNTS = sql("SELECT n FROM counter ORDER BY id")


async def test_the_loser_of_a_deadlock_runs_again(counters):
    both, first_tries = threading.Barrier(2), {1, 2}

    def add(session, first, second):
        sql("SET LOCAL deadlock_timeout = '20ms'")(session)
        sql("UPDATE counter SET n = n + 1 WHERE id = :id", id=first)(session)
        if first in first_tries:
            first_tries.remove(first)
            both.wait(20)
        sql("UPDATE counter SET n = n + 1 WHERE id = :id", id=second)(session)

    with Database(counters, serving=True) as database:
        await asyncio.gather(database.write(lambda s: add(s, 1, 2)), database.write(lambda s: add(s, 2, 1)))
        assert await database.read(COUNTS) == [2, 2]


async def test_a_frozen_worker_loses_its_locks(counters, monkeypatch):
    monkeypatch.setitem(module.SERVER_LIMITS, "idle_in_transaction_session_timeout", "100ms")
    with Database(counters, serving=True) as frozen, Database(counters) as other:
        stuck = frozen.engine.connect()
        stuck.execute(text("UPDATE counter SET n = 100"))
        try:
            await asyncio.wait_for(other.write(sql("UPDATE counter SET n = n + 1")), 20)
        finally:
            stuck.invalidate()
        assert await other.read(COUNTS) == [1, 1]


@pytest.mark.slow
async def test_a_frozen_server_holds_nobody_and_what_was_called_failed_stays_undone(counters, monkeypatch):
    monkeypatch.setattr(module, "TRANSACTION_TIMEOUT", 0.2)
    with Database(counters, serving=True) as database, Database(counters) as other:
        with database.engine.connect() as connection:
            backend = connection.scalar(text("SELECT pg_backend_pid()"))
        os.kill(backend, signal.SIGSTOP)
        try:
            with pytest.raises(RetryableError, match="does not answer"):
                await asyncio.wait_for(database.write(sql("UPDATE counter SET n = 1")), 20)
        finally:
            os.kill(backend, signal.SIGCONT)
        await asyncio.to_thread(database._threads.shutdown)
        assert await other.read(COUNTS) == [0, 0]


async def test_only_serving_has_time_limits(counters):
    limits = sql(
        "SELECT setting FROM pg_settings WHERE name = ANY(:names) ORDER BY name",
        names=[*module.SERVER_LIMITS],
    )
    with Database(counters, serving=True) as worker, Database(counters) as command:
        assert await worker.read(limits) == ["5000", "8000", "10000"]
        assert await worker.write_alone(limits) == ["60000", "0", "0"]
        assert await command.read(limits) == ["0", "0", "0"]


async def test_postgresql_takes_text_with_a_nul_in_it(counters):
    with Database(counters) as database:
        assert await database.read(sql("SELECT CAST(:word AS text)", word="a\0b")) == ["a\ufffdb"]
