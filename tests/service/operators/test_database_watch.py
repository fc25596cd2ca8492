"""A database that answers reads and takes no writes is an outage too."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event

from fallbacks import shared_state


@contextmanager
def with_setting(site, pragma):
    """On each of Waybill's connections."""
    engine = site.waybill.database.engine

    def apply(connection, _record):
        connection.execute(f"PRAGMA {pragma}")

    event.listen(engine, "connect", apply)
    engine.dispose()
    yield
    event.remove(engine, "connect", apply)
    engine.dispose()


@contextmanager
def locked(site):
    with (
        with_setting(site, "busy_timeout = 1"),
        closing(sqlite3.connect(site.settings.sqlite_file(demo=True))) as other,
    ):
        other.execute("BEGIN IMMEDIATE")
        yield


def full(site):
    return with_setting(site, "max_page_count = 1")  # it can grow no further


@pytest.mark.parametrize(("broken", "cause"), [(locked, "is locked"), (full, "is full")])
async def test_it_is_not_ready_and_the_team_is_told_once(launch, hooks, sign_in, broken, cause):
    site = await launch(database_url=None, notify_webhook=hooks.settings["notify_webhook"], metrics_token="t")
    lead, chat = await sign_in(site), await site.chat()

    async def statuses():
        headers = {"Authorization": "Bearer t"}
        return [(await site.http.get(path, headers=headers)).status_code for path in ("/readyz", "/metrics")]

    def told():
        return [
            (each["kind"], each["body"])
            for each in hooks.get("notify", [])
            if "database-down" in each["body"]
        ]

    with broken(site):
        assert "canned" in {(await chat.say("a" * 4000)).level for _ in range(4)}
        assert await statuses() == [503, 503]
        await site.wait(seconds=5)
        assert told() == []
        await site.wait(seconds=5), await site.wait(seconds=5)
        ((kind, body),) = told()
        assert (kind, cause in body, cause in await lead.get("/health")) == ("alert", True, True)
    await site.wait(seconds=5), await site.wait(seconds=5)
    assert ([kind for kind, _ in told()], await statuses()) == (["alert", "recovered"], [200, 200])


async def test_signing_in_blames_the_database(launch):
    site = await launch(database_url=None)
    await site.waybill.accounts.set("ada", "admin", "a long password", "test")
    with locked(site):
        response = await site.http.post("/console/login", data={"name": "ada", "password": "a long password"})
    assert (response.status_code, "database" in response.text, "shop is" in response.text) == (
        503,
        True,
        False,
    )


async def test_of_workers_that_share_their_state_only_one_tells(launch, hooks, redis_server, monkeypatch):
    monkeypatch.setattr(shared_state, "REDIS_WAIT", 0.5)  # a busy test machine is not a frozen Redis
    settings = {"database_url": None, "redis_url": redis_server.url}
    one, two = [await launch(notify_webhook=hooks.settings["notify_webhook"], **settings) for _ in range(2)]
    with locked(one), with_setting(two, "busy_timeout = 1"):
        for site in (one, two) * 3:
            await site.wait(seconds=5)
    assert [each["kind"] for each in hooks["notify"] if "database-down" in each["body"]] == ["alert"]
