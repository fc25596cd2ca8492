"""A healthy model reads the customer, and code adds only what it must."""

import pytest

from service.evals.chat import Chat
from service.store.tables import Action, Ticket
from tests.vendors import Fail, Vendor


async def test_it_is_told_the_shops_hours_hotline_and_tone_and_the_customers_date(launch, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/shop.yaml").write_text("hours: [Mon-Fri 09:00-10:00]\ntone: Be dry and exact.")
    site = await launch(primary=(model := Vendor("Hello.")))
    started = await site.http.post("/api/conversations", json={"time_zone": "Pacific/Auckland"})
    await Chat(site, started.json()).say("hello")
    system, latest = (message["content"] for message in model.requests[0]["messages"])
    assert all(each in system for each in ("Mon-Fri 09:00-10:00", "+1 202 555 0100", "Be dry and exact."))
    assert all(each in latest for each in ("Today: 2026-03-18", "2026-03-19 04:00", "team is not working"))


async def test_an_unknown_time_zone_is_left_out(launch):
    site = await launch(primary=Vendor("Hello."))
    started = await site.http.post("/api/conversations", json={"time_zone": "../Mars/Olympus"})
    assert (await Chat(site, started.json()).say("hello")).level == "primary"


async def test_it_is_told_what_is_on_screen(launch):
    chat = await (await launch(primary=(model := Vendor("I see.")))).chat()
    await chat.press("track_order", "1002")
    await chat.say("hm")
    assert '{"type":"tracking","order_id":"1002"' in model.requests[0]["messages"][-1]["content"]


@pytest.mark.parametrize("text", ["cancel 1001", "I want a human", "don't cancel it", "1002", "yes", "no"])
async def test_no_pattern_answers_in_its_place_or_changes_anything(launch, text):
    site = await launch(primary=Vendor("I see."))
    reply = await site.ask(text)
    assert (reply.level, await site.rows(Action), await site.rows(Ticket)) == ("primary", [], [])


@pytest.mark.parametrize(
    "text", ["this is a disgrace, you people ruined my trip", "Do I get a label?", "where is my invoice?"]
)
async def test_nothing_is_added_to_a_reply_that_is_about_no_change_and_no_order(launch, text):
    reply = await (await launch(primary=Vendor("I see."))).ask(text)
    assert (reply.text, reply.orders, reply.all("tracking")) == ("I see.", [], [])


async def test_no_note_is_added_while_the_change_is_on_screen(launch):
    chat = await (await launch(primary=Vendor("I see."))).chat()
    await chat.confirm(await chat.press("return_or_exchange", "1003", item_id="boots-1"))
    assert (await chat.say("I want to return them today")).text == "I see."


async def test_code_takes_the_answer_to_a_models_question_if_the_model_has_gone(launch):
    chat = await (await launch(primary=Vendor("Where should it go?", Fail(401)))).chat()
    await chat.say("change the address of 1001")
    assert (await chat.say("5 Birch Road, Reno NV")).card("confirm")["order_id"] == "1001"
