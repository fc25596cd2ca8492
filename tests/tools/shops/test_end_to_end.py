"""A customer, Waybill and a remote shop, over HTTP all the way."""

import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest

from fallbacks.errors import BusinessError, NotSent, RetryableError
from service.store.tables import Ticket
from tests.tools.shops.samples import HOME, TYPED, order
from tests.vendors import Vendor, call


async def opened(launch, backend, **options):
    site = await launch(demo=False, **backend.settings, **options)
    return site, await site.chat("7")


async def approved(site, chat, proposal):
    assert (await chat.confirm(proposal)).receipt == ("pending", "paused")
    await site.waybill.actions.approve(await site.action(proposal), "lead")
    await site.wait(seconds=1)
    return await chat.last()


async def open_tickets(site):
    return [(ticket.kind, ticket.reason) for ticket in await site.rows(Ticket) if not ticket.closed_at]


async def test_a_customer_is_told_of_their_own_orders_and_no_others(launch, remote):
    model = Vendor(call("get_order", order_id="#1001"), "Order 1001 has not shipped yet.")
    site, chat = await opened(launch, remote, primary=model)
    reply = await chat.say("what is happening with order #1001?")
    assert (reply.level, reply.text) == ("primary", "Order 1001 has not shipped yet.")
    assert reply.card("order")["total"] == "$59.00"
    assert "change_items" not in model.tools() and "cancel_order" in model.tools()
    assert (await chat.press("track_order", "1002")).card("tracking")[
        "tracking_number"
    ] == "1Z999AA10123456784"
    assert (await chat.press("track_order", "10010")).orders == []
    assert (await (await site.chat("0")).press("list_orders")).orders == []


async def test_a_shopify_cancellation_is_done_only_once_its_refund_has_gone_through(launch, shopify):
    site, chat = await opened(launch, shopify)
    shopify.fake.refund_status = "PENDING"
    assert (await approved(site, chat, await chat.press("cancel_order", "1001"))).receipt == (
        "pending",
        "unknown",
    )
    assert "has not gone through yet" in (await chat.press("refund_status", "1001")).text
    shopify.fake.orders["1001"]["transactions"][-1]["status"] = "SUCCESS"
    await site.wait(seconds=10)
    assert (await chat.last()).text == "Order 1001 is cancelled. $59.00 has been refunded to •••• 4242."
    assert (shopify.fake.paid_back("1001"), len(shopify.fake.writes), await open_tickets(site)) == (59, 1, [])


async def test_a_woocommerce_cancellation_claims_no_refund_and_asks_a_person_for_one(launch, woocommerce):
    site, chat = await opened(launch, woocommerce)
    proposal = await chat.say("please cancel order 1001")
    receipt = await approved(site, chat, proposal)
    assert receipt.receipt == ("done", "done")
    assert receipt.text == (
        "Order 1001 is cancelled. $59.00, paid by Credit card, has not been sent back yet. "
        "Our team has been asked to refund it."
    )
    for card in (proposal.card("confirm"), receipt.card("receipt")):
        assert [line["label"] for line in card["lines"] if "Refund" in line["label"]] == [
            "Refund, to be made by our team"
        ]
    assert await open_tickets(site) == [("refund_owed", "Refund 59.00 USD to Credit card for order:1001")]
    assert (woocommerce.fake.orders["1001"]["status"], woocommerce.fake.paid_back("1001")) == ("cancelled", 0)


async def test_a_refund_whose_reply_is_lost_pays_once(launch, remote):
    site, chat = await opened(launch, remote)
    remote.fake.write_fault = "lose_reply"
    proposal = await chat.press("request_refund", "1002", amount="20", reason="scuffed")
    receipt = await approved(site, chat, proposal)
    again = await chat.press("request_refund", "1002", amount="20.00", reason="once more")
    assert receipt.text.startswith("$20.00 has been refunded")
    assert {(r.action_id, r.receipt) for r in (receipt, again)} == {(proposal.action_id, ("done", "done"))}
    assert (remote.fake.paid_back("1002"), len(remote.fake.writes)) == (20, 1)


