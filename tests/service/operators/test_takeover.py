import asyncio
import io
import re

import pytest
from PIL import Image

from prompts.profile import Profile
from service.store.tables import Notification, Ticket
from tests.vendors import Say, Vendor


async def test_the_agent_is_silent_until_it_is_handed_back_with_a_note(launch, sign_in):
    site = await launch(primary=(model := Vendor("Hello again!", dialect="anthropic")))
    chat, lead = await site.chat(), await sign_in(site)
    await chat.press("human")
    await lead.post(f"/conversations/{chat.id}/take")
    assert [(await chat.say(text)).level for text in ("hello?", "I want a human")] == ["human", "human"]
    assert (model.requests, len(await site.rows(Ticket)), len(await site.rows(Notification))) == ([], 1, 1)
    await lead.post(f"/conversations/{chat.id}/write", text="I can help.")
    assert ((await chat.last()).role, (await chat.last()).text) == ("operator", "I can help.")
    await lead.post(f"/conversations/{chat.id}/hand-back", text="They want the green one")
    assert (await chat.say("thanks")).level == "primary"
    assert "I can help." in model.sent() and "the green one" in model.sent()
    assert "the green one" not in str(await chat.history())
    assert (await site.rows(Ticket))[0].closed_by == "lead"


async def test_colleagues_see_who_wrote_and_the_customer_does_not(site, sign_in):
    chat, ada = await site.chat(), await sign_in(site, "adalind")
    for verb in ("take", "write", "hand-back"):
        await ada.post(f"/conversations/{chat.id}/{verb}", text="Hello")
    page = await (await sign_in(site)).get(f"/conversations/{chat.id}")
    assert "Team (adalind)" in page and "Note to the agent (adalind)" in page
    assert "adalind" not in str(await chat.history())


async def test_a_reply_in_progress_is_dropped_when_a_person_steps_in(launch):
    site = await launch(primary=(model := Vendor(Say("The bot talking.", wait=(go := asyncio.Event())))))
    chat = await site.chat()
    asking = asyncio.create_task(chat.say("hello"))
    await model.arrived.wait()
    await site.waybill.takeover.take(chat.id, "lead")
    go.set()
    assert (await asking).level == "human"
    assert "The bot talking." not in str(await chat.history())


async def test_only_one_operator_gets_a_conversation(site, sign_in):
    chat, one, two = await site.chat(), await sign_in(site, "one"), await sign_in(site, "two")
    await one.post(f"/conversations/{chat.id}/take")
    for verb in ("take", "write", "hand-back"):
        assert "out of date" in (await two.post(f"/conversations/{chat.id}/{verb}", text="Hi")).text
    assert (await chat.say("hello")).level == "human"


async def test_an_operator_starts_any_action_and_reviews_it_first(site, lead):
    chat = await site.chat()
    await lead.post(f"/conversations/{chat.id}/take")
    start = f"/conversations/{chat.id}/start"
    assert "find that order" in (await lead.post(start, tool="cancel_order", order_id="2001")).text
    assert (
        "Return requested"
        in (await lead.post(start, tool="return_items", order_id="1003", **{"units.boots-1": "1"})).text
    )
    assert (await site.order("1003"))["write_calls"] == 0
    await lead.decide("continue")
    await lead.post(start, tool="change_payment", order_id="1001", payment_method="PayPal")
    await site.wait()
    (charge,) = [
        card for message in await chat.history() for card in message["cards"] if card["type"] == "confirm"
    ]
    assert ((await site.order("1003"))["status"], (await site.order("1001"))["write_calls"]) == (
        "return_requested",
        0,
    )
    assert (await chat.confirm(charge["action_id"])).receipt == ("pending", "paused")


async def test_when_nobody_picks_up_the_customer_is_told_once_and_leaves_a_contact(site, lead):
    chat = await site.chat()
    reference = (await chat.press("human")).card("handoff")["reference"]
    for _ in range(2):
        await site.wait(minutes=6)
    assert (str(await chat.history()).count("nobody on our team"), reference in (await chat.last()).text) == (
        1,
        True,
    )
    assert "does not look like" in (await chat.press("leave_contact", contact="x\nBcc: y@example.com")).text
    assert (await chat.press("leave_contact", contact="+1 202 555 0199")).card("handoff")[
        "reference"
    ] == reference
    assert "+1 202 555 0199" in await lead.get(f"/items/{reference}")


