"""Each write tool, from a model's call or a button to the shop."""

import dataclasses

import pytest

from tests.service.actions.conftest import NEW_ADDRESS
from tests.vendors import Vendor, call
from tools.money import Money
from tools.registry import TOOLS
from tools.writes import WriteTool


@pytest.fixture
async def act(launch, delegating):
    """Has the model make one call, and confirms its card. Returns what the model or the customer is told."""
    site = await launch(primary=(model := Vendor("")))

    async def act(tool, **arguments):
        model.play(call(tool, **arguments), "Sorry.")
        chat = await site.chat()
        reply = await chat.say("do this")
        if reply.all("confirm"):
            return (await chat.confirm(reply)).text
        return reply.text if reply.all("receipt") else model.requests[-1]["messages"][-1]["content"]

    act.shop = site.demo.shop
    return act


async def test_changing_items_charges_the_difference_to_a_gift_card(act):
    fleece = await act.shop.product("fleece")
    fleece.variants[2].price = Money.of(65, "USD")
    await act.shop.load([fleece])
    await act(
        "change_items",
        order_id="1001",
        swaps=[{"item_id": "fleece-1", "new_item_id": "fleece-3"}],
        payment_method="gift card",
    )
    order, account = await act.shop.order("1001"), await act.shop.account("c1")
    assert ([item.id for item in order.items], str(order.total)) == (["fleece-3"], "65.00")
    assert str(account.payment_methods[2].gift_balance) == "94.00"
    assert "$59.00 has been refunded to Visa 4242. $6.00 has been refunded to Gift card." in await act(
        "cancel_order", order_id="1001", reason="x"
    )


async def test_changing_the_payment_charges_one_method_and_refunds_the_other(act):
    await act("change_payment", order_id="1001", payment_method="paypal")
    payments = [(p.kind, p.method_id, p.amount.minor) for p in (await act.shop.order("1001")).payments]
    assert payments[1:] == [("payment", "paypal", 5900), ("refund", "card", 5900)]


async def test_a_return_moves_no_money_and_says_what_to_do_next(act):
    assert "send it to Northwind Returns" in await act("return_items", order_id="1003", item_ids=["boots-1"])
    order = await act.shop.order("1003")
    assert (order.status, order.refunded.minor) == ("return_requested", 0)


async def test_what_makes_no_sense_is_refused_with_its_cause(act):
    swap = {"item_id": "boots-1", "new_item_id": "flask-1"}
    for tool, arguments, cause in [
        ("request_refund", {"amount": 129.01, "reason": "x"}, "more than is left"),
        ("request_refund", {"amount": 1.005, "reason": "x"}, "read that amount"),
        ("return_items", {"item_ids": ["boots-1", "boots-1"]}, "not all in this order"),
        ("return_items", {"item_ids": ["boots-1"], "payment_method": "paypal"}, "original payment method"),
        (
            "return_items",
            {"item_ids": ["boots-1"], "payment_method": "bitcoin"},
            "Visa 4242, PayPal, and Gift card",
        ),
        ("exchange_items", {"swaps": [swap]}, "same product"),
        ("change_payment", {"payment_method": "gift"}, "only 100.00 USD"),
        ("change_address", {"address": NEW_ADDRESS | {"postcode": "<b>"}}, "postcode given"),
    ]:
        assert cause in await act(tool, order_id="1003", **arguments)


async def test_an_exchange_is_made_with_buttons_alone(site, delegating):
    chat = await site.chat()
    reply = await chat.press("return_or_exchange", "1003")
    for label in ("Exchange one Summit boots (US 9)", "Exchange for US 10"):
        reply = await chat.say(label, button=next(each for each in reply.buttons if each["label"] == label))
    await chat.confirm(reply)
    assert (await site.demo.shop.order("1003")).open_returns[reply.action_id].new_units == {"boots-2": 1}


async def test_a_typed_amount_is_read_as_meant_or_refused(site):
    chat = await site.chat()
    for typed, amount in [
        ("$1,299.50", 1299.5),
        ("12,50", 12.5),
        ("２０ USD", 20),
        ("50%", None),
        ("5k", None),
        ("€20", None),
        ("1,299", None),
        ("-5", None),
        (".5", None),
        ("0", None),
        ("1e3", None),
    ]:
        reply = await chat.press("request_refund", "1004", amount=typed, reason="scratched")
        if amount:
            assert (await site.action(reply)).arguments["amount"] == amount
        else:  # the form again, with what was typed
            assert (reply.all("confirm"), reply.buttons[0]["form"][0]["value"]) == ([], typed)


@pytest.mark.parametrize("part", ["idempotent", "look_up", "reads_back", "inverse", "side_effects"])
def test_a_write_tool_that_leaves_something_out_cannot_be_made(part):
    whole = {field.name: getattr(TOOLS[-1], field.name) for field in dataclasses.fields(WriteTool)}
    del whole[part]
    with pytest.raises(TypeError, match=part):
        WriteTool(**whole)


async def test_a_model_can_read_the_customers_own_account_and_a_guest_has_none(launch):
    site = await launch(primary=(model := Vendor("")))
    for customer, told in [("c2", "7 Harbor Road"), ("c1", "100.00"), (None, "Please sign in")]:
        model.play(call("get_account"), "There you are.")
        await site.ask("tell me something", customer)
        assert told in model.requests[-1]["messages"][-1]["content"]
