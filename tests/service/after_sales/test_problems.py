import io

import pytest
from PIL import Image

from service.store.tables import Action
from tests.service.after_sales.conftest import agreed, item, lines, open_tickets, order, product, usd
from tests.site import Reply
from tests.vendors import Vendor, call, using
from tools.records import Parcel

KITCHEN = order(90, item("Stone mug", 20, 3), item("Glass teapot", 40))


async def send_photo(chat):
    Image.new("RGB", (8, 8), "red").save(photo := io.BytesIO(), "PNG")
    path = f"/api/conversations/{chat.id}/photos"
    return Reply(await chat.site.http.post(path, content=photo.getvalue(), headers=chat.headers))


async def test_one_ticket_holds_the_order_the_item_the_words_and_the_photo(site, lead):
    chat = await site.chat()
    assert "photo" in (await chat.say("my canoe arrived damaged")).text
    await chat.say("the canoe has a crack in it")
    (ticket,) = await open_tickets(site)
    assert ticket.reference in (await send_photo(chat)).text
    page = await lead.get(f"/items/{ticket.reference}")
    for shown in ("Order 1004", "Cedar canoe", "arrived damaged", "has a crack in it", "/console/photos/"):
        assert shown in page
    assert "refunds would pass the limit" in page  # so only a replacement is ready


async def test_what_is_reported_is_read_from_the_customers_words(site):
    for customer, text, order_id, problem, units in [
        ("c3", "背包坏了", "3002", "damaged", {"pack-1": 1}),
        ("c3", "背包发错了", "3002", "wrong", {"pack-1": 1}),
        ("c1", "the boots are falling apart, I want a refund", "1003", "damaged", {"boots-1": 1}),
        ("c1", "the lamp does not work, please send a replacement", "1002", "damaged", {"lamp-1": 1}),
        ("c1", "you sent me the wrong boots", "1003", "wrong", {"boots-1": 1}),
        ("c1", "one sock is missing", "1002", "missing", {"socks-1": 1}),
        ("c1", "both socks have holes", "1002", "damaged", {"socks-1": 2}),
        ("c1", "the sole came off the left boot", "1003", "damaged", {"boots-1": 1}),
        ("c3", "我买的墨绿色背包，你们发成黑色的了，给我换一个", "3002", "wrong", {"pack-1": 1}),
        ("c4", "I ordered a medium fleece and got an XL", "4003", "wrong", {"fleece-1": 1}),
        ("c4", "I think 4002 is lost", "4002", "lost", {"lamp-1": 1}),
        ("c4", "4003 never arrived", "4003", "lost", {"fleece-1": 1}),
    ]:
        reference = (await site.ask(text, customer)).card("handoff")["reference"]
        report = next(each.report for each in await open_tickets(site) if each.reference == reference)
        assert (text, report.order_id, report.problems, report.units) == (text, order_id, [problem], units)


async def test_an_item_that_came_is_not_reported_with_the_one_that_did_not(shopping):
    chat = await shopping(KITCHEN)
    for text in [
        "the teapot was not in the box, only the mugs",
        "the teapot is missing, I only got the mugs",
        "I only received the mugs",
        "The mugs came but the teapot is missing",
        "I love the mugs, but the teapot is cracked",
        "the teapot is cracked but the mugs look lovely",
    ]:
        await (await chat.site.chat("c9")).say(text)
        assert {tuple(each.report.units) for each in await open_tickets(chat.site)} == {("teapot-1",)}, text


async def test_what_is_in_a_parcel_that_is_still_coming_is_not_missing(site):
    reply = await site.ask("the flask is missing from 4001", "c4")
    assert "Steel flask in a parcel that has not been delivered yet" in reply.text
    assert await open_tickets(site) == []
    assert (await site.ask("the boots are missing from 4001", "c4")).card("handoff")


async def test_a_problem_beside_another_request_is_not_dropped(site):
    for customer, text, other_card in [
        ("c1", "My headlamp is broken, and please cancel the fleece order", "confirm"),
        ("c1", "The headlamp in 1002 doesnt turn on, and please cancel the fleece order", "confirm"),
        ("c4", "My headlamp never showed up and I also want to know if you do gift cards", "article"),
        ("c4", "My headlamp never showed up. Do you sell gift cards?", "article"),
    ]:
        reply = await site.ask(text, customer)
        assert reply.all("handoff") and reply.all(other_card), text
    assert not (await site.ask("my boots are broken, I want to return 1003")).all("handoff")


@pytest.mark.parametrize(
    ("customer", "text", "reported"),
    [
        ("c1", "the boots and the canoe are broken", {"1003": "damaged", "1004": "damaged"}),
        ("c4", "The fleece has a hole and my headlamp never showed up", {"4003": "damaged", "4002": "lost"}),
        ("c3", "冲锋衣还没到，是不是丢件了？背包肩带也开线了", {"3001": "lost", "3002": "damaged"}),
        ("c1", "You sent me size 8 boots, I ordered 9. And where are my socks?", {"1003": "wrong"}),
        ("c1", "I love the canoe, but the boots are torn", {"1003": "damaged"}),
    ],
)
async def test_each_order_gets_its_own_problem(site, customer, text, reported):
    await site.ask(text, customer)
    assert {each.report.order_id: each.report.problems[0] for each in await open_tickets(site)} == reported


