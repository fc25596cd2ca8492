import asyncio

import httpx
import pytest

from tests.site import eventually
from tests.vendors import Fail, Say, Vendor


async def test_bad_messages_get_a_clear_4xx(site):
    chat = await site.chat()
    for body, cause in [
        ({"client_id": "1", "text": " \n"}, "text: must not be empty"),
        ({"client_id": "1", "text": "x" * 4001}, "at most 4000 characters"),
        ({"client_id": "1", "text": 5}, "text: Input should be a valid string"),
        ({"text": "hi"}, "client_id: Field required"),
    ]:
        response = await chat.post("messages", **body)
        assert (response.status_code, cause in response.json()["detail"]) == (400, True), response.text
    url = f"/api/conversations/{chat.id}/messages"
    for content, status in [
        (b"{", 400),
        (b"[]", 400),
        (b"", 400),
        (b"\xff", 400),
        (b"[" * 50_000, 400),
        (b" " * 70_000, 413),
    ]:
        assert (await site.http.post(url, content=content, headers=chat.headers)).status_code == status, (
            content[:5]
        )
    assert await chat.history() == []
    assert (await chat.say("😀" * 4000)).level == "self_service"


async def test_messages_are_rate_limited_per_conversation(launch):
    site = await launch(rate_limit=2)
    chat = await site.chat()
    responses = [await chat.post("messages", client_id=str(n), text="hi") for n in range(3)]
    assert [response.status_code for response in responses] == [200, 200, 429]
    assert responses[2].headers["Retry-After"] == "60"
    assert (await site.ask("hi")).level == "self_service"


async def test_a_resend_gets_the_same_reply_and_runs_nothing_twice(launch):
    model = Vendor(Say("Hello!", wait=0.1))
    site = await launch(primary=model)
    chat = await site.chat()
    replies = await asyncio.gather(chat.say("hi", "same"), chat.say("hi", "same"))
    await site.restart()
    replies.append(await chat.say("hi", "same"))
    assert len({(reply.seq, reply.trace_id) for reply in replies}) == len(model.requests) == 1
    assert [message["role"] for message in await chat.history()] == ["customer", "agent"]


async def test_messages_that_arrive_during_a_turn_are_answered_together(launch):
    model = Vendor(Say("First.", wait=(go := asyncio.Event())), "Second.")
    chat = await (await launch(primary=model)).chat()
    sending = [asyncio.create_task(chat.say("hello"))]
    await model.arrived.wait()
    sending += [asyncio.create_task(chat.say(text)) for text in ("one more thing", "and another")]

    async def all_stored():
        return len(await chat.history()) == 3

    await eventually(all_stored)
    go.set()
    assert [reply.text for reply in await asyncio.gather(*sending)] == ["First.", "Second.", "Second."]
    assert "one more thing" in model.sent() and "and another" in model.sent()
    assert (len(model.requests), model.most_running) == (2, 1)


async def test_a_turn_outlives_its_connection(launch):
    model = Vendor(Say("Still here.", wait=(go := asyncio.Event())))
    chat = await (await launch(primary=model)).chat()
    sending = asyncio.create_task(chat.say("hello"))
    await model.arrived.wait()
    sending.cancel()
    async with chat.events(last=1) as events:
        go.set()
        reply = await anext(event async for event in events if event["event"] == "message")
    assert (reply["id"], reply["data"]["text"]) == ("2", "Still here.")


async def test_progress_and_cards_stream_before_the_reply(launch):
    chat = await (await launch(primary=Vendor(Say("It is on its way.", wait=(go := asyncio.Event()))))).chat()
    async with chat.events() as events:
        assert (await anext(events))["event"] == "ready"
        sending = asyncio.create_task(chat.say("where is order 1002"))
        progress = []
        while not (progress and len(progress[-1]["cards"]) > 1):
            event = await anext(events)
            progress += [event["data"]] * (event["event"] == "progress")
        go.set()
        await sending
    assert "Checking with the carrier…" in [each["text"] for each in progress]
    assert [card["type"] for card in progress[-1]["cards"]] == ["order", "tracking"]


async def test_events_resume_after_the_last_id(site):
    chat = await site.chat()
    await chat.say("hi")
    await chat.say("thanks")
    assert [(message["seq"], message["role"]) for message in await chat.history(2)] == [
        (3, "customer"),
        (4, "agent"),
    ]


async def test_ending_a_conversation_ends_its_stream(site):
    chat = await site.chat()
    async with chat.events() as events:
        await anext(events)
        await site.http.delete(f"/api/conversations/{chat.id}", headers=chat.headers)
        assert [event async for event in events] == []


async def test_serve_has_no_sample_shop_storefront_or_demo_routes(launch):
    site = await launch(demo=False)
    for path in ["/demo/shop.js", "/api/demo/customers", "/api/demo/faults", "/api/demo/orders/1001"]:
        assert (await site.http.get(path)).status_code == 404
    for path in ["/healthz", "/readyz", "/widget.js"]:
        assert (await site.http.get(path)).status_code == 200
    assert "/api/conversations" in (await site.http.get("/schema")).json()["paths"]
    assert (await site.ask("where is order 1002")).cards == []
    assert "couldn't find" in (await site.ask("what is your return policy?")).text


async def test_an_unknown_fault_is_refused(site):
    with pytest.raises(httpx.HTTPStatusError, match="400"):
        await site.faults(carrier="lose_reply")


async def test_logs_hold_no_words_or_details_of_the_customer(launch, logs):
    site = await launch(primary=Vendor("It is on its way."))
    reply = await site.ask("where is order 1002, I am Zebediah")
    line, _check = [line for line in logs if line["event_type"] == "model_call"]
    assert (line["trace_id"], line["model_name"]) == (reply.trace_id, "scripted")
    assert not any(secret in str(logs) for secret in ("Zebediah", "Alder", "example.com", "on its way"))


async def test_a_request_for_a_person_is_not_lost_among_other_messages(launch):
    model = Vendor(Say("First.", wait=(go := asyncio.Event())), Fail(401))
    chat = await (await launch(primary=model)).chat()
    sending = []
    for text in ("hello", "I want to talk to a person", "where is order 1002"):
        sending.append(asyncio.create_task(chat.say(text)))

        async def stored():
            return len(await chat.history()) == len(sending)

        await eventually(stored)
    go.set()
    assert [card["type"] for card in (await asyncio.gather(*sending))[-1].cards] == [
        "order",
        "tracking",
        "handoff",
    ]
