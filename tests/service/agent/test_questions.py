"""With no model, code reads the answer to its own question."""

import pytest


async def after(site, *texts, customer="c1"):
    chat = await site.chat(customer)
    return [await chat.say(text) for text in texts][-1]


@pytest.mark.parametrize(
    ("customer", "texts", "tool", "says"),
    [
        ("c1", ["I want to return something", "1"], "return_items", "Summit boots"),
        ("c1", ["I want to return something", "the boots"], "return_items", "Summit boots"),
        ("c1", ["refund me $20", "the one with the canoe"], "request_refund", "$20.00"),
        ("c1", ["I want a refund on 1003", "20"], "request_refund", "$20.00"),
        ("c1", ["I want a refund on 1003", "twenty bucks"], "request_refund", "$20.00"),
        ("c1", ["I want a refund on 1003", "all of it"], "request_refund", "$129.00"),
        ("c1", ["I want a refund on 1003", "500", "ok then 50"], "request_refund", "$50.00"),
        ("c1", ["refund $20 on 1003", "no, make it 30"], "request_refund", "$30.00"),
        ("c1", ["I want a refund for 1001"], "cancel_order", "$59.00"),
        ("c3", ["3002申请退款", "退20"], "request_refund", "20.00"),
        ("c3", ["3002给我退5美元", "行，不过金额改成12"], "request_refund", "12.00"),
        ("c1", ["the boots are too small", "return"], "return_items", "Summit boots"),
        ("c1", ["the boots are too small", "money back please"], "return_items", "Summit boots"),
        ("c1", ["the boots are too small", "size 10"], "exchange_items", "→ Summit boots (US 10)"),
        ("c1", ["the boots are too small", "exchange", "11"], "exchange_items", "(US 11)"),
        ("c1", ["exchange 1003 for US 10", "yes but 11 not 10"], "exchange_items", "(US 11)"),
        ("c4", ["exchange the fleece", "the bigger one"], "exchange_items", "→ Ridge fleece (L)"),
        ("c3", ["3002换货", "黑的吧"], "exchange_items", "黑色"),
        ("c1", ["swap the fleece in 1001 for a large"], "change_items", "→ Ridge fleece (L)"),
        ("c1", ["return 1002", "one pair of socks"], "return_items", "1 × Merino socks"),
        (
            "c1",
            ["return everything in 1002 except the socks"],
            "return_items",
            "'1 × Trail headlamp (Slate)'",
        ),
        ("c1", ["cancel the boots", "yes", "return"], "return_items", "Summit boots"),
        (
            "c1",
            ["change my address", "5 Birch Road, Chicago IL 60601"],
            "change_address",
            "5 Birch Road, Chicago, IL, 60601, US",
        ),
        (
            "c1",
            ["change my address", "5 Birch Road", "Chicago IL 60601"],
            "change_address",
            "5 Birch Road, Chicago, IL, 60601, US",
        ),
        (
            "c1",
            ["change my address", "how long does shipping take?", "5 Birch Road, Reno NV"],
            "change_address",
            "Reno",
        ),
        (
            "c3",
            ["改地址", "张三 13800000000 广东省深圳市南山区科技园路1号"],
            "change_address",
            "张三, 南山区科技园路1号, 深圳市",
        ),
    ],
)
async def test_typed_answers_lead_to_the_card(site, customer, texts, tool, says):
    card = (await after(site, *texts, customer=customer)).card("confirm")
    assert (card["tool"], says in str(card["lines"])) == (tool, True), card


@pytest.mark.parametrize(
    ("texts", "address"),
    [
        (["the zip should be 80203"], "55 Oak Street, Denver, CO, 80203"),
        (["yes but make it apt 4"], "55 Oak Street, apt 4, Denver, CO, 80202"),
        (["no wait it's 57 Oak Street"], "57 Oak Street, Denver, CO, 80202"),
        (["no, 9 Pine Rd", "Boulder", "80301"], "9 Pine Rd, Boulder, 80301"),
    ],
)
async def test_an_address_can_be_corrected_piece_by_piece(site, texts, address):
    reply = await after(site, "send 1001 to 55 Oak Street, Denver, CO 80202", *texts)
    assert reply.card("confirm")["lines"][1]["value"] == f"{address}, US"


@pytest.mark.parametrize("typed", ["forget it", "hold on", "banana split"])
async def test_talk_is_not_taken_for_a_city(site, typed):
    assert (await after(site, "send 1001 to 9 Pine Rd", typed)).all("confirm") == []


def form_of(reply):
    return {field["name"]: field["value"] for field in reply.buttons[0]["form"] if field["value"]}


async def test_what_cannot_be_read_fills_the_form_as_far_as_it_goes(site):
    reply = await after(site, "change my address", "5 Birch Road apt 4")
    assert form_of(reply) == {"line1": "5 Birch Road", "line2": "apt 4", "country": "US"}


async def test_a_refused_form_comes_back_with_what_was_typed(site):
    typed = {"line1": "5 Birch Road", "city": "Springfield", "postcode": "62704.", "country": "US"}
    reply = await (await site.chat()).press("change_address", "1001", **typed)
    assert ("postcode" in reply.text, form_of(reply)) == (True, typed)


@pytest.mark.parametrize("typed", ["what a joke", "wait 5 minutes", "hmm"])
async def test_what_is_no_amount_proposes_none(site, typed):
    assert (await after(site, "I want a refund on 1003", typed)).all("confirm") == []


async def test_a_question_that_is_asked_again_offers_a_person(site):
    assert (await after(site, "I want a refund on 1003", "whatever is fair")).buttons[-1]["intent"] == "human"


async def test_the_question_outlasts_a_restart(site):
    chat = await site.chat()
    await chat.say("I want a refund on 1003")
    await site.restart()
    assert (await chat.say("20")).card("confirm")["tool"] == "request_refund"


async def test_a_no_ends_the_question(site):
    assert (await after(site, "I want a refund on 1003", "never mind", "20")).all("confirm") == []


@pytest.mark.parametrize("typed", ["yes", "no"])
async def test_a_yes_or_no_to_nothing_gets_no_greeting(site, typed):
    assert (await site.ask(typed)).text.startswith("All right.")


async def test_cancelling_one_item_of_several_is_not_taken_for_the_whole_order(site):
    reply = await site.ask("把3003的背包取消", "c3")
    assert (reply.all("confirm"), [button["intent"] for button in reply.buttons]) == (
        [],
        ["cancel_order", "human"],
    )


async def test_a_contact_can_be_typed(site):
    chat = await site.chat()
    await chat.say("I want a person")
    await site.wait(minutes=6)
    await site.wait(seconds=1)
    assert "Your contact is saved" in (await chat.say("you can reach me at me@example.com")).text