async def test_outside_working_hours_the_customer_is_told_at_once(launch, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/shop.yaml").write_text("hours: [Mon-Fri 13:00-18:00]")
    reply = await (await launch()).ask("I want a human")
    assert ("not working just now" in reply.text, reply.buttons[0]["intent"]) == (True, "leave_contact")


@pytest.mark.parametrize(
    ("hours", "is_open"),
    [
        ("Wed 15:00-15:01", True),
        ("Wed 9:00-15:00", False),
        ("Thu-Tue 00:00-24:00", False),
        ("Tue 22:00-16:00", True),
        ("Sat-Wed 00:00-24:00", True),
    ],
)
def test_working_hours(clock, hours, is_open):
    assert Profile(hours=[hours]).is_open(clock.now()) == is_open  # a Wednesday, at 15:00


async def test_a_question_from_an_outage_is_answered_by_itself_and_a_request_waits_for_a_person(site):
    asker, canceller = await site.chat(), await site.chat()
    await site.faults(shop="error")
    assert {
        (await asker.say("where is order 1002")).level,
        (await canceller.say("cancel order 1001")).level,
    } == {"canned"}
    await site.wait(seconds=10)
    assert (await asker.last()).level == "canned"
    await site.faults(shop="none")
    for _ in range(2):
        await site.wait(seconds=30)
    assert ((await asker.last()).card("tracking")["order_id"], len(await asker.history())) == ("1002", 3)
    assert sorted((ticket.kind, ticket.closed_by) for ticket in await site.rows(Ticket)) == [
        ("outage", None),
        ("outage_question", "system"),
    ]


async def test_photos_are_images_only_limited_cleaned_and_private(site, lead):
    chat = await site.chat()

    async def upload(content):
        return (
            await site.http.post(
                f"/api/conversations/{chat.id}/photos", content=content, headers=chat.headers
            )
        ).status_code

    def image(size, mode="RGB"):
        Image.new(mode, size).save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    bad = [b"<svg onload=alert(1)/>", image((9, 9))[:40], image((6000, 6000), "1"), b"x" * 10_000_001]
    assert [await upload(content) for content in bad] == [400, 400, 400, 413]
    assert [await upload(image((2000, 10)) + b"<script>") for _ in range(11)] == [200] * 10 + [400]
    path = re.search(r"/console/photos/\w+", await lead.get(f"/conversations/{chat.id}"))[0]
    kept = (await lead.http.get(path)).content
    assert (Image.open(io.BytesIO(kept)).size, b"script" in kept) == ((1600, 8), False)
    assert (await site.http.get(path, headers=chat.headers)).status_code == 303


async def taken_over(site, lead):
    chat = await site.chat("c2", email="c2@example.com")
    await chat.press("human")
    await lead.post(f"/conversations/{chat.id}/take")
    await lead.post(f"/conversations/{chat.id}/write", text="Let me look.")
    return chat


@pytest.mark.parametrize("why", ["the customer waits", "nobody speaks", "removed", "made a viewer"])
async def test_a_conversation_is_never_with_nobody(site, lead, why):
    chat = await taken_over(site, lead)
    if why == "the customer waits":
        await chat.say("hello?")
        await site.wait(minutes=14)
        assert (await chat.say("anyone?")).level == "human"
        await site.wait(minutes=1)
    elif why == "nobody speaks":
        await site.wait(minutes=59)
        assert (await chat.last()).text == "Let me look."
        await site.wait(minutes=1)
    else:
        accounts = site.waybill.accounts
        await (
            accounts.remove("lead", "test")
            if why == "removed"
            else accounts.set("lead", "viewer", None, "test")
        )
        await site.wait()
    (ticket,) = await site.rows(Ticket)
    assert (ticket.closed_at, ticket.assignee, ticket.urgent) == (None, None, True)
    assert [each.reference for each in await site.rows(Notification) if each.kind == "left_waiting"] == [
        ticket.reference
    ]
    await site.wait(minutes=10)
    assert ticket.reference in (await chat.last()).text and "nobody on our team" not in str(
        await chat.history()
    )
    assert (await chat.say("where is my order")).level == "self_service"


async def test_closing_its_item_ends_a_takeover(site, lead):
    chat = await taken_over(site, lead)
    await lead.decide("handled")
    assert "handed this conversation back" in (await chat.last()).text
    assert (await chat.say("where is my order")).level == "self_service"


async def test_nobody_is_said_to_be_missing_while_a_person_is_there(site, lead):
    chat = await site.chat("c2", email="c2@example.com")
    await lead.post(f"/conversations/{chat.id}/take")
    await chat.press("leave_contact", contact="c1@example.com")
    await site.wait(minutes=6)
    assert "nobody on our team" not in str(await chat.history())
    assert "c2@example.com" in await lead.get() and "c1@example.com" not in await lead.get()


async def test_an_operator_reads_all_that_was_entered_in_a_form(site, lead):
    chat = await site.chat()
    await chat.say("I want to send something back from order 1003")
    await lead.post(f"/conversations/{chat.id}/take")
    await chat.press("change_address", "1001", line1="<9> Birch Street", city="Madison")
    await chat.press("enter_code", code="987654")
    page = await lead.get(f"/conversations/{chat.id}")
    assert "Street and number:</small> &lt;9&gt; Birch Street" in page and "987654" not in page


async def test_what_is_said_to_a_person_declines_no_card(site, lead):
    chat = await site.chat()
    proposal = await chat.press("request_refund", "1003", amount="20")
    await lead.post(f"/conversations/{chat.id}/take")
    assert (await chat.say("I don't want to return it")).level == "human"
    assert (await site.action(proposal)).state == "proposed"
