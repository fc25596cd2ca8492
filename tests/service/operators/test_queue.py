import asyncio
import csv
import io
import re

import pytest

from service.store.tables import Action, AuditEntry, Notification, Ticket
from tests.console import paused_refund
from tests.service.actions.conftest import NEW_ADDRESS
from tests.vendors import Say, Vendor, call


async def test_an_item_shows_why_it_stopped_and_what_continuing_would_do(site, lead):
    await paused_refund(site)
    page = await lead.get(f"/items/{(await lead.ticket()).reference}")
    in_view, on_request = page.split("<details>")
    for part in ("It stopped because it moves money.", "1 × Summit boots", "arrived Mar", ">Refund $40.00<"):
        assert part in in_view
    assert "moves_money" not in in_view and "moves_money" in on_request
    for part in (
        "needs_approval",
        "action.moves_money = True",
        "a cancellation of at most 500",
        "$40.00 to Visa 4242",
    ):
        assert part in page
    assert '<td>$129.00</td><td class="after">$89.00</td>' in page
    assert "&lt;b&gt;scuffed" in page and "<b>scuffed" not in page
    assert re.findall(r'name="choice" value="(\w+)"', page) == ["continue", "edit", "abort", "handled"]


@pytest.mark.parametrize(
    ("choice", "refunded", "state"),
    [("continue", 40, "done"), ("abort", 0, "aborted"), ("handled", 0, "handled")],
)
async def test_a_decision_closes_the_item_with_its_fault_and_reaches_the_customer(
    site, lead, choice, refunded, state
):
    chat = await paused_refund(site)
    await lead.decide(choice, fault="rule")
    await site.wait()
    (ticket,) = await site.rows(Ticket)
    assert ((await site.order("1003"))["refunded"], (await chat.last()).receipt[1]) == (refunded, state)
    assert (ticket.closed_by, ticket.fault) == ("lead", "rule")
    assert "Approval needed" not in await lead.get(f"/items/{ticket.reference}")


async def test_two_operators_deciding_at_once_give_one_decision(site, sign_in):
    await paused_refund(site)
    one, two = await sign_in(site, "one"), await sign_in(site, "two")
    ticket = await one.ticket()
    pages = await asyncio.gather(one.decide("continue", ticket), two.decide("abort", ticket))
    assert sum("so that was not done" in page for page in pages) == 1
    (action,) = await site.rows(Action)
    assert (await site.order("1003"))["write_calls"] == {"done": 1, "aborted": 0}[action.state]


async def test_a_decision_reaches_only_its_own_action_and_finished_steps_do_not_run_again(launch, sign_in):
    refunds = [
        ("request_refund", {"order_id": order_id, "amount": 10, "reason": "x"})
        for order_id in ("1003", "1004")
    ]
    site = await launch(
        primary=Vendor(Say(calls=[("cancel_order", {"order_id": "1001", "reason": "x"}), *refunds]))
    )
    chat, lead = await site.chat(), await sign_in(site)
    for card in (await chat.say("three things")).all("confirm"):
        await chat.confirm(card["action_id"])
    await lead.decide("continue")
    assert [(await site.order(order_id))["write_calls"] for order_id in ("1001", "1003", "1004")] == [1, 0, 1]


async def test_the_customer_can_type_while_approval_is_pending(site):
    chat = await paused_refund(site)
    for text in ("how long will that take?", "where is my refund for 1003?"):
        assert (await chat.say(text)).receipt == ("pending", "paused"), text


async def test_an_edit_goes_back_to_the_customer_and_the_old_card_is_dead(site, lead):
    chat = await paused_refund(site)
    (old,) = await site.rows(Action)
    await lead.decide("edit", amount="25", reason="partly")
    await site.wait(hours=3)
    assert (await chat.confirm(old.id)).receipt == ("rejected", "replaced")
    on_their_phone = await site.chat()
    await site.wait()
    offer = await on_their_phone.last()
    assert ("$25.00 to Visa 4242" in offer.raw, (await site.order("1003"))["refunded"]) == (True, 0)
    assert (await on_their_phone.confirm(offer)).receipt == ("done", "done")
    assert await site.order("1003") == {"status": "delivered", "refunded": 25, "write_calls": 1}


async def test_an_edit_is_validated_again_and_overrides_no_hard_rule(site, lead):
    await paused_refund(site, order_id="1004")
    for amount, cause in [
        ("6000", "Nobody may do that, because the order&#39;s refunds would pass the limit"),
        ("9000", "more than is left"),
        ("-1", "amount given"),
        ("NaN", "could not be read"),
    ]:
        assert cause in await lead.decide("edit", amount=amount, reason="x")
    assert [action.state for action in await site.rows(Action)] == ["paused"]