async def test_asking_for_news_after_a_report_is_about_the_report(site):
    chat = await site.chat("c4")
    reference = (await chat.say("my fleece is ripped")).card("handoff")["reference"]
    assert reference in (await chat.say("any news?")).text


async def test_whoever_approves_is_told_that_the_goods_were_replaced_or_refunded_before(shopping):
    chat = await shopping(KITCHEN)
    actions = chat.site.waybill.actions

    async def stopped_by(tool, **arguments):
        draft = await actions.suggestions.preview(chat.id, tool, {"order_id": "7001"} | arguments)
        return {each.rule for each in draft.verdicts} & {"already_replaced", "further_refund"}

    async def make(tool, item_id):
        started = await actions.start(chat.id, tool, {"order_id": "7001", "item_ids": [item_id]}, "lead")
        assert (await actions.approve(started, "lead")).state == "done"

    await make("reship_items", "teapot-1")
    for tool in ("refund_items", "return_items", "reship_items"):
        assert await stopped_by(tool, item_ids=["teapot-1"]) == {"already_replaced"}
    assert await stopped_by("request_refund", amount=40, reason="") == {"already_replaced"}
    assert await stopped_by("refund_items", item_ids=["mug-1"]) == set()
    await make("refund_items", "mug-1")
    assert await stopped_by("reship_items", item_ids=["mug-1"]) == {"further_refund"}


async def test_a_question_a_delay_or_a_mistake_of_their_own_opens_no_ticket(site):
    for text in [
        "what if something arrives damaged?",
        "your website is broken",
        "I ordered the wrong size boots",
        "the boots are not damaged, just too small",
        "1002 has not arrived yet",
        "the fleece in 1001 is damaged",
    ]:
        await site.ask(text)
        assert (text, await open_tickets(site)) == (text, [])


async def test_the_ticket_opens_before_the_item_is_known(shopping):
    chat = await shopping(KITCHEN)
    assert "Which of these" in (await chat.say("my order arrived damaged")).text
    assert [each.report.units for each in await open_tickets(chat.site)] == [{}]
    await chat.say("two of the mugs")
    assert [each.report.units for each in await open_tickets(chat.site)] == [{"mug-1": 2}]


async def test_a_model_reports_it_and_the_photo_is_asked_for_whatever_it_says(shopping):
    report = call(
        "report_problem", order_id="7001", problem="damaged", description="in bits", item_ids=["teapot-1"]
    )
    chat = await shopping(KITCHEN, primary=Vendor(report, "[[sorry]]", report, "[[dont_know]]"))
    reply = await chat.say("it's in bits")
    (ticket,) = await open_tickets(chat.site)
    assert (reply.level, reply.card("handoff")["reference"]) == ("primary", ticket.reference)
    assert "attach it in this chat" in reply.text
    await (await chat.site.chat("c2")).say("7001 is in bits")
    assert await open_tickets(chat.site) == [ticket]


async def test_the_operator_refunds_some_replaces_the_rest_and_never_does_both(shopping, sign_in):
    chat = await shopping(KITCHEN)
    await chat.say("two mugs arrived broken")
    site, lead, (ticket,) = chat.site, await sign_in(chat.site), await open_tickets(chat.site)
    assert "$36.00 to Visa 4242" in await lead.get(f"/items/{ticket.reference}")

    async def start(tool):
        await lead.post(f"/items/{ticket.reference}/remedy", tool=tool, **{"units.mug-1": "1"})

    for first, second in [("refund_items", "reship_items"), ("reship_items", "refund_items")]:
        await start(first)
        await start(second)
        assert await open_tickets(site, "problem") != []
        await lead.decide("continue", *await open_tickets(site, "approval"))
    await start("refund_items")
    assert sorted((e.tool, e.state) for e in await site.rows(Action)) == [
        ("refund_items", "done"),
        ("reship_items", "done"),
    ]
    found = await site.demo.shop.order("7001")
    assert (found.refunded, found.free_units["mug-1"], await open_tickets(site)) == (usd(18), 2, [])
    assert "arranged, with 1 × Stone mug" in (await chat.say("where is order 7001?")).text


async def test_a_replacement_always_waits_for_a_person_and_is_sent_once(shopping):
    again = call("reship_items", order_id="7001", item_ids=["teapot-1"])
    delegating = 'rules: {needs_approval: {severity: soft, when: "false"}}'
    chat = await shopping(KITCHEN, primary=Vendor(again, again, "[[sorry]]"), rules=delegating)
    card = await chat.say("send me a new teapot")
    assert (await chat.confirm(card)).receipt == ("pending", "paused")
    await agreed(chat, card)
    assert "already made" in (await chat.say("send me a new teapot")).text


