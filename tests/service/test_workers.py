"""Two workers on one PostgreSQL and one Redis."""

import asyncio
import json
from contextlib import suppress
from datetime import timedelta

import pytest
from redis.asyncio import Redis
from sqlmodel import Session

from fallbacks import shared_state
from service.store import conversations
from service.store.events import Events
from service.store.tables import Message, Notification
from service.web import stream
from tests.site import eventually
from tests.vendors import HANG, Say, Vendor
from tests.workers import through
from tools.cards import Press


@pytest.fixture
def pair(launch, postgres, redis_server, monkeypatch):
    monkeypatch.setattr(shared_state, "REDIS_WAIT", 5)  # a busy test machine is not a frozen Redis
    monkeypatch.setattr(stream, "HEARTBEAT", 600)  # so that only Redis can bring the news
    shared = {"database_url": postgres.new_database(), "redis_url": redis_server.url}

    async def pair(first=None, second=None, **settings):
        return [await launch(primary=model, **shared, **settings) for model in (first, second)]

    return pair


async def transcript(chat):
    return [message["text"] for message in await chat.history()]


async def stored(chat, count):
    return len(await chat.history()) == count


async def next_reply(events):
    async with asyncio.timeout(20):
        return await anext(
            event["data"] async for event in events if event.get("data", {}).get("role") == "agent"
        )


async def test_a_conversation_runs_one_turn_at_a_time(pair):
    model = Vendor(Say("First.", wait=(go := asyncio.Event())), "Second.")
    one, two = await pair(model, model)
    chat = await one.chat()
    first = asyncio.create_task(chat.say("hello"))
    await model.arrived.wait()
    second = asyncio.create_task(through(two, chat).say("one more thing"))
    await eventually(lambda: stored(chat, 2))
    go.set()
    await asyncio.gather(first, second)
    assert await transcript(chat) == ["hello", "one more thing", "First.", "Second."]
    assert model.most_running == 1


async def test_events_reach_the_other_worker_and_again_after_redis_restarts(pair, redis_server):
    one, two = await pair()
    chat = await one.chat()
    async with through(two, chat).events() as events:
        assert (await anext(events))["event"] == "ready"
        for _ in range(2):
            await eventually(lambda: redis_server.listeners() == 2)
            sent = await chat.say("hello")
            assert (await next_reply(events))["seq"] == sent.seq
            redis_server.restart()


async def test_what_was_said_while_redis_was_down_arrives_when_it_is_back(pair, redis_server):
    one, two = await pair()
    chat = await one.chat()
    async with through(two, chat).events() as events:
        await anext(events)
        redis_server.stop()
        sent = await chat.say("hello")
        await one.stop()
        redis_server.start()
        assert (await next_reply(events))["seq"] == sent.seq


