import re

from service.store.tables import Action, CachedRead, Rollback, Ticket
from tests.console import paused_refund
from tests.service.actions.conftest import NEW_ADDRESS
from tools.records import Address


async def move(chat, order_id, line1):
    return (
        await chat.confirm(await chat.press("change_address", order_id, **NEW_ADDRESS | {"line1": line1}))
    ).action_id


async def street(site, order_id="1001"):
    return (await site.demo.shop.order(order_id)).address.line1


async def test_writes_are_undone_latest_first_and_the_rollback_can_be_rolled_back(site, lead):
    chat = await paused_refund(site)
    moves = [await move(chat, "1001", line1) for line1 in ("1 First St", "2 Second St")]
    await (await site.chat("someone", email="c1@example.com", email_verified=True)).say("my orders")
    page = await lead.decide("roll_back", undo=moves)
    assert ("the shop reads as expected" in page, await street(site)) == (True, "18 Alder Lane")
    assert not any("Second St" in row.value for row in await site.rows(CachedRead))
    assert (await site.rows(Action))[0].state == "aborted"
    await lead.post("/rollbacks/start", undo=re.findall(r'name="undo" value="(\w+)"', page))
    assert await street(site) == "2 Second St"
    assert [(await site.waybill.actions.get(each)).state for each in moves] == ["done", "done"]


async def test_only_the_ticked_writes_are_undone_and_never_over_a_later_one(site, lead):
    chat = await site.chat()
    first, _ = await move(chat, "1001", "1 First St"), await move(chat, "1001", "2 Second St")
    page = (await lead.post("/rollbacks/start", undo=[first])).text
    assert ("something needs a person" in page, await street(site)) == (True, "2 Second St")
    assert (await lead.ticket()).kind == "failed_rollback"


async def test_money_that_was_sent_gets_one_correction_notice_instead(site, lead):
    chat = await site.chat()
    cancelled = await chat.confirm(await chat.press("cancel_order", "1001"))
    for _ in range(2):
        assert (
            "the money that was moved"
            in (await lead.post("/rollbacks/start", undo=[cancelled.action_id])).text
        )
    assert str(await chat.history()).count("A correction about") == 1
    assert (
        [ticket.kind for ticket in await site.rows(Ticket)],
        (await site.order("1001"))["write_calls"],
    ) == (["irreversible"], 1)


async def test_a_rollback_waits_for_a_shop_that_is_down(site, lead):
    moved = await move(await site.chat(), "1001", "1 First St")
    await site.faults(shop="error")
    assert "Running" in (await lead.post("/rollbacks/start", undo=[moved])).text
    await site.faults(shop="none")
    await site.wait(seconds=5)
    assert (await street(site), (await site.rows(Rollback))[0].consistent) == ("18 Alder Lane", True)


async def test_a_bulk_rollback_is_previewed_and_stops_within_ten_of_a_pause(site, lead, clock):
    order, ids = await site.demo.shop.order("1001"), [str(6000 + n) for n in range(13)]
    await site.demo.shop.load([order.model_copy(update={"id": each}) for each in ids])
    chat = await site.chat()
    for order_id in ids:
        await move(chat, order_id, "1 Wrong St")
        clock.advance(minutes=1)
    preview = await lead.get("/rollbacks?tool=change_address&since=2026-03-18T11:01")  # the shop's time
    assert {await street(site, each) for each in ids} == {"1 Wrong St"}
    await lead.post("/rollbacks/start", undo=re.findall(r'name="undo" value="(\w+)"', preview))
    await site.switch("writes", "", "off")
    await site.wait(seconds=5)
    assert [await street(site, each) for each in ids] == ["1 Wrong St"] * 3 + ["18 Alder Lane"] * 10
    await site.restart()
    await site.switch("writes", "", None)
    await site.wait(seconds=5)
    assert [await street(site, each) for each in ids] == ["1 Wrong St"] + ["18 Alder Lane"] * 12


async def test_rolling_back_leaves_an_item_with_a_problem_of_its_own_open(site, lead):
    chat = await site.chat()
    moved = await move(chat, "1001", "1 First St")
    await chat.press("human")
    assert "Nothing was ticked" in await lead.decide("roll_back")
    await lead.decide("roll_back", undo=[moved])
    assert (await street(site), (await lead.ticket()).kind) == ("18 Alder Lane", "handoff")
    await lead.decide("handled")
    assert "has dealt with your request" in (await chat.last()).text


async def moved(site, customer, order_id, line1):
    chat = await site.chat(customer)
    site.clock.advance(seconds=1)
    return chat, await move(chat, order_id, line1)


async def test_the_preview_ticks_only_what_can_be_undone_and_the_report_says_why(site, lead):
    (_, first), (_, second) = [await moved(site, "c1", "1001", street) for street in ("1 Elm", "2 Elm")]
    _, other = await moved(site, "c3", "3003", "3 Elm")

    async def ticked():
        page = await lead.get("/rollbacks?tool=change_address&since=2026-01-01T00:00")
        return re.findall(r'name="undo" value="(\w+)" checked', page), page

    assert (await ticked())[0] == [other, second, first]
    await site.edit_order("3003", status="shipped")
    await site.edit_order("1001", address=Address(line1="Edited", city="Oslo", country="NO"))
    nothing, preview = await ticked()
    report = (await lead.post("/rollbacks/start", undo=[other, second])).text
    for page in (preview, report):
        assert "because the order has shipped" in page and "has been changed since" in page
    assert (nothing, "Nothing was undone" in report) == ([], True)


async def test_a_rollback_that_undid_nothing_says_so(site, lead):
    assert "Nothing was ticked" in (await lead.post("/rollbacks/start")).text
    await paused_refund(site)
    await lead.decide("continue")
    report = (await lead.post("/rollbacks/start", undo=(await site.rows(Action))[0].id)).text
    assert "Nothing was undone" in report and "reads as expected" not in report


async def test_a_change_and_its_undos_are_one_history_with_one_button(site, lead):
    chat, _ = await moved(site, "c1", "1001", "1 Elm")
    pressed = []
    for label in ("Roll back", "Make it again", "Roll back", "Make it again"):
        page = await lead.get(f"/conversations/{chat.id}")
        ((to_undo, button),) = re.findall(r'<button name="undo" value="(\w+)">(.*?)<', page)
        site.clock.advance(seconds=1)
        report = (await lead.post("/rollbacks/start", undo=to_undo)).text
        assert (button, "Undo of" in page + report, "reads as expected" in report) == (label, False, True)
        pressed.append(to_undo)
    first_redo = next(each.id for each in await site.rows(Action) if each.undoes == pressed[1])
    assert "out of date" in (await lead.post("/rollbacks/start", undo=first_redo)).text
    assert ((await site.order("1001"))["write_calls"], await site.rows(Ticket)) == (5, [])


async def test_an_overwritten_change_has_no_button_and_a_later_success_closes_its_failure(site, lead):
    chat, first = await moved(site, "c1", "1001", "1 Elm")
    second = await move(chat, "1001", "2 Elm")
    assert re.findall(r'name="undo" value="(\w+)"', await lead.get(f"/conversations/{chat.id}")) == [second]
    await site.waybill.rollbacks.start([first], "lead")
    assert (await lead.ticket()).kind == "failed_rollback"
    site.clock.advance(seconds=1)
    await site.waybill.rollbacks.start([first, second], "lead")
    assert [each.closed_by for each in await site.rows(Ticket)] == ["system"]