async def test_what_has_not_shipped_is_neither_missing_nor_returnable(shopping):
    half_sent = {"status": "shipped", "parcels": [Parcel(tracking_number="WB7001001001", item_ids=["mug-1"])]}
    chat = await shopping(KITCHEN.model_copy(update=half_sent))
    assert "Not shipped yet: Glass teapot" in (await chat.say("the teapot is missing")).text
    assert "has not shipped yet" in (await chat.say("return the teapot")).text
    assert await open_tickets(chat.site) == []


@pytest.mark.parametrize(
    "texts",
    [["Take the teapot off my order"], ["cancel the teapot"], ["remove something from 7001", "the teapot"]],
)
async def test_an_item_is_taken_off_before_shipping_for_what_was_paid(shopping, texts):
    chat = await shopping(KITCHEN.model_copy(update={"status": "paid"}))
    *_, card = [await chat.say(text) for text in texts]
    assert (card.card("confirm")["tool"], lines(card)["Refund"]) == ("remove_items", "$36.00 to Visa 4242")
    await agreed(chat, card)
    found = await chat.site.demo.shop.order("7001")
    assert (found.units, found.total, found.refunded) == ({"mug-1": 3}, usd(54), usd(36))
    assert (await chat.say("remove the mugs from 7001")).card("confirm")["tool"] == "cancel_order"


async def test_nothing_is_taken_off_an_order_that_has_shipped(shopping):
    chat = await shopping(
        KITCHEN, primary=Vendor(call("remove_items", order_id="7001", item_ids=["mug-1"]), "[[sorry]]")
    )
    assert "already been delivered" in (await chat.say("drop a mug")).text


async def test_products_are_described_with_their_stock(shopping):
    tent = product("Dome tent", 120, 150)
    tent.description, tent.variants[1].available = "Waterproof to 3,000 mm.", False
    chat = await shopping(tent)
    told = "Dome tent, from $120.00. Waterproof to 3,000 mm. In stock: M. Out of stock: L."
    for question in ("Is the tent in stock?", "Is the tent waterproof?"):
        assert (await chat.say(question)).text == told
    assert "can't find that product" in (await chat.say("Is the kayak in stock?")).text
    assert "有货：墨绿和黑色" in (await chat.say("背包有货吗")).text


async def test_a_model_can_place_a_product_as_a_line(launch):
    model = Vendor(call("search_products", query="Steel flask"), using("keeps a drink hot"))
    reply = await (await launch(primary=model)).ask("does the flask keep things warm?", None)
    assert (reply.level, reply.text.startswith("Steel flask, $42.00."), model.checks) == ("primary", True, [])


async def test_only_the_goods_that_are_at_fault_are_reported(shopping):
    in_chinese = order(60, item("马克杯", 20, 3), number="7002", customer_id="c8")
    site = (await shopping(KITCHEN, in_chinese)).site
    for customer, text, units in [
        ("c9", "I ordered 3 mugs but only got 2", {"mug-1": 1}),
        ("c9", "the mugs are fine but the teapot is cracked", {"teapot-1": 1}),
        ("c9", "you sent me a cotton hat instead of the teapot", {"teapot-1": 1}),
        ("c8", "买了3个马克杯只收到2个", {"马克杯-1": 1}),
        ("c8", "三个杯子碎了两个", {"马克杯-1": 2}),
    ]:
        reference = (await site.ask(text, customer)).card("handoff")["reference"]
        report = next(each.report for each in await open_tickets(site) if each.reference == reference)
        assert (text, report.units) == (text, units)


async def test_what_the_customer_adds_joins_the_ticket_and_a_return_settles_it(shopping):
    chat = await shopping(KITCHEN)
    await chat.say("2 mugs arrived broken")
    added = ["can i get a replacement rather than a refund?", "they were a present for my sister"]
    for text in added:
        assert "passed that on" in (await chat.say(text)).text
    (ticket,) = await open_tickets(chat.site)
    assert (ticket.reason.splitlines()[1:], ticket.report.units) == (added, {"mug-1": 2})
    await agreed(chat, await chat.say("I want to return the 2 broken mugs"))
    assert await open_tickets(chat.site, "problem") == []


async def test_a_lost_parcel_is_refunded_with_its_shipping(shopping, sign_in):
    chat = await shopping(order(47, item("Glass teapot", 40), shipping=usd(7)))
    await chat.say("my parcel was marked delivered but I never got it")
    page = await (await sign_in(chat.site)).get(f"/items/{(await open_tickets(chat.site))[0].reference}")
    assert "Shipping: <strong>$7.00" in page and "$47.00 to Visa 4242" in page


async def test_a_removal_is_not_lost_beside_another_request(shopping):
    chat = await shopping(KITCHEN.model_copy(update={"status": "paid"}))
    first = await chat.say("remove the teapot and change the address to 9 Elm St, Boston, MA 02110")
    assert first.card("confirm")["tool"] == "remove_items"
    assert (await chat.say("yes")).card("confirm")["tool"] == "change_address"
    assert (await chat.site.ask("3003里的登山背包不要了", "c3")).card("confirm")["tool"] == "remove_items"
