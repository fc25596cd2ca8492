"""Each adapter, through its real SDK."""

import itertools

import pytest

from service.models.reasoning import without_reasoning
from service.models.vendors import endpoint
from service.settings import Settings
from tests.vendors import Fail, Say, Vendor

DIALECTS = ["openai", "openai-chat", "anthropic"]
each_dialect = pytest.mark.parametrize("dialect", DIALECTS)


@each_dialect
async def test_where_is_my_order_takes_one_model_call(launch, dialect):
    model = Vendor("Order 1002 is on its way.", "订单 1002 正在运输中。", dialect=dialect)
    site = await launch(primary=model)
    english, chinese = await site.ask("where is my order?"), await site.ask("帮我查一下上个月的订单物流")
    assert len(model.requests) == 2
    assert "Omaha" in model.sent(0) and "Today: 2026-03-18" in model.sent(0)
    for reply, status in [(english, "In transit"), (chinese, "运输中")]:
        assert (reply.level, reply.model, reply.orders) == ("primary", "scripted", ["1002"])
        assert (reply.headers["X-Agent-Level"], reply.headers["X-Agent-Model"]) == ("primary", "scripted")
        assert reply.card("tracking")["status_text"] == status


@each_dialect
async def test_tools_run_and_reasoning_goes_back_but_is_never_shown(launch, dialect):
    calls = [("get_product", {"product_id": "boots"}), ("search_help", {"query": "warranty"})]
    model = Vendor(Say(calls=calls, reasoning="PRIVATE"), "They come in three sizes.", dialect=dialect)
    reply = await (await launch(primary=model)).ask("tell me something")
    assert reply.text == "They come in three sizes."
    assert all(part in model.sent() for part in ("US 11", "2-year warranty", "PRIVATE"))
    assert "PRIVATE" not in reply.raw


@each_dialect
async def test_the_prompts_prefix_is_the_same_for_everyone_of_a_language_and_every_day(
    launch, clock, dialect
):
    model = Vendor("Hello!", dialect=dialect)
    site = await launch(primary=model)
    await site.ask("hello")
    clock.advance(days=1)
    await site.ask("where is my order?", "c2")
    first, second = (
        (body["tools"], body.get("system") or body.get("input", body.get("messages"))[0])
        for body in model.requests
    )
    assert first == second


@pytest.mark.parametrize(("first", "second"), list(itertools.permutations(DIALECTS, 2)))
async def test_failover_in_mid_turn_keeps_finished_tools_and_drops_what_the_next_vendor_refuses(
    launch, first, second
):
    step = Say("", [("track_order", {"order_id": "1003"})], reasoning="PRIVATE")
    primary = Vendor(step, Fail(), dialect=first)
    backup = Vendor("It was delivered.", dialect=second, name="spare")
    site = await launch(primary=primary, backup=backup)
    reply = await site.ask("tell me something")
    assert (reply.level, reply.headers["X-Agent-Model"], reply.orders) == ("backup", "spare", ["1003"])
    assert (await site.spans(reply, "tool_call")).count(("track_order", None)) == 1
    assert "Omaha" in backup.sent() and "PRIVATE" not in backup.sent()


@each_dialect
async def test_an_error_inside_a_200_is_retried(launch, dialect):
    model = Vendor("", dialect=dialect)
    site = await launch(primary=model)
    for body in [
        "<html>Bad gateway</html>",
        {"error": {"message": "overloaded"}},
        '{"choices": [',
        {"choices": []},
    ]:
        model.play(Fail(200, body), "Hello!")
        reply = await site.ask("hi")
        await site.faults(primary="none")  # forget this failure
        assert (reply.text, await site.spans(reply, "retry")) == ("Hello!", [("primary", "model.bad_reply")])


@pytest.mark.parametrize(
    ("dialect", "step", "cause"),
    [
        ("openai", Fail(401), "model.key"),
        ("openai", Fail(429, {"error": {"code": "insufficient_quota"}}), "model.quota"),
        ("anthropic", Fail(400, {"error": {"message": "Your credit balance is too low"}}), "model.quota"),
        ("anthropic", Fail(429, {"error": {"error_code": "enforced_spend_limit_reached"}}), "model.quota"),
        ("openai-chat", Fail(402), "model.quota"),
        *((dialect, Say(finish="refused"), "model.refusal") for dialect in DIALECTS),
    ],
)
async def test_a_dead_key_a_spent_quota_or_a_refusal_fails_over_at_once(launch, dialect, step, cause):
    primary = Vendor(step, dialect=dialect)
    site = await launch(primary=primary, backup=Vendor("Hello!"))
    reply = await site.ask("hi")
    assert (reply.level, len(primary.requests)) == ("backup", 1)
    assert await site.spans(reply, "failover") == [("primary", cause)]


@each_dialect
async def test_a_vendors_key_goes_to_no_other_address(launch, monkeypatch, dialect):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_ADMIN_KEY"):
        monkeypatch.setenv(name, "the-real-key")
    model = Vendor("Hello!", dialect=dialect)
    await (await launch(primary=model)).ask("hi")
    assert "the-real-key" not in str(model.headers[0])
    assert model.headers[0]["content-type"] == "application/json"
    assert model.headers[0].get("authorization", "Bearer none") == "Bearer none" and "none" in str(
        model.headers[0]
    )
    _, key = endpoint(Settings(_env_file=None, primary_model=f"{dialect}:any"), "primary")
    assert key.get_secret_value() == "the-real-key"


@pytest.mark.parametrize(
    "text",
    [
        "<think>They seem nice.</think>Hello!",
        "They seem nice.</think>\nHello!",
        "Hello!<thinking>They seem",
        "Hello!<reasoning>They seem nice.</reasoning>",
        "<Thought>1 < 2</Thought><answer>Hello!</answer>",
        "<seed:think>Hm.</seed:think>Hello!",
        "[THINK]Hm.[/THINK]Hello!",
        "◁think▷Hm.◁/think▷Hello!",
        "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Hello!",
    ],
)
def test_reasoning_left_in_the_text_is_removed(text):
    assert without_reasoning(text) == "Hello!"


async def test_limits_of_size_are_checked_without_being_sent(launch):
    too_long = Say(calls=[("get_order", {"order_id": "1" * 61})])
    site = await launch(primary=(model := Vendor(too_long, "[[dont_know]]")))
    await site.ask("hello")
    assert "maxLength" not in str(model.requests[0]["tools"])
    assert "too long" in model.requests[1]["messages"][-1]["content"]


async def test_a_list_of_orders_is_brief_and_one_order_is_whole(launch):
    site = await launch(primary=(model := Vendor(Say(calls=[("get_order", {"order_id": "1003"})]), "[[L1]]")))
    await site.ask("hello")
    listed, one = (each["messages"][-1]["content"] for each in model.requests)
    assert [["Visa 4242" in each, "Alder Lane" in each, "boots-1" in each] for each in (listed, one)] == [
        [False, False, True],
        [True, True, True],
    ]
