import dataclasses
from datetime import timedelta

import pytest

from fallbacks.errors import BusinessError
from prompts.catalog import Catalog
from prompts.files import ConfigError
from service.actions import proposals
from service.actions.journal import Overtaken
from service.actions.rulebook import load_rules
from service.store.tables import AuditEntry, Notification, Ticket
from tests.service.actions.conftest import NEW_ADDRESS
from tests.site import eventually
from tests.vendors import Vendor, call
from tools.records import Order
from tools.registry import TOOLS
from tools.writes import Plan


async def outcome(site, intent, order_id, **values):
    """The state that a confirmed request reaches, and the rules that held."""
    chat = await site.chat()
    reply = await chat.press(intent, order_id, **values)
    action = await site.action(await chat.confirm(reply) if reply.all("confirm") else reply)
    return action.state, [verdict.rule for verdict in action.verdicts]


async def test_a_shipped_order_is_refused_audited_and_notified_with_what_is_possible_instead(site):
    reply = await site.ask("cancel order 1002")
    assert (reply.receipt, "return it once it arrives" in reply.text) == (("rejected", "rejected"), True)
    assert (await site.rows(AuditEntry))[0].verdict.startswith("already_shipped (hard)")
    assert [note.kind for note in await site.rows(Notification)] == ["rejected"]


async def test_by_default_even_a_small_cancellation_needs_an_operator(launch, site):
    order = await site.demo.shop.order("1001")
    real = await launch(demo=False)
    await real.waybill.sources.shop.load([order])
    assert await outcome(real, "cancel_order", "1001") == ("paused", ["needs_approval"])


async def test_a_refund_above_the_limit_by_any_tool_goes_to_a_person(site):
    assert await outcome(site, "request_refund", "1004", amount="5000") == ("paused", ["needs_approval"])
    for intent, values in [("request_refund", {"amount": "5000.01"}), ("return_or_exchange", {"all": ""})]:
        reply = await (await site.chat()).press(intent, "1004", **values)
        ticket = (await site.rows(Ticket))[-1]
        assert (reply.all("receipt")[0]["status"], ticket.kind, ticket.reference in reply.text) == (
            "rejected",
            "refused",
            True,
        )
    assert (await site.waybill.actions.get(ticket.action_id)).verdicts[0].model_dump() == {
        "rule": "refund_limit",
        "severity": "hard",
        "condition": "action.refund > 0 and action.refund + order.paid_back > action.refund_limit",
        "actual": {"action.refund": "8000.00", "order.paid_back": "0.00", "action.refund_limit": "5000"},
        "expected": "refunds on one order that add up to no more than the limit for its currency",
        "hand_over": True,
    }


async def test_a_currency_with_no_limit_pauses(site):
    order = await site.demo.shop.order("1001")
    await site.demo.shop.load([Order.model_validate_json(order.model_dump_json().replace("USD", "CHF"))])
    assert await outcome(site, "cancel_order", "1001") == ("paused", ["no_limit_for_currency"])


@pytest.mark.parametrize(
    ("days", "known", "rules_held"),
    [(25, True, []), (26, True, ["return_window"]), (23, False, ["return_window"])],
)
async def test_a_late_return_pauses(site, clock, delegating, days, known, rules_held):
    if not known:
        await site.edit_order("1003", delivered_at=None)
    clock.advance(days=days)
    assert (await outcome(site, "return_or_exchange", "1003", all=""))[1] == rules_held


async def test_a_further_refund_pauses_whatever_the_shop_delegates(site, delegating):
    assert await outcome(site, "request_refund", "1003", amount="10") == ("done", [])
    assert await outcome(site, "request_refund", "1003", amount="11") == ("paused", ["further_refund"])


async def test_suspicious_data_from_the_shop_pauses(site, clock):
    await site.edit_order("1001", placed_at=clock.now() + timedelta(days=400))
    assert await outcome(site, "cancel_order", "1001") == ("paused", ["order.placed_at"])


