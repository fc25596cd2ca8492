"""One visitor gets only a share of a worker. tests/bench/flood.py has the times and the memory."""

import asyncio
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from service.store.leases import LONGEST_TURN
from service.web import app
from service.web.requests import client_of
from tests.site import eventually
from tests.vendors import Say, Vendor

LONG = "1 " * 2000


async def test_a_turn_takes_in_only_so_much_and_the_rest_can_be_sent_again(launch):
    model = Vendor(Say("[[hello]]", wait=(go := asyncio.Event())), "[[hello]]")
    chat = await (await launch(primary=model)).chat(None)
    first = asyncio.create_task(chat.say("hello"))
    await model.arrived.wait()
    sent = [asyncio.create_task(chat.post("messages", client_id=str(n), text=LONG)) for n in range(10)]
    await eventually(lambda: sum(each.done() for each in sent) == 9)
    go.set()
    await first
    statuses = [each.status_code for each in await asyncio.gather(*sent)]
    assert sorted(statuses) == [200] + [429] * 9
    assert len(model.requests[-1]["messages"][-1]["content"]) < LONGEST_TURN
    assert (await chat.say(LONG, client_id=str(statuses.index(429)))).level == "primary"


async def test_a_message_is_measured_as_it_is_read(site):
    chat = await site.chat(None)
    response = await chat.post("messages", client_id="1", text="\ufdfa" * 4000)
    assert (response.status_code, "at most 8000 characters" in response.text) == (400, True)
    assert (await chat.say("好" * 3000 + "…" * 1000)).seq == 2


async def test_a_flood_is_slowed_and_then_refused_and_nobody_else_waits(launch, clock, elsewhere):
    site = await launch(rate_limit=30)
    chats = [await site.chat(None) for _ in range(3)]
    statuses = [
        (await chats[n % 3].post("messages", client_id=str(n), text="a" * 4000)).status_code for n in range(9)
    ]
    assert (statuses[0], statuses[-1], clock.sleeps[-1] > 5) == (200, 429, True)

    clock.sleeps.clear()
    await site.ask("hello")  # signed in, at the same address
    await (await elsewhere(site, 2)).ask("hello", None)
    assert clock.sleeps == []
    clock.advance(seconds=30)
    assert (await chats[0].say("hello")).level == "self_service"


async def test_one_visitor_cannot_take_every_stream(launch, monkeypatch):
    monkeypatch.setattr(app, "STREAMS_EACH", 2)
    site = await launch(rate_limit=30)
    *listeners, late = [await site.chat(None) for _ in range(3)]
    async with AsyncExitStack() as streams:
        opened = [await streams.enter_async_context(chat.events()) for chat in listeners]
        for events in opened:
            await anext(events)
        async with site.http.stream(
            "GET", f"/api/conversations/{late.id}/events", headers=late.headers
        ) as response:
            assert response.status_code == 429
        assert await (await site.chat()).history() == []


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_an_ipv6_network_is_one_address(one, other, same):
    clients = {client_of(SimpleNamespace(client=SimpleNamespace(host=host))) for host in (one, other)}
    assert (len(clients) == 1) == same
