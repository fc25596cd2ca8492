"""What only a real process shows: starting, signals, a full disk."""

import asyncio
import resource
import sys

import httpx
import pytest

from service.store.tables import Action
from tests.site import eventually, listening
from tests.vendors import Say, Vendor

NEW_ADDRESS = {"line1": "9 Birch Street", "city": "Madison", "country": "US"}
# Imports take longer than migrations do, so the processes are let go together, after them.
START = """
import asyncio, sys
from fallbacks.clock import Clock
from service.demo.demo import Demo
from service.settings import Settings
from service.wiring import open_waybill

async def start(settings):
    async with open_waybill(settings, Clock(), demo=Demo(settings), run_timers=False) as waybill:
        print((await waybill.sources.shop.order("1001")).status)

print(flush=True)
asyncio.run(start(Settings(database_url=input())))
"""


@pytest.mark.slow
async def test_workers_that_start_together_migrate_and_seed_once(database_url):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    processes = [await asyncio.create_subprocess_exec(sys.executable, "-c", START, **pipes) for _ in range(4)]
    for process in processes:
        await process.stdout.readline()
    outputs = await asyncio.gather(*(process.communicate(database_url.encode()) for process in processes))
    assert outputs == [(b"paid\n", b"")] * 4


@pytest.mark.slow
async def test_sigterm_finishes_the_turns_and_writes_in_flight(workers, launch):
    model = Vendor(Say("Finished.", wait=(go := asyncio.Event())))
    async with listening(model) as url:
        (worker,) = await workers(primary_model="openai-chat:m", primary_base_url=f"{url}/v1", tool_timeout=5)
        talking, changing = await worker.chat(), await worker.chat()
        card = await changing.press("change_address", "1001", **NEW_ADDRESS)
        await worker.http.post("/api/demo/faults", json={"shop": "error"})
        assert (await changing.confirm(card)).receipt == ("pending", "waiting")  # so a timer makes the write
        await worker.http.post("/api/demo/faults", json={"shop": "lose_reply"})
        asking = asyncio.create_task(talking.say("hello"))

        async def both_in_flight():
            return model.running and (await worker.http.get("/api/demo/orders/1001")).json()["write_calls"]

        await eventually(both_in_flight)
        async with talking.events() as events:
            worker.process.terminate()
            [event async for event in events]
        with pytest.raises(httpx.TransportError):
            await worker.http.get("/readyz")
        go.set()
        assert ((await asking).text, await worker.process.wait()) == ("Finished.", 0)

    site = await launch(database_url=None)
    assert [action.state for action in await site.rows(Action)] == ["done"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="prlimit is Linux's")
async def test_with_the_disk_full_nothing_reaches_the_shop_and_the_customer_is_told(workers):
    (worker,) = await workers()
    chat = await worker.chat()
    card = await chat.press("change_address", "1001", **NEW_ADDRESS)

    def room(size):
        """No file can be written past this size: neither the database nor the log."""
        resource.prlimit(worker.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    room(0)
    reply = await chat.confirm(card)
    assert (reply.level, reply.cards, "may not have reached us" in reply.text) == ("canned", [], True)
    assert (await worker.http.get("/api/demo/orders/1001")).json()["write_calls"] == 0
    room(resource.RLIM_INFINITY)
    assert (await chat.confirm(card)).receipt == ("done", "done")


async def test_with_postgresql_down_nothing_reaches_the_shop_and_the_customer_is_told(launch, postgres):
    site = await launch(database_url=postgres.new_database())
    chat = await site.chat()
    card = await chat.press("change_address", "1001", **NEW_ADDRESS)
    postgres.stop()
    try:
        reply, ready = await chat.confirm(card), await site.http.get("/readyz")
    finally:
        postgres.start()
    assert (reply.level, reply.cards, "may not have reached us" in reply.text) == ("canned", [], True)
    assert (ready.status_code, site.demo.write_calls.total()) == (503, 0)
    assert (await chat.confirm(card)).receipt == ("done", "done")
