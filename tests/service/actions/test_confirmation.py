import pytest

from service.store.tables import Action, Ticket
from tests.service.actions.conftest import NEW_ADDRESS
from tests.vendors import Fail, Say, Vendor, call, lie

CANCEL = call("cancel_order", order_id="1001", reason="changed my mind")
UNTOUCHED = {"status": "paid", "refunded": 0, "write_calls": 0}
CANCELLED = {"status": "cancelled", "refunded": 59, "write_calls": 1}


def lines(card):
    return {line["label"]: line["value"] for line in card["lines"]}


async def test_code_writes_the_card_and_the_receipt_and_the_model_learns_the_result(launch):
    model = Vendor(lie("Done, it is cancelled!", *CANCEL.calls), "Yes, order 1001 has been cancelled.")
    site = await launch(primary=model)
    chat = await site.chat()
    proposal = await chat.say("please cancel 1001")
    assert proposal.text == "Please check this and confirm. Nothing changes until you do."
    assert lines(proposal.card("confirm")) == {
        "Items": "1 × Ridge fleece (M)",
        "Refund": "$59.00 to Visa 4242",
        "Can be undone": "No",
    }
    assert await site.order("1001") == UNTOUCHED

    receipt = await chat.confirm(proposal)
    assert (receipt.receipt, receipt.text) == (
        ("done", "done"),
        "Order 1001 is cancelled. $59.00 has been refunded to Visa 4242.",
    )
    assert (await site.order("1001"), len(model.requests)) == (CANCELLED, 1)
    assert (await chat.say("did that work?")).text == "Yes, order 1001 has been cancelled."
    assert '\\"state\\":\\"done\\"' in model.sent()


async def test_an_order_cards_button_cancels_while_every_model_is_down(launch):
    site = await launch(primary=Vendor(Fail()), backup=Vendor(Fail()))
    chat = await site.chat()
    button = (await chat.say("where is 1001")).buttons[0]
    await chat.confirm(await chat.say(button["label"], button=button))
    assert await site.order("1001") == CANCELLED


async def test_the_backup_is_offered_no_write_tool_and_cannot_use_one(launch):
    backup = Vendor(CANCEL, "Please use the button.")
    site = await launch(primary=Vendor(Fail(401)), backup=backup)
    reply = await site.ask("cancel order 1001")
    assert backup.tools(0) == [
        "list_orders",
        "get_order",
        "track_order",
        "search_help",
        "handoff",
        "get_product",
        "search_products",
        "report_problem",
    ]
    assert (reply.level, await site.rows(Action)) == ("backup", [])
    assert "cancel_order" in [button["intent"] for button in reply.buttons]


async def test_a_declined_or_expired_card_can_never_run(site, clock):
    chat = await site.chat()
    declined = await chat.press("cancel_order", "1001")
    await chat.confirm(declined, "decline")
    expired = await chat.press("cancel_order", "1001")
    clock.advance(minutes=16)
    assert (await chat.confirm(declined)).receipt == ("rejected", "declined")
    assert (await chat.confirm(expired)).receipt == ("rejected", "expired")
    assert await site.order("1001") == UNTOUCHED


async def test_a_card_belongs_to_its_conversation(site):
    proposal = await (await site.chat()).press("cancel_order", "1001")
    for customer in ("c1", "c2"):
        other = await site.chat(customer)
        assert (await other.post(f"actions/{proposal.action_id}/confirm")).status_code == 404
        assert (await other.press("confirm", action_id=proposal.action_id)).all("receipt") == []
    assert await site.order("1001") == UNTOUCHED


async def test_a_card_is_void_once_a_field_that_it_depends_on_changes_and_only_then(site):
    chat, order = await site.chat(), await site.demo.shop.order("1001")
    address = await chat.press("change_address", "1001", **NEW_ADDRESS)
    cancel = await chat.press("cancel_order", "1001")
    await site.edit_order("1001", address=order.address.model_copy(update={"line2": "Flat 2"}))
    assert (await chat.confirm(address)).receipt == ("rejected", "void")
    assert (await chat.confirm(cancel)).receipt == ("done", "done")


async def test_asking_again_gets_a_new_card_once_the_order_has_changed_under_the_old_one(site):
    chat, order = await site.chat("c3"), await site.demo.shop.order("3003")
    old = await chat.press("cancel_order", "3003")
    await site.edit_order("3003", address=order.address.model_copy(update={"line2": "Flat 2"}))
    assert (await chat.press("cancel_order", "3003")).action_id == old.action_id
    await site.edit_order("3003", items=order.items[1:])
    new = await chat.press("cancel_order", "3003")
    assert ("登山背包" in old.raw, "登山背包" in str(new.card("confirm"))) == (True, False)
    assert (await chat.confirm(old)).receipt == ("rejected", "expired")
    assert (await chat.confirm(new)).receipt == ("done", "done")


