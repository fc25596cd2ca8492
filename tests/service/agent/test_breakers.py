import asyncio
import signal

from fallbacks import shared_state
from tests.site import eventually
from tests.vendors import HANG, Fail, Say, Vendor


async def open_the_breaker(site):
    for customer in ("c1", "c2"):
        await site.ask("hi", customer)
    site.vendors["primary"].requests.clear()


async def test_an_open_breaker_spares_the_primary_until_probes_bring_traffic_back(launch, clock):
    primary = Vendor(Fail())
    site = await launch(primary=primary, backup=Vendor("Hi!"))
    await open_the_breaker(site)
    primary.play("[[hello]]")
    assert ((await site.ask("hi", "c4")).level, primary.requests) == ("backup", [])
    clock.advance(seconds=21)
    replies = [await site.ask("hi") for _ in range(4)]
    assert [reply.level for reply in replies] == ["primary"] * 4
    assert await site.spans(replies[2], "breaker_closed") == [("primary:scripted", None)]


async def test_a_customer_does_not_wait_out_a_probe_and_only_one_runs(launch, clock):
    primary = Vendor(Fail())
    site = await launch(primary=primary, backup=Vendor("Hi!"), model_timeout=5)
    await open_the_breaker(site)
    primary.play(HANG)
    clock.advance(seconds=21)
    assert [(await site.ask("hi")).level for _ in range(2)] == ["backup", "backup"]
    assert (len(primary.requests), primary.running) == (1, 1)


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
