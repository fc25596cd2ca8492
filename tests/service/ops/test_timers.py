"""One bad row never holds up another."""

from sqlalchemy import text

from fallbacks.errors import RetryableError
from service.ops.timers import DueRows
from tests.console import paused_refund
from tests.site import bugs


async def test_bad_rows_are_set_aside_so_that_they_cannot_fill_every_round(site, clock, logs):
    due, tried = ["bad", "worse", "good"], []

    async def work(key):
        tried.append(key)
        if key != "good":
            raise ValueError
        due.remove(key)

    timer = DueRows(site.waybill.database, clock, lambda _session, _now, limit: due[:limit], work, limit=2)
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

    timer = DueRows(site.waybill.database, clock, lambda *_: ["row"], work, limit=2)
    await timer()
    await timer()
    assert tried == ["row", "row"]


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
