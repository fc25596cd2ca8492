import asyncio
import io

from PIL import Image

from service.store.tables import Action, AuditEntry, Conversation, Message, Photo, Table, Ticket
from tests.console import paused_refund
from tests.vendors import Say, Vendor
from tools.shops.builtin.tables import ShopTable

NEW_ADDRESS = {"line1": "9 Birch Street", "city": "Madison", "country": "US"}


async def everything(site):
    """Every value in every table, as one text."""
    tables = [*Table.metadata.sorted_tables, *ShopTable.metadata.sorted_tables]
    return await site.waybill.database.read(
        lambda session: str(
            [session.connection().execute(table.select()).mappings().all() for table in tables]
        )
    )


def among(text, words):
    return [word for word in words if word in text]


async def test_forget_erases_one_customer_everywhere_and_keeps_the_money_trail(launch, run, database_url):
    site = await launch(database_url=database_url, tracking_fresh_seconds=60)
    chat, other_device = await site.chat(email="C1@example.com"), await site.chat()
    await chat.say("where is order 1002? I am Zebediah")
    await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS))
    await chat.confirm(
        refund := await chat.press("request_refund", "1003", amount="20", reason="Zebediah's toe")
    )
    await site.waybill.actions.approve(await site.action(refund), "lead")
    await chat.press("cancel_order", "1001")
    ticket = (await chat.say("I want a human, says Zebediah")).card("handoff")["reference"]
    await site.waybill.queue.note(ticket, "Zebediah rang", "lead")
    Image.new("RGB", (8, 8)).save(photo := io.BytesIO(), "PNG")
    await site.http.post(
        f"/api/conversations/{chat.id}/photos", content=photo.getvalue(), headers=chat.headers
    )
    await other_device.press("leave_contact", contact="+1 202 555 0199")
    await site.waybill.takeover.take(chat.id, "lead")
    await site.waybill.takeover.write(chat.id, "lead", "Dear Zebediah")
    await (await site.chat(None)).post("verify", order_id="1002", contact="+1 202 555 0101")
    await site.ask("Zebediah here, write to c1@example.com.", None)
    await site.ask("Quentin here, write to abc1@example.com", None)
    await site.ask("where is order 2001? I am Wilhelmina", "c2")
    theirs = ["Zebediah", "'c1@example", '"c1@example', " c1@example", "Alder", "Birch", "Chicago", "Madison"]
    theirs += ["555 0101", "555 0199", "WB1002003004", "JFIF"]
    others = ["Wilhelmina", "Quentin", "c2@example.com", "Harbor"]
    await site.edit_order("1001", status="shipped")
    counts = "conversations: 4, changes: 3, orders in the built-in shop: 4.\n"

    result = await run("forget c1@example.com --dry-run", database_url=database_url)
    assert (result.stdout, among(await everything(site), theirs)) == (f"Would erase {counts}", theirs)
    result = await run("forget C1@Example.com", database_url=database_url)
    assert (result.stdout, among(await everything(site), theirs + others)) == (f"Erased {counts}", others)

    paid = (await site.action(refund)).plan.transfers[0].amount.model_dump()
    assert (paid, (await site.order("1003"))["refunded"]) == ({"minor": 2000, "currency": "USD"}, 20)
    assert ("lead", "waiting") in [(each.actor, each.step) for each in await site.rows(AuditEntry)]
    assert (await chat.post("messages", client_id="1", text="hello")).status_code == 401
    assert (await site.rows(Photo), {bool(each.closed_at) for each in await site.rows(Ticket)}) == (
        [],
        {True},
    )
    await site.wait(days=2)


async def test_forget_waits_for_a_confirmed_change_and_for_a_running_turn(launch, run, clock):
    site = await launch(primary=(model := Vendor(Say("Hi!", wait=(go := asyncio.Event())))))
    clock.advance(days=36_500)  # the command reads the real clock, and must find the lease running
    chat = await site.chat()
    await chat.confirm(card := await chat.press("request_refund", "1003", amount="5", reason="x"))
    result = await run("forget c1@example.com")
    assert (result.exit_code, "request_refund order:1003 (paused)" in result.stderr) == (1, True)
    await chat.confirm(card, "decline")
    asking = asyncio.create_task(chat.say("hello"))
    await model.arrived.wait()
    assert "They are chatting" in (await run("forget c1@example.com")).stderr
    go.set()
    await asking
    assert "Alder" in await everything(site)


async def test_a_message_that_was_on_its_way_is_not_stored_after_the_erasure(site, run):
    await site.chat()
    (opened,) = await site.rows(Conversation)
    await run("forget c1@example.com")
    await site.waybill.runner.send(opened, "1", "I am Zebediah", None, "", site.waybill.runner.deadline())
    assert await site.rows(Message) == []


async def test_the_console_still_shows_what_is_left(site, run, lead):
    chat = await paused_refund(site)
    ticket = await lead.ticket()
    await lead.decide("continue")
    await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS))
    await run("forget c1@example.com")
    paths = (
        "",
        f"/items/{ticket.reference}",
        f"/conversations/{chat.id}",
        "/conversations",
        "/rollbacks",
        "/audit",
    )
    pages = "".join([await lead.get(path) for path in paths])
    assert among(pages, ["$40.00", "scuffed", "Birch", "c1@example.com"]) == ["$40.00"]


async def test_an_erased_change_cannot_be_rolled_back_into_the_shop(launch):
    site = await launch(retention_days=30)
    chat = await site.chat()
    await chat.confirm(card := await chat.press("change_address", "1001", **NEW_ADDRESS))
    await site.wait(days=31)
    rollback = await site.waybill.rollbacks.start([card.action_id], "lead")
    assert [step.outcome for step in rollback.steps] == ["irreversible"]
    assert (await site.demo.shop.order("1001")).address.city == "Madison"


async def test_conversations_are_kept_by_default_and_an_old_change_can_be_rolled_back(launch, postgres):
    site = await launch(database_url=postgres.new_database())
    chat = await site.chat()
    await chat.confirm(card := await chat.press("change_address", "1001", **NEW_ADDRESS))
    await site.wait(days=3000)
    assert len(await site.rows(Message)) == 4
    assert (await site.waybill.actions.roll_back(await site.action(card), "lead")).state == "done"


async def test_a_quiet_conversation_expires_unless_something_is_still_open(launch):
    site = await launch(retention_days=30)
    quiet, with_ticket, with_action, answered_late = [await site.chat() for _ in range(4)]
    for chat in (quiet, answered_late):
        await chat.say("hello")
    await with_ticket.say("I want a human")
    card = await with_action.press("change_address", "1001", **NEW_ADDRESS)
    await site.waybill.database.write(
        lambda s: s.get(Action, card.action_id).sqlmodel_update({"due_at": None})
    )

    async def kept():
        return {message.conversation_id for message in await site.rows(Message)}

    await site.wait(minutes=10)  # for the apology that nobody has come
    await site.wait(days=29)
    await site.waybill.takeover.take(answered_late.id, "lead")
    assert quiet.id in await kept()
    await site.wait(days=2)
    assert await kept() == {with_ticket.id, with_action.id, answered_late.id}
