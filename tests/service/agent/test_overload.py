import asyncio
from contextlib import AsyncExitStack, aclosing

from service.customers.shares import Pace, Seats
from service.store.events import BACKLOG, Progress
from service.store.tables import DailyUse
from service.web import app, stream
from tests.site import eventually
from tests.vendors import Say, Vendor


async def test_past_capacity_turns_do_without_the_model(launch):
    model = Vendor(Say("Hello!", wait=(go := asyncio.Event())))
    site = await launch(primary=model, capacity=1)
    first = asyncio.create_task(site.ask("hello"))
    await model.arrived.wait()
    reply = await site.ask("where is order 1002")
    assert (reply.level, reply.orders) == ("self_service", ["1002"])
    go.set()
    assert [(await first).level, (await site.ask("hello")).level] == ["primary", "primary"]


async def test_past_twice_the_capacity_a_message_is_refused_and_not_stored(launch):
    model = Vendor(Say("Hello!", wait=(go := asyncio.Event())))
    site = await launch(primary=model, capacity=1)
    chat, refused = await site.chat(), await site.chat()
    asking = [asyncio.create_task(chat.say("hello"))]
    await model.arrived.wait()
    asking.append(asyncio.create_task(chat.say("are you there?")))
    await eventually(lambda: site.waybill.events.readers(chat.id))
    response = await refused.post("messages", client_id="1", text="hello")
    assert (response.status_code, response.headers["Retry-After"], await refused.history()) == (429, "5", [])
    go.set()
    await asyncio.gather(*asking)
    assert (await refused.say("hello")).level == "primary"


async def test_a_worker_holds_only_so_many_streams(launch, monkeypatch):
    monkeypatch.setattr(app, "STREAMS_PER_TURN", 2)
    site = await launch(capacity=1)
    *listeners, late = [await site.chat() for _ in range(3)]
    async with AsyncExitStack() as streams:
        opened = [await streams.enter_async_context(chat.events()) for chat in listeners]
        for events in opened:
            await anext(events)
        url = f"/api/conversations/{late.id}/events"
        async with site.http.stream("GET", url, headers=late.headers) as response:
            assert (response.status_code, response.headers["Retry-After"]) == (429, "15")
    await eventually(lambda: not any(site.waybill.events.readers(chat.id) for chat in listeners))
    assert await late.history() == []


async def test_a_reader_who_stops_reading_costs_a_short_queue_and_misses_no_message(site):
    chat = await site.chat()
    token = chat.headers["Authorization"].removeprefix("Bearer ")
    waybill = site.waybill
    lookout = stream.Lookout(waybill.access, waybill.events, site.clock)
    streams = stream.Streams(
        waybill.access, lookout, waybill.events, waybill.database, Seats(1, 1), Pace(0, 1, site.clock)
    )
    async with aclosing(streams.stream(chat.id, token, "visitor", 0)) as events:
        assert (await anext(events)).event == "ready"
        for number in range(10_000):
            site.waybill.events.publish(chat.id, Progress(text=str(number), cards=[]))
        await chat.say("hello")
        waiting = []
        while (event := await anext(events)).id != 2:
            waiting.append(event.event)
    assert waiting == ["progress"] * (BACKLOG - 2) + ["message"]


async def test_the_daily_budget_stops_guests_first_and_counts_every_workers_spending(launch):
    one, two = [
        await launch(primary=Vendor(Say("[[hello]]", tokens=100)), daily_token_budget=200) for _ in range(2)
    ]

    async def level(site, customer):
        reply = await site.ask("hello", customer)
        for worker in (site, one, two):
            await worker.wait(seconds=1)
        return reply.level

    assert [await level(one, None), await level(two, None)] == ["primary", "self_service"]
    assert [await level(two, "c1"), await level(one, "c2")] == ["primary", "self_service"]
    assert [(use.day, use.tokens) for use in await one.rows(DailyUse)] == [("2026-03-18", 200)]
    await one.wait(days=1)
    assert await level(one, None) == "primary"