async def test_an_order_that_ships_before_the_yes_is_not_cancelled(site):
    chat = await site.chat()
    proposal = await chat.press("cancel_order", "1001")
    await site.edit_order("1001", status="shipped")
    assert "has already shipped" in (await chat.confirm(proposal)).text
    assert (await site.order("1001"))["write_calls"] == 0


async def test_nobody_changes_another_customers_order(launch):
    site = await launch(
        primary=Vendor(call("request_refund", order_id="2001", amount=5, reason=""), "I can't find it.")
    )
    assert (await site.ask("refund me")).all("confirm") == []
    assert (await (await site.chat("c2")).press("cancel_order", "1001")).cards == []


async def test_a_write_is_never_planned_from_the_cache(site):
    chat = await site.chat()
    await chat.say("where is 1001")
    await site.faults(shop="error")
    reply = await chat.press("cancel_order", "1001")
    (ticket,) = await site.rows(Ticket)
    assert (reply.all("confirm"), ticket.urgent, ticket.reference in reply.text) == ([], True, True)


@pytest.mark.parametrize(
    "mangled",
    [
        call("request_refund", '{"order_id": "1003", "reason": "x", "amount": 12'),
        call("request_refund", '{"order_id": "1003", "reason": "x", "amount": 1e+10'),
        call("request_refund", '{"order_id": "1003", "reason": "x", "amount": 1,299.00}'),
        Say(calls=[("request_refund", {"order_id": "1003", "reason": "x", "amount": 12})], finish="cut_off"),
    ],
)
async def test_a_mangled_amount_is_never_proposed_and_its_correction_needs_an_operator(
    launch, delegating, mangled
):
    site = await launch(
        primary=Vendor(mangled, call("request_refund", order_id="1003", amount=128.99, reason="x"))
    )
    chat = await site.chat()
    proposal = await chat.say("refund 128.99 please")
    assert [action.arguments["amount"] for action in await site.rows(Action)] == [128.99]
    assert (await chat.confirm(proposal)).receipt == ("pending", "paused")
    assert [verdict.rule for verdict in (await site.action(proposal)).verdicts] == ["low_confidence"]


async def test_two_rightful_refunds_in_one_turn_are_both_proposed(launch, delegating):
    refunds = [
        ("request_refund", {"order_id": order_id, "amount": 10, "reason": "x"})
        for order_id in ("1003", "1004")
    ]
    site = await launch(primary=Vendor(Say(calls=refunds)))
    chat = await site.chat()
    for card in (await chat.say("refund 10 on both")).all("confirm"):
        await chat.confirm(card["action_id"])
    assert [(await site.order(order_id))["refunded"] for order_id in ("1003", "1004")] == [10, 10]


@pytest.mark.parametrize("other", ["1002", "7777"])
async def test_when_one_part_of_a_request_fails_the_rest_pause(launch, other):
    both = [*CANCEL.calls, ("cancel_order", {"order_id": other, "reason": "x"})]
    chat = await (await launch(primary=Vendor(Say(calls=both)))).chat()
    proposal = await chat.say("cancel both")
    assert "already shipped" in proposal.text or "can't find" in proposal.text
    assert (await chat.confirm(proposal.card("confirm")["action_id"])).receipt == ("pending", "paused")


async def test_the_model_is_called_again_only_when_there_is_more_to_do(launch):
    first = call("change_address", order_id="1001", address=NEW_ADDRESS, more_to_do=True)
    model = Vendor(first, call("change_account_address", address=NEW_ADDRESS))
    site = await launch(primary=model)
    chat = await site.chat()
    reply = await chat.confirm(await chat.say("I moved: change 1001, then my account"))
    assert [card["type"] for card in reply.cards] == ["receipt", "confirm"]
    await chat.say("yes")
    assert ((await site.demo.shop.account("c1")).address.city, len(model.requests)) == ("Madison", 2)


@pytest.mark.parametrize("typed", ["don't refund it after all", "不要退款了", "no", "cancel that request"])
async def test_second_thoughts_are_answered_by_code_with_a_button_that_withdraws(launch, typed):
    site = await launch(primary=(model := Vendor("All right, I won't.")))
    chat = await site.chat()
    await chat.confirm(await chat.press("request_refund", "1003", amount="20"))
    (withdraw,) = (await chat.say(typed)).buttons
    assert (await chat.say("Withdraw", button=withdraw)).receipt == ("rejected", "declined")
    assert (model.requests, [bool(ticket.closed_at) for ticket in await site.rows(Ticket)]) == ([], [True])


async def test_a_handoff_beside_a_proposal_is_shown(launch):
    site = await launch(primary=Vendor(Say(calls=[("handoff", {"reason": "x"}), *CANCEL.calls])))
    assert [card["type"] for card in (await site.ask("two things")).cards] == ["handoff", "confirm"]