async def test_without_redis_a_heartbeat_finds_the_other_workers_news(launch, clock, monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT", 0.02)
    one, two = await launch(redis_url=None), await launch(redis_url=None)
    chat, reads, messages_after = await one.chat(), [], two.waybill.access.messages_after
    monkeypatch.setattr(
        two.waybill.access, "messages_after", lambda *given: reads.append(given) or messages_after(*given)
    )
    async with through(two, chat).events() as events:
        await anext(events)
        await asyncio.sleep(0.2)
        assert len(reads) == 1  # a quiet stream makes no query of its own
        sent = await chat.say("hello")
        clock.advance(seconds=4)
        assert (await next_reply(events))["seq"] == sent.seq

        await one.http.delete(f"/api/conversations/{chat.id}", headers=chat.headers)
        clock.advance(seconds=4)
        async with asyncio.timeout(20):
            assert not any([event.get("data") async for event in events])


async def test_a_turns_messages_reach_a_stream_with_no_query_unless_one_was_missed(site, monkeypatch):
    chat, reads, messages_after = await site.chat(), [], site.waybill.access.messages_after
    monkeypatch.setattr(
        site.waybill.access, "messages_after", lambda *given: reads.append(given) or messages_after(*given)
    )

    def tell_unannounced(session):
        conversations.tell(session, conversations.lock(session, chat.id), site.clock.now(), "Missed.")

    async with chat.events() as events:
        await anext(events)
        sent = await chat.say("hello")
        assert (await next_reply(events), len(reads)) == (json.loads(sent.raw), 1)
        await site.waybill.database.write(tell_unannounced)
        await chat.say("hello")
        assert [(await next_reply(events))["seq"] for _ in range(2)] == [3, 5]


async def test_the_relay_ends_although_redis_py_swallows_its_cancellation(redis_server, monkeypatch):
    events, sending = Events(), asyncio.Event()

    async def publish(*_arguments):
        sending.set()
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()

    async with Redis.from_url(redis_server.url, decode_responses=True) as redis:
        monkeypatch.setattr("redis.asyncio.Redis.publish", publish)
        relay = asyncio.create_task(events.relay(redis))
        await eventually(redis_server.listeners)
        events.publish("any")
        await eventually(sending.is_set)
        relay.cancel()
        await eventually(relay.done)


async def test_rate_limits_and_switches_hold_for_both(pair):
    one, two = await pair(rate_limit=2)
    chat = await one.chat()
    responses = [
        await through(worker, chat).post("messages", client_id=str(number), text="hi")
        for number, worker in enumerate((one, two, one))
    ]
    assert [response.status_code for response in responses] == [200, 200, 429]
    await one.switch("level", "", "canned")
    await eventually(lambda: two.waybill.switches.get("level"))
    assert (await two.ask("hi")).level == "canned"


async def test_both_run_the_timers_and_each_thing_happens_once(pair):
    one, two = await pair()
    chat = await one.chat()
    await chat.confirm(card := await chat.press("request_refund", "1003", amount="20", reason="scuffed"))
    await one.switch("writes", "", "off", lasts=timedelta(seconds=5))
    await one.waybill.actions.approve(await one.action(card), "lead")
    for _ in range(2):
        await asyncio.gather(one.wait(seconds=3), two.wait(seconds=3))
    receipts = [
        card["status"] for each in await chat.history() for card in each.get("cards", []) if "state" in card
    ]
    assert (receipts.count("done"), (one.demo.write_calls + two.demo.write_calls).total()) == (1, 1)
    assert {row.attempts for row in await one.rows(Notification)} == {1}


async def test_a_long_turn_keeps_its_lease(pair, clock):
    slow, other = Vendor(Say("Mine.", wait=(go := asyncio.Event()))), Vendor("Stolen.")
    one, two = await pair(slow, other)
    asking = asyncio.create_task((await one.chat()).say("hello"))
    await slow.arrived.wait()
    clock.advance(seconds=5)
    await one.waybill.runner.renew_leases()
    await two.wait(seconds=5)
    await two.waybill.background.close(grace=20)
    go.set()
    assert ((await asking).text, other.requests) == ("Mine.", [])


async def test_a_worker_that_stalls_past_its_lease_cannot_store_its_reply(pair):
    stalled = Vendor(Say("Too late.", wait=(go := asyncio.Event())))
    one, two = await pair(stalled, Vendor("Taken over."))
    chat = await one.chat()
    asking = asyncio.create_task(chat.say("hello"))
    await stalled.arrived.wait()
    await two.wait(seconds=7)
    await eventually(lambda: stored(chat, 2))
    go.set()
    assert ((await asking).text, await transcript(chat)) == ("Taken over.", ["hello", "Taken over."])


async def test_a_worker_that_stalls_past_its_lease_sends_nothing_to_the_shop(pair, monkeypatch):
    one, two = await pair()
    chat = await one.chat()
    await chat.confirm(card := await chat.press("request_refund", "1003", amount="20", reason="scuffed"))
    write = one.waybill.database.write

    async def stall_once_the_intent_is_journalled(*arguments, **options):
        if getattr(result := await write(*arguments, **options), "state", None) == "executing":
            await two.wait(minutes=1)
        return result

    monkeypatch.setattr(one.waybill.database, "write", stall_once_the_intent_is_journalled)
    await one.waybill.actions.approve(await one.action(card), "lead")
    assert (await one.action(card)).state == "failed"
    assert await one.order("1003") == {"status": "delivered", "refunded": 0, "write_calls": 0}


async def test_a_dead_workers_turn_is_finished_however_many_long_turns_are_running(pair, clock):
    busy, dying = Vendor(HANG), Vendor(HANG)
    alive, spare = await pair(busy, Vendor("Taken over."), capacity=1)
    dead, _ = await pair(dying)
    asking = [asyncio.create_task((await alive.chat()).say("hello"))]
    await busy.arrived.wait()
    clock.advance(seconds=1)
    chat = await dead.chat()
    asking.append(asyncio.create_task(chat.say("hello")))
    await dying.arrived.wait()
    await dead.stop()
    clock.advance(seconds=7)
    await alive.waybill.runner.renew_leases()
    await spare.wait(seconds=0)
    await eventually(lambda: stored(through(spare, chat), 2))
    assert await transcript(through(spare, chat)) == ["hello", "Taken over."]
    for task in asking:
        task.cancel()
    await asyncio.gather(*asking, return_exceptions=True)


async def test_orphans_are_answered_in_order_although_their_workers_clocks_differed(site, clock):
    chat = await site.chat()

    def leave_unanswered(session):
        for name, ahead in (("first", 1), ("second", 0)):
            press, at = Press(intent="list_orders"), clock.now() + timedelta(seconds=ahead)
            fields = {"role": "customer", "text": name, "client_id": name, "language": "en"}
            message = Message(conversation_id=chat.id, button=press, at=at, **fields)
            conversations.append(session, conversations.lock(session, chat.id), message)

    await site.waybill.database.write(leave_unanswered)
    for count in (3, 4):
        await site.wait(seconds=10)
        await eventually(lambda count=count: stored(chat, count))
    assert {row.text: row.answered_by for row in await site.rows(Message) if row.button} == {
        "first": 3,
        "second": 4,
    }


async def test_a_locked_conversation_with_many_messages_holds_up_no_other(launch, postgres):
    site = await launch(database_url=postgres.new_database())
    locked, other = await site.chat(), await site.chat("c2")
    with Session(site.waybill.database.engine) as holder:
        conversations.lock(holder, locked.id)
        waiting = [asyncio.create_task(locked.say("hello")) for _ in range(12)]
        await eventually(lambda: len(site.waybill.runner._in_hand) == 12)
        assert (await other.say("where is order 2001?")).all("tracking")
        assert not any(each.done() for each in waiting)
    assert {each.level for each in await asyncio.gather(*waiting)} == {"self_service"}
