import asyncio
import threading

import pytest
from sqlalchemy import event

from service.ops.objective import Month, monthly
from service.store import tallies
from service.store.tables import Notification, Tally
from tests.vendors import Fail, Vendor

QUESTION = "Where is order 1002?"


async def notices(site):
    rows = await site.rows(Notification)
    return [(row.kind, row.detail, row.path) for row in rows if row.kind in ("alert", "recovered")]


async def month(site):
    await site.wait()
    return await site.waybill.database.read(lambda session: monthly(session, site.clock.now()))


async def test_one_failed_turn_on_a_quiet_night_pages_nobody(site):
    await site.faults(shop="error")
    assert (await site.ask(QUESTION)).level == "canned"
    await site.wait(seconds=5)
    assert await notices(site) == []


async def test_two_workers_tell_of_an_incident_once_and_of_its_recovery_once(launch):
    one, other = await launch(), await launch()
    await one.switch("level", "", "canned")
    await other.waybill.switches.refresh()
    for worker in (one, one, other):  # neither has seen enough by itself
        await worker.ask(QUESTION)
    for seconds in (0, 5, 5, 300, 5):
        await asyncio.gather(one.wait(seconds=seconds), other.wait())
    assert [notice[:2] for notice in await notices(one) if notice[2] == "/sop/runbooks/errors"] == [
        ("alert", "[page] errors: 100% > 5% (3m)"),
        ("recovered", "errors"),
    ]


async def test_two_workers_that_open_an_incident_at_the_same_moment_tell_of_it_once(launch, postgres):
    url = postgres.new_database()
    one, other = await launch(database_url=url), await launch(database_url=url)
    await one.wait()  # so the next look is five seconds away
    await one.switch("level", "", "canned")
    for _ in range(3):
        await one.ask(QUESTION)
    await one.wait()  # saves the counts
    both_found_none = threading.Barrier(2)

    def meet(_connection, _cursor, statement, *_rest):
        if statement.startswith("SELECT incident.") and statement.endswith("FOR UPDATE"):
            both_found_none.wait(timeout=60)

    for worker in (one, other):
        event.listen(worker.waybill.database.engine, "after_cursor_execute", meet)
    await asyncio.gather(one.wait(seconds=5), other.wait())
    assert [kind for kind, _, path in await notices(one) if path.endswith("errors")] == ["alert"]


async def test_a_short_lull_does_not_end_an_incident(site):
    await site.switch("level", "", "canned")
    for _ in range(2):
        for _ in range(3):
            await site.ask("hello")
        for seconds in (170, 30):
            await site.wait(seconds=seconds)
    assert [kind for kind, _, path in await notices(site) if path.endswith("errors")] == ["alert"]


async def test_having_no_model_is_no_degradation(site):
    for _ in range(3):
        assert (await site.ask(QUESTION)).level == "self_service"
    assert await month(site) == Month(3, 1, 0.995, 1, 1)
    assert await notices(site) == []


async def test_only_a_reply_with_no_next_step_spends_the_error_budget(launch):
    site = await launch(primary=(script := Vendor("Here is what I found.")))
    assert await month(site) == Month(0, 1, 0.995, 1, 1)
    await site.ask(QUESTION)
    script.play(Fail(401))
    await site.ask(QUESTION)
    await site.switch("level", "", "canned")
    assert (await site.ask(QUESTION)).all("handoff")
    assert not (await site.ask("hello")).cards
    assert await month(site) == Month(4, 0.75, 0.995, pytest.approx(-49), 0.25)


async def test_a_message_refused_by_a_full_worker_is_unavailable(site):
    site.waybill.runner.capacity = 0
    assert (await (await site.chat()).post("messages", client_id="1", text="hello")).status_code == 429
    assert (await month(site)).available == 0


async def test_a_count_is_undone_with_its_transaction(site):
    def fails(session):
        tallies.count(session, site.clock.now(), "pauses")
        raise KeyError

    with pytest.raises(KeyError):
        await site.waybill.database.write(fails)
    assert await site.rows(Tally) == []


async def test_old_counts_are_pruned_and_totals_stay(site):
    await site.ask(QUESTION)
    await site.wait()
    await site.wait(days=70)
    assert [(row.grain, row.value) for row in await site.rows(Tally) if row.name == "turns"] == [(0, 1)]
