"""An approval, with two workers on one PostgreSQL, one Redis and one remote shop."""

import asyncio
from datetime import UTC, datetime
from types import SimpleNamespace

import psycopg
import pytest

from service.store.tables import Action, AuditEntry, Notification, Ticket
from tests.console import paused_refund
from tests.site import eventually
from tests.tools.shops.conftest import served
from tests.tools.shops.fake_woocommerce import FakeWooCommerce
from tests.tools.shops.samples import order


@pytest.fixture
async def shop(clock):
    clock.time = datetime.now(UTC)  # a process of its own has the real clock
    async with served(FakeWooCommerce(clock)) as backend:
        await backend.load([order("1001", placed_at=clock.now())])
        yield backend


@pytest.fixture
def shared(shop, postgres, redis_server):
    return shop.settings | {"database_url": postgres.new_database(), "redis_url": redis_server.url}


async def collide(database_url, table, *calls):
    """Holds the table's rows until every call waits for one. So none sees another's write before its own."""
    tasks = []
    with psycopg.connect(database_url) as holder:
        holder.execute(f"SELECT FROM {table.__tablename__} FOR UPDATE")
        waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
        for call in calls:
            tasks.append(asyncio.create_task(call))
            await eventually(lambda: holder.execute(waiting).fetchone()[0] >= len(tasks))
    await asyncio.gather(*tasks)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second", "state", "writes"),
    [
        ("continue", "abort", "done", 1),
        ("abort", "continue", "aborted", 0),
        ("continue", "continue", "done", 1),
    ],
)
async def test_of_two_decisions_at_once_the_first_stands(
    launch, workers, sign_in, shop, shared, first, second, state, writes
):
    site = await launch(demo=False, **shared)  # for the customer and the accounts; it runs no timers
    ada, bob = [
        await sign_in(SimpleNamespace(url=worker.http.base_url, waybill=site.waybill), name)
        for worker, name in zip(await workers(2, "serve", **shared), ("ada", "bob"), strict=True)
    ]
    chat = await paused_refund(site, "20", "1001", customer="7")
    (ticket,) = await site.rows(Ticket)

    await collide(shared["database_url"], Action, ada.decide(first, ticket), bob.decide(second, ticket))

    async def told():
        return (await chat.last()).receipt[1] == state

    await eventually(told)
    (refund,), (ticket,) = await site.rows(Action), await site.rows(Ticket)
    assert (refund.state, ticket.closed_by) == (state, "ada")
    assert (len(shop.fake.writes), shop.fake.paid_back("1001")) == (writes, 20 * writes)
    decided = [entry.actor for entry in await site.rows(AuditEntry) if entry.action_id == refund.id]
    assert "bob" not in decided


@pytest.fixture
async def approved(launch, sign_in, shared, mailbox):
    """A refund that was asked for on the first worker, and approved and announced on the second."""
    one, two = [await launch(demo=False, smtp_url=mailbox.url, **shared) for _ in range(2)]
    chat = await paused_refund(one, "20", "1001", customer="7", email="ann@example.com")
    await (await sign_in(two)).decide("continue")
    await two.wait()
    return one, two, chat


async def test_a_customer_who_has_left_gets_one_mail_although_both_workers_send(
    approved, shop, shared, mailbox, clock
):
    one, two, _ = approved
    clock.advance(minutes=2)
    await collide(shared["database_url"], Notification, one.wait(), two.wait())
    await asyncio.gather(one.wait(hours=1), two.wait())
    (mail,) = mailbox
    assert (mail["To"], shop.fake.paid_back("1001")) == ("ann@example.com", 20)
    assert "$20.00 has been refunded" in mail.get_content()


async def test_no_mail_follows_an_outcome_that_the_widget_has_read(approved, mailbox):
    one, two, chat = approved
    assert (await chat.last()).receipt == ("done", "done")
    await asyncio.gather(one.wait(minutes=2), two.wait())
    assert mailbox == []