async def test_three_failures_in_a_row_pause_the_fourth(site, monkeypatch):
    async def refuse(write):
        raise BusinessError("no")

    monkeypatch.setattr(site.demo.shop, "apply", refuse)
    outcomes = [await outcome(site, "cancel_order", "1001") for _ in range(4)]
    assert outcomes == [("failed", [])] * 3 + [("paused", ["failures_in_a_row"])]


@pytest.mark.parametrize(
    ("plan", "rule"),
    [(Plan(deletes=True), "no_deleting"), (Plan(changes={"status": "delivered"}), "status_transition")],
)
async def test_deleting_and_odd_transitions_are_always_blocked(launch, plan, rule):
    async def planned(subject, reason):
        return plan

    site = await launch(
        tools=[dataclasses.replace(t, plan=planned) if t.name == "cancel_order" else t for t in TOOLS]
    )
    assert await outcome(site, "cancel_order", "1001") == ("rejected", [rule])


async def test_a_warning_fixes_records_and_goes_on(launch):
    site = await launch(primary=Vendor(call("cancel_order", order_id="1001", reason="x" * 900)))
    chat = await site.chat()
    receipt = await chat.confirm(await chat.say("cancel it"))
    assert (receipt.receipt[0], len((await site.demo.shop.order("1001")).cancel_reason)) == ("done", 500)
    assert (await site.rows(AuditEntry))[0].verdict == "long_reason (warning)"


async def test_rules_reload_read_the_shops_clock_and_survive_a_bad_file(site, rules):
    rules("rules: {late_morning: {severity: hard, when: clock.hour == 11}}")  # 15:00 UTC, in New York
    assert await outcome(site, "cancel_order", "1001") == ("rejected", ["late_morning"])
    rules("rules:\n  broken: {severity: hard, when: clock.hor == 11}")
    assert await outcome(site, "cancel_order", "1001") == ("rejected", ["late_morning"])

    async def refusal():
        return [note.detail for note in await site.rows(Notification) if note.kind == "bad_rules"]

    assert "line 2" in (await eventually(refusal))[0]


async def test_a_rule_that_cannot_be_evaluated_pauses(site, rules):
    rules("rules: {ratio: {severity: warning, when: 1 / order.refunded > 5}}")
    assert await outcome(site, "cancel_order", "1001") == ("paused", ["ratio"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "rules:\n  a:\n    severity: soft\n    when: order.totl > 1",
            "line 4: rules.a.when: unknown attribute: 'totl'",
        ),
        ("rules:\n  a:\n    severity: soft\n    when: order.total", "line 4: .*not a true-or-false"),
        ("rules:\n  a:\n    severity: sofT\n    when: 'true'", "line 3: rules.a.severity"),
        (
            "rules:\n  a: {severity: soft, when: 'true'}\n  a: {severity: soft, when: 'false'}",
            "line 3: 'a' appears twice",
        ),
        ("rules:\n  no_deleting: {severity: soft, when: 'false'}", "line 2: .*fixed"),
        ("rules:\n  a: {severity: hard, when: 'true', reply: nope}", "line 2: .*no such key"),
        ("fields:\n  order.totl: {min: 0}", "line 2: .*field of an order"),
        ("refund_limits:\n  USD: lots", "line 2: refund_limits.USD"),
        ("rules: [\n", "line 2"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, text, cause):
    (tmp_path / "rules.yaml").write_text(text)
    with pytest.raises(ConfigError, match=cause):
        load_rules([tmp_path / "rules.yaml"], Catalog([]).reply_keys)


async def test_a_pause_survives_a_restart_and_the_customer_can_go_on_chatting(site):
    chat = await site.chat()
    paused = await chat.confirm(await chat.press("request_refund", "1003", amount="20"))
    assert (await chat.say("how long will that take?")).text
    assert (await chat.say("where is 1002")).orders == ["1002"]
    await site.restart()
    assert (await site.waybill.actions.approve(await site.action(paused), "lead")).state == "done"
    await site.wait()
    assert "$20.00 has been refunded" in (await chat.last()).text


async def test_an_approval_clears_only_the_verdicts_that_were_seen(site):
    chat, actions = await site.chat(), site.waybill.actions
    first, second = [
        await chat.confirm(await chat.press("request_refund", "1003", amount=n)) for n in ("20", "30")
    ]
    await actions.approve(await site.action(second), "lead")
    assert ((await site.order("1003"))["refunded"], (await site.action(first)).state) == (30, "paused")
    again = await actions.approve(await site.action(first), "lead")
    assert (again.state, again.verdicts[-1].actual["order.refunded"]) == ("paused", "30.00")
    assert (await actions.approve(again, "lead")).state == "done"
    assert (await site.order("1003"))["write_calls"] == 2


async def test_no_approval_overrides_a_hard_rule_or_counts_twice(site, rules):
    rules("rules: {always: {severity: soft, when: 'true'}}")
    chat = await site.chat()
    seen = await site.action(await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS)))
    await site.edit_order("1001", status="shipped")
    assert (await site.waybill.actions.approve(seen, "lead")).state == "rejected"
    with pytest.raises(Overtaken):
        await site.waybill.actions.approve(seen, "another")


