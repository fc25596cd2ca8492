import asyncio
import os
import signal
import threading

import pytest
from sqlalchemy import event, text

from fallbacks import database as module
from fallbacks.database import Database
from fallbacks.engines import SERVER_LIMITS
from fallbacks.errors import FatalError, RetryableError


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


@pytest.mark.parametrize("locking", ["UPDATE counter SET n = 100", "SELECT n FROM counter FOR UPDATE"])
async def test_a_frozen_worker_loses_its_locks(counters, monkeypatch, locking):
    monkeypatch.setitem(SERVER_LIMITS, "idle_in_transaction_session_timeout", "100ms")
    with Database(counters, serving=True) as frozen, Database(counters) as other:
        stuck = frozen.engine.connect()
        stuck.execute(text(locking))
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
        await asyncio.to_thread(database._writers.shutdown)
        assert await other.read(COUNTS) == [0, 0]


async def test_only_serving_has_time_limits(counters):
    limits = sql(
        "SELECT setting FROM pg_settings WHERE name = ANY(:names) ORDER BY name",
        names=[*SERVER_LIMITS],
    )
    with Database(counters, serving=True) as worker, Database(counters) as command:
        assert await worker.read(limits) == ["5000", "8000", "10000"]
        assert await worker.write_alone(limits) == ["60000", "0", "0"]
        assert await command.read(limits) == ["0", "0", "0"]


async def test_postgresql_takes_text_with_a_nul_in_it(counters):
    with Database(counters) as database:
        assert await database.read(sql("SELECT CAST(:word AS text)", word="a\0b")) == ["a\ufffdb"]


@pytest.mark.parametrize(
    "word", ["'; DROP TABLE counter; --", "\\'", "100% %s %(x)s $1 :word", "a\0b", "订单"]
)
async def test_a_value_that_travels_with_the_begin_stays_a_value(counters, word):
    with Database(counters) as database:
        echoed = await database.write(sql("SELECT CAST(:word AS text) WHERE 'a%' LIKE 'a%'", word=word))
        assert (echoed, await database.read(COUNTS)) == ([word.replace("\0", "\ufffd")], [0, 0])


async def test_a_lock_that_travels_with_the_begin_is_held(counters):
    def lock_and_look(session):
        sql("SELECT n FROM counter WHERE id = :id FOR UPDATE", id=1)(session)
        with other.engine.connect() as connection:
            return connection.scalars(text("SELECT id FROM counter FOR UPDATE SKIP LOCKED")).all()

    with Database(counters) as database, Database(counters) as other:
        assert await database.write(lock_and_look) == [2]


async def test_reads_go_on_while_every_writer_waits_for_a_lock(database_url):
    with Database(database_url, serving=True) as database, Database(database_url) as other:
        await database.write(sql("CREATE TABLE counter AS SELECT 1 AS id, 0 AS n"))
        add = sql("UPDATE counter SET n = n + 1")
        with other.engine.begin() as holder:
            holder.execute(text("UPDATE counter SET n = 100"))
            writes = [asyncio.create_task(database.write(add)) for _ in range(30)]
            await asyncio.sleep(0)  # so that they are ahead of it
            assert await database.read(COUNTS) == [0]
            assert not any(write.done() for write in writes)
        await asyncio.gather(*writes)
        assert await database.read(COUNTS) == [130]


@pytest.mark.parametrize("first", [{"n": 1}, [{"n": 1}, {"n": 2}]], ids=["one row", "many"])
async def test_a_failed_write_leaves_nothing_even_of_its_first_statement(database_url, first):
    def work(session):
        session.connection().execute(text("UPDATE counter SET n = :n"), first)
        sql("INSERT INTO counter VALUES (1, 0)")(session)

    with Database(database_url) as database:
        await database.write(sql("CREATE TABLE counter (id integer PRIMARY KEY, n integer)"))
        await database.write_one(text("INSERT INTO counter VALUES (1, 0)"), {})
        with pytest.raises(FatalError, match=r"(?i)unique"):
            await database.write(work)
        assert await database.read(COUNTS) == [0]


async def test_a_connection_that_served_a_read_has_transactions_again(database_url):
    with Database(database_url) as database:
        await database.write(sql("CREATE TABLE counter AS SELECT 1 AS id, 0 AS n"))
        await database.read(COUNTS)
        with database.engine.connect() as never_committed:
            never_committed.execute(text("UPDATE counter SET n = 1"))
        assert await database.read(COUNTS) == [0]


async def test_connections_that_died_in_a_restart_cost_nobody_an_error(counters, postgres):
    with Database(counters, serving=True) as database:
        await asyncio.gather(*(database.read(sql("SELECT pg_sleep(0.05)")) for _ in range(4)))
        postgres.restart()
        await database.write(sql("UPDATE counter SET n = n + 1"))
        postgres.restart()
        assert await database.read(COUNTS) == [1, 1]


async def test_a_write_whose_commit_got_no_answer_is_not_made_again(counters):
    def commit_and_lose_the_connection(connection):
        driver = connection.connection.driver_connection
        driver.commit()
        driver.execute("SELECT 1")  # so that there is a COMMIT still to send
        with other.engine.begin() as killer:
            killer.execute(text(f"SELECT pg_terminate_backend({driver.info.backend_pid}, 5000)"))

    with Database(counters) as database, Database(counters) as other:
        event.listen(database.engine, "commit", commit_and_lose_the_connection)
        with pytest.raises(RetryableError):
            await database.write(sql("UPDATE counter SET n = n + 1"))
        assert await other.read(COUNTS) == [1, 1]


async def test_a_read_can_take_its_rows_a_few_at_a_time(counters):
    query = text("SELECT id FROM counter ORDER BY id").execution_options(yield_per=1)
    with Database(counters) as database:
        assert await database.read(lambda session: list(session.scalars(query))) == [1, 2]
