import json

import pytest

from service.store import conversations
from service.store.tables import Conversation
from tests.vendors import OVERFLOW, Fail, Vendor, call


def summarising(summary, reply="Noted."):
    return lambda body: reply if body.get("tools") else summary


@pytest.mark.slow
async def test_turn_500_costs_about_what_turn_20_did(launch):
    model = Vendor(summarising("They like green."))
    chat = await (await launch(primary=model)).chat()
    await chat.say("where is order 1003")
    sizes = []
    for _ in range(499):
        assert (await chat.say("I would like to tell you one more thing about my day")).level == "primary"
        sizes.append(len(model.sent()))
    assert max(sizes[400:]) < 1.15 * sizes[18]
    assert len(model.requests) < 540
    assert "They like green." in model.sent()
    assert 'Orders discussed, the latest first: [\\"1003\\"]' in model.sent()


async def test_only_whole_turns_are_summarised(launch):
    def step(body):
        if not body.get("tools"):
            return "A summary."
        answered = body["messages"][-1]["content"][0]["type"] == "tool_result"
        return "Noted." if answered else call("get_order", order_id="1001")

    model = Vendor(step, dialect="anthropic")
    chat = await (await launch(primary=model, context_window=2000)).chat()
    for number in range(8):
        assert (await chat.say(f"message {number} " + "word " * 60)).level == "primary"
    assert "A summary." in model.sent() and "message 0" not in model.sent()
    assert {body["messages"][0]["role"] for body in model.requests} == {"user"}


async def test_when_the_summary_fails_code_trims(launch):
    model = Vendor(summarising(Fail(400)))
    chat = await (await launch(primary=model, context_window=2000)).chat()
    for number in range(8):
        assert (await chat.say(f"message {number} " + "word " * 60)).level == "primary"
    assert "message 0" not in model.sent() and "message 6" in model.sent()


async def test_an_overflow_shrinks_the_history_for_good_and_is_no_outage(launch):
    model = Vendor(summarising("A summary."))
    site = await launch(primary=model)
    chat = await site.chat()
    await chat.say("hello")
    model.window = len(json.dumps(model.requests[0])) + 4000
    replies = [await chat.say("word " * 200) for _ in range(8)]
    assert {reply.level for reply in replies} == {"primary"}
    assert 0 < sum([bool(await site.spans(reply, "degraded")) for reply in replies]) < 4
    assert (await site.rows(Conversation))[0].summary == "A summary."


async def test_a_model_that_always_overflows_is_given_up_on(launch):
    model = Vendor(OVERFLOW)
    reply = await (await launch(primary=model)).ask("where is order 1002")
    assert (reply.level, reply.orders, len(model.requests)) == ("self_service", ["1002"], 4)


async def test_a_message_that_is_sent_again_after_it_was_summarised_gets_its_first_reply(launch):
    site = await launch(primary=Vendor("[[hello]]"))
    chat = await site.chat()
    first = await chat.say("hello", "the first")
    await chat.say("hello again")

    def summarise(session):
        conversations.get(session, chat.id).summary_through = 2

    await site.waybill.database.write(summarise)
    assert (await chat.say("hello", "the first")).trace_id == first.trace_id