@pytest.mark.parametrize("first_is_approved_first", [True, False])
async def test_the_refund_limit_holds_for_the_orders_total(site, first_is_approved_first):
    chat, actions = await site.chat(), site.waybill.actions
    first = await chat.confirm(await chat.press("request_refund", "1004", amount="4999"))
    if first_is_approved_first:
        await actions.approve(await site.action(first), "lead")
    second = await chat.press("request_refund", "1004", amount="3001")
    if not first_is_approved_first:
        await chat.confirm(second)
        for card in (first, second):
            await actions.approve(await site.action(card), "lead")
    assert ((await site.action(second)).why, (await site.order("1004"))["refunded"]) == (
        "rule.refund_limit",
        4999,
    )
    assert await outcome(site, "request_refund", "1004", amount="1") == (
        "paused",
        ["needs_approval", "further_refund"],
    )


async def test_an_open_returns_refund_counts_towards_the_limit_and_a_change_of_payment_does_not(site, rules):
    rules("refund_limits: {USD: 130}")
    chat, actions = await site.chat(), site.waybill.actions
    returned = await chat.confirm(await chat.press("return_or_exchange", "1003", all=""))
    await actions.approve(await site.action(returned), "lead")
    assert (await outcome(site, "request_refund", "1003", amount="2"))[0] == "rejected"

    rules("refund_limits: {USD: 60}")
    moved = await actions.start(
        chat.id, "change_payment", {"order_id": "1001", "payment_method": "paypal"}, "lead"
    )
    await site.wait()
    await chat.confirm(moved.id)
    assert (await actions.approve(await actions.get(moved.id), "lead")).state == "done"
    assert (await outcome(site, "cancel_order", "1001"))[0] == "paused"


async def test_a_rules_file_that_breaks_in_the_middle_of_a_refusal_is_reported_like_any_other(
    site, rules, monkeypatch
):
    write = site.waybill.database.write

    async def break_the_file_first(*arguments, **options):
        if arguments[0] is proposals.store:
            rules("rules: [")
        return await write(*arguments, **options)

    monkeypatch.setattr(site.waybill.database, "write", break_the_file_first)
    assert await outcome(site, "cancel_order", "1002") == (
        "rejected",
        ["already_shipped", "status_transition"],
    )
    await site.waybill.rulebook.current()
    assert sorted(note.kind for note in await site.rows(Notification)) == ["bad_rules", "rejected"]


async def test_a_refund_left_to_a_person_is_under_the_limit_and_is_owed_only_until_it_is_paid(site):
    await site.edit_order("1004", status="paid", parcels=[], cancel_refunds=False)
    assert await outcome(site, "cancel_order", "1004") == ("rejected", ["refund_limit", "needs_approval"])

    await site.edit_order("1001", cancel_refunds=False)
    chat = await site.chat()
    await chat.confirm(await chat.press("cancel_order", "1001"))
    for amount, still_owed in [("9", True), ("50", False)]:
        refund = await chat.confirm(await chat.press("request_refund", "1001", amount=amount))
        await site.waybill.actions.approve(await site.action(refund), "lead")
        assert [not each.closed_at for each in await site.rows(Ticket) if each.kind == "refund_owed"] == [
            still_owed
        ]