async def test_fridays_refund_is_escalated_then_abandoned_but_not_lost(site, sign_in):
    chat = await paused_refund(site)
    await site.wait(hours=2)
    lead = await sign_in(site)
    approval = await lead.ticket()
    assert "Waiting for two hours" in await lead.get()
    assert sorted(note.kind for note in await site.rows(Notification)) == ["approval", "escalated"]
    await site.wait(hours=22)
    lead = await sign_in(site)
    assert "already closed, by system" in await lead.decide("continue", approval)
    assert ((await chat.last()).receipt, (await lead.ticket()).kind) == (
        ("pending", "abandoned"),
        "abandoned",
    )
    await lead.decide("afresh")
    await lead.decide("continue")
    assert await site.order("1003") == {"status": "delivered", "refunded": 40, "write_calls": 1}
    assert (await chat.press("refund_status", "1003")).all("receipt") == []


async def test_a_stale_action_cannot_run_even_before_the_sweep_sees_it(site, clock):
    await paused_refund(site)
    clock.advance(hours=24)
    assert (await site.waybill.actions.approve((await site.rows(Action))[0], "lead")).state == "abandoned"


async def test_a_cancellation_that_races_the_warehouse_comes_first(launch, sign_in, clock):
    site = await launch(primary=Vendor(call("cancel_order", order_id="1001", reason="x", confident=False)))
    await paused_refund(site)
    await (await site.chat()).press("human")
    clock.advance(minutes=1)
    chat = await site.chat()
    await chat.confirm(await chat.say("cancel it"))
    titles = re.findall(r'class="grow"><strong>(.*?)<', await (await sign_in(site)).get())
    assert titles == ["Cancel order 1001", "human", "Refund on order 1003"]


async def test_assignment_and_notes_stay_in_the_console(launch, sign_in):
    site = await launch(primary=(model := Vendor("Hello!")))
    chat, lead = await paused_refund(site), await sign_in(site)
    item = f"/items/{(await lead.ticket()).reference}"
    assert "Refund on order 1003" not in await lead.get("?mine=1")
    await lead.post(f"{item}/assign", assignee="lead")
    assert "third time" in (await lead.post(f"{item}/note", text="third time this year")).text
    assert "Refund on order 1003" in await lead.get("?mine=1")
    await chat.say("hello")
    assert "third time" not in model.sent() + str(await chat.history())


async def test_an_operator_pauses_one_conversation_or_all_writes(site, lead):
    one, two = await site.chat(), await site.chat("c3")
    await lead.post(f"/conversations/{one.id}/pause")
    assert (await one.confirm(await one.press("cancel_order", "1001"))).receipt == ("pending", "waiting")
    assert (await two.confirm(await two.press("change_address", "3003", **NEW_ADDRESS))).receipt == (
        "done",
        "done",
    )
    await lead.post("/health/switch", kind="writes", value="off")
    await lead.post(f"/conversations/{one.id}/resume")
    await site.wait(seconds=5)
    assert (await site.order("1001"))["status"] == "paid"
    await lead.post("/health/switch", kind="writes", value="auto")
    await site.wait(seconds=5)
    assert (await one.last()).receipt == ("done", "done")


async def test_a_spent_token_budget_waits_for_a_person(launch, sign_in):
    site = await launch(primary=Vendor("[[hello]]"), token_budget=50)
    chat = await site.chat()
    assert [(await chat.say("hi")).level for _ in range(2)] == ["primary", "self_service"]
    await (await sign_in(site)).decide("continue")
    assert (await chat.say("hi")).level == "primary"


async def test_a_change_to_an_imported_order_is_done_only_when_an_operator_says_so(site, lead, clock):
    await site.edit_order("1001", copied_at=clock.now())
    clock.advance(hours=5)
    chat = await site.chat()
    assert "a copy of the shop's records made 5 hours ago" in (await chat.say("where is 1001")).text
    assert (await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS))).receipt == (
        "pending",
        "paused",
    )
    assert "I have done this in the real shop" in await lead.get(f"/items/{(await lead.ticket()).reference}")
    await lead.decide("continue")
    await site.wait()
    assert (await chat.last()).receipt == ("done", "done")


