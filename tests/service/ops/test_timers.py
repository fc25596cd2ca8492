"""One bad row never holds up another."""

import asyncio

from sqlalchemy import text
from sqlmodel import false, literal, select, union_all

from fallbacks.background import Background
from fallbacks.errors import RetryableError
from service.ops.timers import DueRows, WhenDue
from tests.console import paused_refund
from tests.site import bugs, eventually


def finding(keys):
    """A query that gives these keys, in this order."""
    rows = union_all(
        *(select(literal(key).label("key"), literal(at).label("at")) for at, key in enumerate(keys))
    ).subquery()
    return select(rows.c.key).order_by(rows.c.at)


async def test_bad_rows_are_set_aside_so_that_they_cannot_fill_every_round(site, clock, logs):
    due, tried = ["bad", "worse", "good"], []

    async def work(key):
        tried.append(key)
        if key != "good":
            raise ValueError
        due.remove(key)

    timer = DueRows(site.waybill.database, clock, lambda _now: finding(due), work, limit=2)
    for _ in range(3):
        await timer()
    assert tried == ["bad", "worse", "good"]
    clock.advance(minutes=2)
    await timer()
    assert (tried[3:], bugs(logs)) == (["bad", "worse"], ["ValueError"] * 4)


async def test_an_outage_sets_no_row_aside(site, clock):
    tried = []

    async def work(key):
        tried.append(key)
        raise RetryableError("tool", "database_down")

    timer = DueRows(site.waybill.database, clock, lambda _now: finding(["row"]), work, limit=2)
    await timer()
    await timer()
    assert tried == ["row", "row"]


async def test_only_timers_with_rows_are_started_and_a_slow_one_holds_up_no_other(site, clock):
    database, background, go_on, tried = site.waybill.database, Background(), asyncio.Event(), []

    async def work(key):
        tried.append(key)
        if key == "slow":
            await go_on.wait()

    def nothing(_now):
        tried.append("looked")
        return finding(["none"]).where(false())

    finds = (nothing, lambda _now: finding(["slow"]), lambda _now: finding(["quick"]))
    when_due = WhenDue(
        [DueRows(database, clock, find, work, limit=1) for find in finds], background, database, clock
    )
    for rounds in (1, 2):
        await when_due()
        await eventually(lambda: tried.count("quick") == rounds and "slow" in tried)  # noqa: B023
    go_on.set()
    await background.close(grace=20)
    assert sorted(tried) == ["looked", "looked", "quick", "quick", "slow"]


async def test_the_query_for_all_timers_finds_real_work(site, clock):
    chat, waybill = await paused_refund(site), site.waybill
    await waybill.actions.approve(await site.action(await chat.last()), "lead")
    timers, background = [each for each in waybill.timers if isinstance(each, DueRows)], Background()
    await WhenDue(timers, background, waybill.database, clock)()
    await background.close(grace=20)
    assert (await chat.last()).receipt == ("done", "done")


async def test_an_action_that_cannot_be_loaded_stops_no_other_receipt_or_sweep(site, logs):
    broken, healthy = [await paused_refund(site, "20", order_id) for order_id in ("1003", "1004")]
    await site.switch("writes", "", "off")
    cards = [await broken.last(), await healthy.last()]
    for card in cards:
        await site.waybill.actions.approve(await site.action(card), "lead")
    corrupt = text("""UPDATE action SET plan = '{"transfers": 1}' WHERE id = :id""").bindparams(
        id=cards[0].action_id
    )
    await site.waybill.database.write(lambda session: session.exec(corrupt))
    await site.switch("writes", "", None)

    await site.wait(seconds=5)
    assert ((await healthy.last()).receipt, set(bugs(logs))) == (("done", "done"), {"ValidationError"})
