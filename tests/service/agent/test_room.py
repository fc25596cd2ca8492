"""What a model is sent, and what it sends back, has a limit."""

import pytest

from service.store.tables import Ticket
from tests.vendors import Fail, Say, Vendor, call

BYTES_PER_TOKEN = 3


@pytest.mark.parametrize("window", [16_000, 32_000])
async def test_ten_orders_of_a_hundred_lines_fit_the_window(launch, window):
    several = Say(calls=[("get_order", {"order_id": f"500{n}"}) for n in range(5)])
    model = Vendor("[[hello]]", several, "They are large orders.", window=window * BYTES_PER_TOKEN)
    site = await launch(primary=model, context_window=window)
    order = await site.demo.shop.order("1001")
    items = [
        order.items[0].model_copy(update={"id": f"i{n}", "name": f"Ridge fleece no. {n}"}) for n in range(100)
    ]
    await site.demo.shop.load([order.model_copy(update={"id": f"500{n}", "items": items}) for n in range(10)])

    chat = await site.chat()
    assert ((await chat.say("hello")).level, len(model.requests)) == ("primary", 1)
    assert "more, not shown" in model.sent() and "5008" in model.sent()
    assert ((await chat.say("tell me about them")).level, len(model.requests)) == ("primary", 3)
    assert len(str(model.checks[-1])) < window * BYTES_PER_TOKEN


async def test_a_reply_past_the_limit_is_not_read(launch):
    site = await launch(primary=Vendor(f"<think>{'.' * 300_000}</think>[[hello]]"))
    reply = await site.ask("hello")
    assert (reply.level, await site.spans(reply, "model_call")) == (
        "self_service",
        [("primary", "model.too_large")],
    )


@pytest.mark.parametrize("dialect", ["openai-chat", "anthropic"])
async def test_half_an_emoji_in_an_argument_still_opens_a_ticket(launch, dialect):
    site = await launch(primary=Vendor(call("handoff", reason="upset \ud83d"), Fail(401), dialect=dialect))
    reference = (await site.ask("this is the last straw")).card("handoff")["reference"]
    assert [(each.reference, each.reason) for each in await site.rows(Ticket)] == [
        (reference, "upset \ufffd")
    ]