async def test_the_audit_export_keeps_cells_as_text(site, lead):
    await paused_refund(site)
    await site.waybill.switches.set("level", "", "faq", actor="=cmd|calc")
    rows = list(csv.DictReader(io.StringIO((await lead.get("/audit.csv")).lstrip("\ufeff"))))
    assert (len(rows), rows[0]["actor"]) == (len(await site.rows(AuditEntry)), "'=cmd|calc")
    assert {"actor": "customer", "detail": "request_refund order:1003 refund 40.00"}.items() <= rows[
        -4
    ].items()


async def test_the_overview_counts_levels_takeovers_rules_and_thumbs(site, lead):
    chat = await paused_refund(site)
    await site.ask("hello")
    for helpful in (False, True):
        assert (await chat.post("ratings", seq=2, helpful=helpful)).status_code == 204
    await lead.post(f"/conversations/{chat.id}/take")
    page = await lead.get("/overview")
    bars = dict(re.findall(r'class="bar"><span>(.*?)</span>.*?<b>(\d+)</b>', page))
    assert {
        "Code, with no model": "3",
        "needs approval": "1",
        "Helpful": "1",
        "Not helpful": "0",
    }.items() <= bars.items()
    assert "<b>50.0%</b>" in page


async def test_health_shows_an_open_breaker(site, lead):
    await site.faults(carrier="error")
    for customer in ("c1", "c2"):
        await site.ask("where is my order?", customer)
    assert (await lead.get("/health")).count("breaker open") == 2


async def test_the_overview_shows_the_objective(site, lead):
    await site.ask("hello")
    await site.switch("level", "", "canned")
    await site.ask("hello")
    await site.wait(seconds=1)
    assert re.findall(r"<b>(-?[\d.]+)%</b>(?:Avail|Error|Fully)", await lead.get("/overview")) == [
        "50.00",
        "-9900.00",
        "50.00",
    ]


async def test_a_trace_is_drawn_with_the_work_that_followed_its_turn(site, lead):
    await paused_refund(site)
    await lead.decide("continue")
    await site.wait(seconds=1)
    page = await lead.get(f"/traces/{(await site.rows(Action))[0].trace_id}")
    assert re.findall(r"<h2>(.+?) ·", page) == ["Code, with no model", "Later work"]
    assert "<strong>write</strong> request_refund" in page


async def test_the_sop_is_served_in_both_languages_and_nothing_beside_it(lead):
    assert "<h2>Quick reference</h2>" in await lead.get("/sop")
    assert 'href="runbooks/errors.md"' in await lead.get("/sop")
    assert "The first five" not in await lead.get("/sop/README.md?language=zh")
    assert "waybill status" in await lead.get("/sop/runbooks/errors")
    assert (await lead.http.get("/console/sop/..%2FREADME.md")).status_code == 404


async def test_continue_refuses_a_form_that_was_edited(site, lead):
    await paused_refund(site)
    assert "You changed a field" in await lead.decide("continue", amount="5")
    assert "the same change" in await lead.decide("edit", amount="40", reason="another")
    assert (await site.order("1003"))["write_calls"] == 0


async def test_an_edit_to_an_imported_order_is_still_a_task_for_a_person(site, lead, clock):
    await site.edit_order("1003", copied_at=clock.now())
    chat = await paused_refund(site)
    await lead.decide("edit", amount="25", reason="x")
    await site.wait()
    assert (await chat.confirm(await chat.last())).receipt == ("pending", "paused")


async def test_a_suggestion_that_is_never_answered_returns_to_the_queue(site, lead):
    await paused_refund(site)
    await lead.decide("edit", amount="25", reason="x")
    await site.wait(hours=25)
    assert (await lead.ticket()).kind == "not_accepted"


async def test_only_an_operator_can_refund_the_same_amount_again(site, lead):
    chat = await paused_refund(site)
    await lead.decide("continue")
    await lead.post(f"/conversations/{chat.id}/start", tool="request_refund", order_id="1003", amount="40")
    assert "further_refund" in await lead.get(f"/items/{(await lead.ticket()).reference}")
    await lead.decide("continue")
    assert (await site.order("1003"))["refunded"] == 80


async def test_a_held_change_can_be_paused_for_a_decision_and_is_escalated_meanwhile(site):
    chat = await site.chat()
    await site.waybill.takeover.pause(chat.id, "lead", paused=True)
    held = await chat.confirm(await chat.press("cancel_order", "1001"))
    await site.wait(hours=2)
    await site.waybill.actions.pause(await site.action(held), "lead")
    assert [(t.kind, t.escalated, bool(t.closed_at)) for t in await site.rows(Ticket)] == [
        ("waiting", True, True),
        ("approval", False, False),
    ]