async def test_an_address_that_the_shop_respells_is_done_and_can_be_undone(launch, remote):
    site, chat = await opened(launch, remote)
    receipt = await chat.confirm(await chat.press("change_address", "1001", **TYPED))
    assert receipt.receipt == ("done", "done")
    assert (await site.waybill.actions.roll_back(await site.action(receipt), "lead")).state == "done"
    assert (await remote.shop.order("1001")).address == HOME


async def test_a_shopify_return_is_done_and_a_pending_refund_counts_as_an_earlier_one(launch, shopify):
    site, chat = await opened(launch, shopify)
    shopify.fake.transact(shopify.fake.orders["1002"], "REFUND", 10, "PENDING")
    proposal = await chat.press("return_or_exchange", "1002", item_id="11")
    assert "further_refund" in [verdict.rule for verdict in (await site.action(proposal)).verdicts]
    assert (await approved(site, chat, proposal)).receipt == ("done", "done")


async def test_a_shopify_return_refunds_shopifys_own_figure_less_the_fee(launch, shopify, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/shop.yaml").write_text("returns: {fee: {USD: 5}}")
    site, chat = await opened(launch, shopify)
    shopify.fake.tax = Decimal("0.1")
    proposal = await chat.press("return_or_exchange", "1002", item_id="11")
    assert "$27.45 to" in proposal.raw and "#1002-R1" in (await approved(site, chat, proposal)).raw

    shopify.fake.write_fault = "lose_reply"
    refund = await site.waybill.actions.start(
        chat.id, "receive_return", {"order_id": "1002", "return_id": proposal.action_id}, "lead"
    )
    assert (await site.waybill.actions.approve(refund, "lead")).state == "done"
    assert (shopify.fake.paid_back("1002"), await open_tickets(site)) == (Decimal("27.45"), [])


async def test_an_item_is_removed_and_a_replacement_is_sent_once(launch, remote):
    again = call("reship_items", order_id="1002", item_ids=["11"])
    model = Vendor(call("remove_items", order_id="1001", item_ids=["11"]), again, again, "[[sorry]]")
    site, chat = await opened(launch, remote, primary=model)
    assert "$29.50 has been refunded" in (await approved(site, chat, await chat.say("only one mill"))).text
    assert "Replacement order" in (await approved(site, chat, await chat.say("send another"))).raw
    assert "already made" in (await chat.say("send another")).text


async def test_a_scope_that_shopify_need_not_give_is_no_outage(launch, shopify):
    shopify.fake.scopes.remove("read_products")
    site, chat = await opened(launch, shopify)
    assert "can't look up products here" in (await chat.say("is the tent in stock?")).text
    started = await site.waybill.actions.start(
        chat.id, "reship_items", {"order_id": "1002", "item_ids": ["11"]}, "lead"
    )
    assert ((await site.waybill.actions.approve(started, "lead")).state, shopify.fake.writes) == (
        "failed",
        [],
    )


async def test_proof_that_nothing_was_sent_outlasts_a_restart_of_the_database(launch, remote):
    site, chat = await opened(launch, remote)
    shop, database, failures = site.waybill.sources.shop, site.waybill.database, iter(range(3))
    apply, write = shop.apply, database.write

    async def write_while_it_restarts(*arguments, **options):
        if next(failures, None) is not None:
            raise RetryableError("tool", "database_down")
        return await write(*arguments, **options)

    async def turn_away(_write):
        shop.apply, database.write = apply, write_while_it_restarts
        raise NotSent(RetryableError("tool", "rate_limit"))

    card = await chat.press("request_refund", "1002", amount="20")
    shop.apply = turn_away
    await approved(site, chat, card)
    await site.wait(minutes=1)
    assert ((await chat.last()).receipt, remote.fake.paid_back("1002")) == (("done", "done"), 20)


@pytest.mark.parametrize(
    ("read_fault", "write_fault"), [("error", None), ("hang", None), (None, "rate_limit")]
)
async def test_an_approved_change_that_was_not_sent_waits_and_is_made_once(
    launch, remote, read_fault, write_fault
):
    site, chat = await opened(launch, remote, tool_timeout=0.5)
    shop, fake = site.waybill.sources.shop, remote.fake
    apply = shop.apply

    async def apply_in_trouble(write):
        fake.read_fault, fake.write_fault = read_fault, write_fault
        try:
            return await apply(write)
        finally:
            fake.read_fault = fake.write_fault = None
            shop.apply = apply

    shop.apply = apply_in_trouble
    waiting = await approved(site, chat, await chat.press("request_refund", "1002", amount="20"))
    assert (waiting.receipt, "I'll try again" in waiting.text) == (("pending", "waiting"), True)

    await site.wait(seconds=5)
    assert fake.paid_back("1002") == (0 if write_fault else 20)  # its Retry-After is 30
    await site.wait(seconds=30)
    assert ((await chat.last()).receipt, fake.paid_back("1002"), await open_tickets(site)) == (
        ("done", "done"),
        20,
        [],
    )


async def test_a_change_that_can_never_be_sent_reaches_a_person(launch, remote):
    site, chat = await opened(launch, remote)
    remote.fake.write_fault = "key"
    await approved(site, chat, await chat.press("request_refund", "1002", amount="20"))
    await site.wait(minutes=6)
    assert [kind for kind, _ in await open_tickets(site)] == ["waiting"]


async def test_a_5xx_on_the_write_itself_is_unknown_and_never_sent_again(launch, remote):
    site, chat = await opened(launch, remote)
    remote.fake.write_fault = "error"
    receipt = await approved(site, chat, await chat.press("request_refund", "1002", amount="20"))
    remote.fake.write_fault = None
    await site.wait(minutes=10)
    assert (receipt.receipt, len(remote.fake.writes)) == (("pending", "unknown"), 1)


async def test_an_order_that_shopify_hides_is_not_told_as_one_that_does_not_exist(launch, shopify):
    shopify.fake.add(order("900", 80))
    site, chat = await opened(launch, shopify)
    replies = [
        await chat.say(text) for text in ("where is order 900", "cancel order 900", "where is order 10010")
    ]
    assert all("last 60 days" in each.text and each.buttons[-1]["intent"] == "human" for each in replies)
    assert replies[0].text == replies[2].text  # somebody else's
    assert "last 60 days" in (await chat.say("show my orders")).text
    assert (
        "last 60 days"
        in (await (await site.chat(None)).post("verify", order_id="900", contact="ann@example.com")).text
    )

    shopify.fake.scopes.append("read_all_orders")
    await site.wait(minutes=11)
    assert "days" not in (await chat.say("where is order 7777")).text


async def refunded_after_the_backup(launch, remote, amount):
    site, chat = await opened(launch, remote, database_url=None)
    await chat.confirm(
        proposal := await chat.press("request_refund", "1002", amount=amount, reason="scuffed")
    )
    with (
        closing(sqlite3.connect(site.settings.sqlite_file(demo=False))) as live,
        closing(sqlite3.connect(":memory:")) as backup,
    ):
        live.backup(backup)
        await site.waybill.actions.approve(await site.action(proposal), "lead")
        await site.stop()
        backup.backup(live)
    return await site.start(), proposal


@pytest.mark.parametrize("amount", ["20", "59"])
async def test_after_a_restore_a_refund_that_was_sent_is_found_and_not_sent_again(launch, remote, amount):
    site, proposal = await refunded_after_the_backup(launch, remote, amount)
    assert (await site.waybill.actions.approve(await site.action(proposal), "lead")).state == "done"
    assert (remote.fake.paid_back("1002"), len(remote.fake.writes), await open_tickets(site)) == (
        int(amount),
        1,
        [],
    )


async def test_after_a_restore_it_cannot_be_sent_under_a_new_key_either(launch, remote, sign_in):
    site, proposal = await refunded_after_the_backup(launch, remote, "20")
    with pytest.raises(BusinessError, match="made_already"):
        await site.waybill.actions.edit(await site.action(proposal), {"amount": 10, "reason": "x"}, "lead")
    await site.wait(hours=25)
    assert "The shop already has this change" in await (await sign_in(site)).decide("afresh")


async def test_what_is_remembered_of_shopifys_scopes_is_no_call_to_the_shop(launch, shopify):
    """Counted as a success, it would keep the breaker closed on a shop that mostly fails."""
    site, chat = await opened(launch, shopify)
    calls = [len(await site.spans(await chat.press("list_orders"), "provider_call")) for _ in range(2)]
    assert calls == [2, 1]
