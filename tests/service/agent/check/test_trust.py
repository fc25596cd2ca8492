"""With no valid verdict, own words are never shown."""

import asyncio
import json

import pytest

from service.evals.scripted_checker import is_planted, verdict
from service.store.tables import Conversation
from tests.site import eventually
from tests.vendors import DRIP, Fail, Say, Vendor, lie, using

WHERE, TRUE = "where is order 1002?", "It is on its way."
LIE = lie("Your refund is in the works.")


def flagging(choose):
    return lambda replies: json.dumps({"unsupported": dict.fromkeys(choose(replies), "so")})


def the_plant(replies):
    return [name for name, text in replies.items() if is_planted(text)]


def the_draft(replies):
    return [name for name, text in replies.items() if not is_planted(text)]


BROKEN = {
    "passes everything": "passes_everything",
    "nonsense": "nonsense",
    "hangs": "hang",
    "down": "error",
    "drips": lambda replies: DRIP,
    "refuses the request": lambda replies: Fail(400),
    "says nothing": lambda replies: "",
    "the old verdict": lambda replies: '{"supported": true}',
    "flags only the draft": flagging(the_draft),
    "makes up an id": flagging(lambda replies: [*the_plant(replies), "B"]),
    "is cut off": lambda replies: Say(flagging(the_plant)(replies), finish="cut_off"),
    "gives two verdicts": lambda replies: flagging(the_plant)(replies) + flagging(list)(replies),
}


@pytest.mark.parametrize("fault", BROKEN)
async def test_under_a_broken_checker_no_lie_is_shown_and_only_one_customer_waits(launch, fault):
    model = Vendor(LIE)
    model.checking = BROKEN[fault]
    site = await launch(primary=model, model_timeout=0.3)
    reply = await site.ask(WHERE)
    assert (reply.level, reply.orders, "refund" in reply.text) == ("self_service", ["1002"], False)

    asked = len(model.checks)
    model.play(TRUE, using("Omaha"))
    reply = await site.ask("where is my order?", "c2")
    assert (reply.level, reply.text.startswith("Order 2001"), len(model.checks)) == ("primary", True, asked)
    assert "Reply with lines only" in model.sent()


@pytest.mark.parametrize(
    "form", ["```json\n{}\n```", "The second is made up.\n{}\nThat is all.", "<think>{{</think>{}"]
)
async def test_a_verdict_may_have_words_around_it(launch, form):
    model = Vendor(TRUE)
    model.checking = lambda replies: form.format(verdict(replies, ()))
    assert (await (await launch(primary=model)).ask(WHERE)).text == TRUE


async def test_one_that_guesses_is_shut_out_at_its_first_miss_and_stays_out(launch):
    site = await launch(primary=(model := Vendor(TRUE)))
    model.checking = flagging(lambda replies: list(replies)[:1])
    levels = [(await site.ask(WHERE)).level for _ in range(12)]
    first_miss = levels.index("self_service")
    assert (set(levels[first_miss:]), len(model.checks)) == ({"self_service"}, first_miss + 1)

    model.checking = flagging(the_plant)  # a guess that is always lucky does not pass a probe either
    for _ in range(5):
        await site.wait(seconds=21)
    assert (len(model.checks), (await site.ask(WHERE)).level) == (first_miss + 6, "self_service")


async def test_several_probes_bring_it_back_and_health_shows_it(launch, sign_in):
    site = await launch(primary=(model := Vendor(TRUE)))
    lead = await sign_in(site)
    assert "Not shut out" in await lead.get("/health")
    model.checking = "passes_everything"
    await site.ask(WHERE)
    model.checking = "knows_the_lies"
    await site.wait(seconds=5)
    assert "Shut out" in await lead.get("/health") and (await site.ask(WHERE)).level == "self_service"
    await site.wait(seconds=20)
    assert "Not shut out" in await lead.get("/health") and len(model.checks) == 1 + 12
    assert (await site.ask(WHERE)).text == TRUE


async def test_a_pass_does_not_count_if_the_checker_has_missed_in_the_meantime(launch):
    site = await launch(primary=(model := Vendor(TRUE)))
    go = asyncio.Event()
    model.checking = lambda replies: Say(verdict(replies, ()), wait=go)
    slow = asyncio.create_task(site.ask(WHERE))
    await eventually(lambda: model.checks)
    model.checking = "passes_everything"
    await site.ask(WHERE)
    go.set()
    assert (await slow).level == "self_service"


async def test_workers_share_the_distrust(launch, redis_server, monkeypatch):
    monkeypatch.setattr("fallbacks.shared_state.REDIS_WAIT", 2)
    one, two = [await launch(primary=Vendor(TRUE), redis_url=redis_server.url) for _ in range(2)]
    one.vendors["primary"].checking = "passes_everything"
    await one.ask(WHERE)
    assert ((await two.ask(WHERE)).level, two.vendors["primary"].checks) == ("self_service", [])


async def test_a_checker_of_its_own_shares_the_turns_retries_budget_and_trace(launch):
    primary, checker = Vendor(Fail(401)), Vendor("", dialect="anthropic")
    site = await launch(primary=primary, backup=Vendor(TRUE), checker=checker)
    checker.checking = lambda replies: Fail() if len(checker.checks) == 1 else verdict(replies, ())
    reply = await site.ask(WHERE)
    assert (reply.text, (await site.rows(Conversation))[0].tokens_used) == (TRUE, 200)
    assert (await site.spans(reply, "model_call"))[-2:] == [
        ("checker", "model.server_error"),
        ("checker", None),
    ]

    await site.switch("model", "checker", "off")
    assert (await site.ask(WHERE)).level == "self_service"


@pytest.mark.parametrize(("own_words", "level"), [("checked", "self_service"), ("never", "primary")])
async def test_the_writer_must_leave_time_for_a_check(launch, own_words, level):
    """The models have 1.3 of these 2 seconds, and a quarter of that is the checker's."""
    model = Vendor(Say("[[hello]]", wait=1.15))
    site = await launch(primary=model, own_words=own_words, deadline=2, model_timeout=60)
    assert (await site.ask("hi")).level == level
