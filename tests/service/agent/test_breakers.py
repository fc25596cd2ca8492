import asyncio
import signal

import pytest

from fallbacks import shared_state
from fallbacks.breaker import EVERYONE
from service.store.tables import TurnRecord
from tests.site import eventually
from tests.vendors import HANG, Fail, Say, Vendor


async def open_the_breaker(site):
    for customer in ("c1", "c2"):
        await site.ask("hi", customer)
    site.vendors["primary"].requests.clear()


async def test_an_open_breaker_is_probed_apart_from_any_turn_and_closes_with_no_traffic(launch):
    primary = Vendor(Fail())
    site = await launch(primary=primary, backup=Vendor("Hi!"))
    await open_the_breaker(site)
    primary.play("[[hello]]")
    site.clock.advance(seconds=21)
    assert ((await site.ask("hi", "c4")).level, primary.requests) == ("backup", [])
    await site.wait()
    assert [body["messages"][-1]["content"] for body in primary.requests] == ["Ready?"] * 3
    assert (await site.ask("hi")).level == "primary"


@pytest.mark.parametrize("second", ["c1", "c2"])
async def test_on_a_quiet_shop_only_two_customers_wait_for_a_hung_model(launch, second):
    site = await launch(primary=(primary := Vendor(HANG)), backup=Vendor("[[hello]]"), model_timeout=0.3)
    for customer in ("c1", second, "c3", "c4"):
        assert (await site.ask("hi", customer)).level == "backup"
        await site.wait(hours=1)
    assert sum(body["messages"][-1]["content"] != "Ready?" for body in primary.requests) == 2


async def test_a_request_that_hangs_the_model_for_one_customer_costs_nobody_else(launch):
    primary = Vendor(lambda body: HANG if "poison" in body["messages"][-1]["content"] else "[[hello]]")
    site = await launch(primary=primary, backup=Vendor("[[hello]]"), model_timeout=0.3)
    for _ in range(3):
        await site.ask("poison", "c1")
        await site.wait(seconds=1)
    assert (await site.ask("hi", "c2")).level == "primary"


async def test_a_read_that_is_repeated_as_a_probe_opens_nothing_for_others(site):
    (carrier,) = (each for each in site.waybill.dependencies if each.name == "demo-a")
    await site.faults(carrier="error")
    for _ in range(3):
        await site.ask("where is order 1002?")
    await site.wait(seconds=21)
    assert await carrier.breaker.open_for() not in (None, EVERYONE)


async def test_the_shop_and_a_carrier_come_back_by_themselves(site):
    async def open_ones():
        return {each.name for each in site.waybill.dependencies if await each.breaker.open_for()}

    for fault in ("carrier", "shop"):
        setattr(site.demo.faults, fault, "error")
        for customer in ("c1", "c2"):
            await site.ask("where is my order?", customer)
    await site.wait(seconds=21)
    assert await open_ones() == {"demo-a", "demo-b", "shop"}
    site.demo.faults.shop = site.demo.faults.carrier = "none"
    await site.wait(seconds=21)
    assert await open_ones() == set()


async def test_one_customer_cannot_open_the_breaker_for_everyone(launch):
    def poisoned(body):
        text = body["messages"][-1]["content"]
        return Fail(400) if "refused" in text else Fail(500) if "poison" in text else "Hello!"

    site = await launch(primary=Vendor(poisoned), backup=Vendor("Hi!"))
    for customer in ("c1", "c2", "c3") * 2:
        await site.ask("refused", customer)
    assert (await site.ask("hi", "c1")).level == "primary"
    for _ in range(6):
        await site.ask("poison", "c1")
    assert [(await site.ask("hi", customer)).level for customer in ("c1", "c2")] == ["backup", "primary"]


async def test_workers_share_a_breaker_through_redis(launch, redis_server, monkeypatch):
    monkeypatch.setattr(shared_state, "REDIS_WAIT", 5)  # a busy test machine is not a frozen Redis
    one = await launch(primary=Vendor(Fail()), backup=Vendor("Hi!"), redis_url=redis_server.url)
    two = await launch(
        primary=(untried := Vendor("Hello!")), backup=Vendor("Hi!"), redis_url=redis_server.url
    )
    await open_the_breaker(one)
    assert ((await two.ask("hi", "c4")).level, untried.requests) == ("backup", [])


async def test_a_frozen_or_dead_redis_is_waited_for_once_and_breakers_go_on(
    launch, redis_server, clock, logs
):
    site = await launch(
        primary=(primary := Vendor("[[hello]]")), backup=Vendor("Hi!"), redis_url=redis_server.url
    )
    await site.ask("hi")
    for trouble in (signal.SIGSTOP, signal.SIGKILL):
        redis_server.send_signal(trouble)
        clock.advance(seconds=6)
        reply = await site.ask("where is order 1002")
        assert (reply.level, await site.spans(reply, "degraded")) == (
            "primary",
            [("redis", "tool.unreachable")],
        )
    assert {turn.outcome for turn in await site.rows(TurnRecord)} == {"served"}  # so nobody is paged for it
    primary.play(Fail())
    await open_the_breaker(site)
    assert ((await site.ask("hi")).level, primary.requests) == ("backup", [])


async def test_calls_to_a_model_are_capped(launch):
    model = Vendor(Say("Hello!", wait=(go := asyncio.Event())))
    site = await launch(primary=model, model_concurrency=2)
    asking = asyncio.gather(*(site.ask("hi") for _ in range(6)))
    await eventually(lambda: model.running >= 2)
    await asyncio.sleep(0.2)  # room for a third to slip through, if it could
    go.set()
    assert ({reply.level for reply in await asking}, model.most_running) == ({"primary"}, 2)
