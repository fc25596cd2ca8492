"""A typed yes or no. Every phrase here is model-written."""

import asyncio

import pytest

from service.store.tables import Action
from tests.service.actions.conftest import NEW_ADDRESS
from tests.site import eventually
from tests.vendors import Say, Vendor, call

CANCEL = call("cancel_order", order_id="1001", reason="changed my mind")
ANSWERS = {
    "done": [
        *(
            "yes",
            "OK.",
            "yes cancel it",
            "yes please cancel",
            "yes im sure",
            "yep, cancel order 1001",
            "go ahead",
        ),
        *(
            "no problem, do it",
            "sounds good, thanks",
            "just cancel it",
            "yes the fleece",
            "ya get rid of it",
            "Yes please, as soon as you can",
            "好哒 就这样",
            "👍",
        ),
        *("确认", "確認", "确认取消", "是的取消", "好的，取消吧", "没错", "嗯"),
    ],
    "declined": [
        *("no", "nah keep it actually", "no leave it", "not now", "please don't", "actually don't cancel it"),
        *("no thanks, my wife wants it", "不用了", "算了", "不确认", "先别取消了"),
    ],
    "proposed": [
        *("yes?", "yes...", "yes no", "yes 👎", "yeah right", "ok thanks", "yes, but wait", "not sure"),
        *("I don't agree", "is that ok", "can you confirm", "I'm good", "no, cancel it", "cancel order 1001"),
        *(
            "yes 1002",
            "yes and cancel 1002",
            "yes, return it",
            "yes if it is free",
            "yes please send it",
            "sure, hurry up with my order",
            "I'm happy with it as it is",
            "yes to my gift card",
            "yes tomorrow",
            "你好",
            "好是好 可是",
            "yes, but where is 1002?",
        ),
        *("ok how long will the refund take", "yes change the address", "yes refund 20"),
        *("确认？", "可以吗", "不确定", "好的等一下", "好的谢谢", "没问题吧", "确认一下地址"),
    ],
}


async def states(site):
    return sorted(action.state for action in await site.rows(Action))


@pytest.mark.parametrize("state", ANSWERS)
async def test_what_each_answer_does_to_a_card(site, clock, state):
    paid, outcomes = await site.demo.shop.order("1001"), {}
    for typed in ANSWERS[state]:
        await site.demo.shop.load([paid])
        chat = await site.chat()
        card = await chat.say("cancel order 1001")
        await chat.say(typed)
        outcomes[typed] = (await site.action(card)).state
    assert outcomes == dict.fromkeys(ANSWERS[state], state)


async def test_cards_say_what_they_are_for(site):
    chat = await site.chat()
    confirm, receipt = (
        (await chat.say("cancel 1001")).card("confirm"),
        (await chat.say("yes")).card("receipt"),
    )
    assert [(card["tool"], card["order_id"]) for card in (confirm, receipt)] == [("cancel_order", "1001")] * 2


async def test_a_yes_that_narrows_the_change_gets_a_new_card_in_place_of_the_old(site):
    chat = await site.chat()
    await chat.say("return everything in 1002")
    card = (await chat.say("yes, but only the socks")).card("confirm")
    assert (card["lines"][0]["value"], await states(site)) == (
        "2 × Merino socks (M)",
        ["declined", "proposed"],
    )


@pytest.mark.parametrize("typed", ["yes the socks", "yes, one pair"])
async def test_naming_a_part_of_the_card_is_no_yes(site, typed):
    chat = await site.chat()
    await chat.say("return everything in 1002")
    await chat.say(typed)
    assert not any(action.confirmed_at for action in await site.rows(Action))


async def test_a_yes_counts_only_once_its_card_is_back_on_screen(site):
    chat = await site.chat()
    first = await chat.say("cancel order 1001")
    await chat.say("what is your return policy?")
    assert (await chat.say("yes cancel it")).card("confirm") == first.card("confirm")
    assert (await chat.say("yes")).receipt == ("done", "done")


async def test_a_yes_that_was_typed_before_the_card_came_confirms_nothing(launch):
    model = Vendor(Say(calls=CANCEL.calls, wait=(go := asyncio.Event())), "Please use the card.")
    site = await launch(primary=model)
    chat = await site.chat()
    asking = asyncio.create_task(chat.say("cancel 1001"))
    await model.arrived.wait()
    agreeing = asyncio.create_task(chat.say("yes"))

    async def both_stored():
        return len(await chat.history()) == 2

    await eventually(both_stored)
    go.set()
    await asyncio.gather(asking, agreeing)
    assert await states(site) == ["proposed"]


async def test_two_cards_are_answered_one_at_a_time(launch):
    both = [*CANCEL.calls, ("return_items", {"order_id": "1003", "item_ids": ["boots-1"]})]
    site = await launch(primary=(model := Vendor(Say(calls=both))))
    chat = await site.chat()
    await chat.say("cancel 1001 and return the boots")
    assert (await chat.say("yes")).card("confirm")["order_id"] == "1001"
    assert await states(site) == ["proposed", "proposed"]
    assert (await chat.say("yes")).card("confirm")["order_id"] == "1003"
    assert ((await chat.say("no")).receipt, len(model.requests)) == (("rejected", "declined"), 1)


@pytest.mark.parametrize(
    ("typed", "state"), [("yes", "proposed"), ("no", "proposed"), ("yes cancel it", "done")]
)
async def test_a_bare_answer_decides_nothing_if_the_reply_asked_something_else_too(launch, typed, state):
    site = await launch(primary=Vendor(Say("Would you like to hear of our offers?", CANCEL.calls), "I see."))
    chat = await site.chat()
    await chat.say("cancel 1001")
    reply = await chat.say(typed)
    assert (await states(site), bool(reply.all("confirm"))) == ([state], state == "proposed")


async def test_a_further_change_after_a_yes_waits_for_a_clear_answer_to_the_card(site):
    chat = await site.chat()
    first = await chat.say("exchange my boots for size 10")
    assert (await chat.say("yes and also cancel the fleece")).card("confirm") == first.card("confirm")
    reply = await chat.say("yes")
    assert (reply.card("receipt")["order_id"], reply.card("confirm")["order_id"]) == ("1003", "1001")


@pytest.mark.parametrize("typed", ["ok", "no"])
async def test_after_a_side_question_a_bare_answer_brings_the_card_back(site, typed):
    chat = await site.chat()
    first = await chat.say("cancel order 1001")
    await chat.say("what is your return policy?")
    assert (await chat.say(typed)).cards == first.cards


async def test_a_question_about_the_change_keeps_its_card_on_screen(site):
    chat = await site.chat()
    first = await chat.say("return the boots")
    reply = await chat.say("wait, who pays the return postage?")
    assert ("Return shipping is free" in reply.text, reply.cards[-1:]) == (True, first.cards)


async def test_a_product_mentioned_in_a_no_starts_nothing_for_its_order(site):
    chat = await site.chat()
    await chat.say("return the boots")
    await chat.say("no, I'll just try them with only thin socks")
    assert {action.order_id for action in await site.rows(Action)} == {"1003"}


async def test_a_retry_asks_the_same_again_but_never_replays_a_yes(site):
    chat = await site.chat()
    await site.faults(shop="error")
    await chat.say("cancel 1001 and return the boots")
    await site.faults(shop="none")
    await chat.say("try again")
    await chat.say("yes")
    await chat.say("try again")
    assert await states(site) == ["done", "proposed"]


async def test_a_yes_stands_beside_a_question_about_another_order(site):
    chat = await site.chat()
    await chat.say("cancel 1001")
    reply = await chat.say("yes, and where is 1002?")
    assert (reply.receipt, reply.orders) == (("done", "done"), ["1002"])


@pytest.mark.parametrize(
    "typed", ["Please don't cancel order 1002", "don't cancel it", "don't change the address of 1002"]
)
async def test_a_dont_applies_only_to_what_it_names(site, typed):
    chat = await site.chat()
    await chat.press("change_address", "1001", **NEW_ADDRESS)
    await chat.say(typed)
    assert await states(site) == ["proposed"]


async def test_a_waiting_change_is_withdrawn_by_typing(site):
    chat = await site.chat()
    await chat.confirm(await chat.say("refund $20 on 1003"))
    assert "may still go ahead" in (await chat.say("actually don't refund it")).text
    assert (await chat.say("yes")).receipt == ("rejected", "declined")


async def test_a_dont_after_the_change_is_told_that_it_is_too_late(site):
    chat = await site.chat()
    await chat.confirm(await chat.say("cancel 1001"))
    reply = await chat.say("wait, don't cancel it")
    assert ("too late" in reply.text, reply.buttons[-1]["intent"]) == (True, "human")


@pytest.mark.parametrize("typed", ["等等，还是算了，留着吧", "还是算了", "但是我想留着"])
async def test_a_chinese_second_thought_declines_the_card(site, typed):
    chat = await site.chat("c3")
    await chat.say("取消订单3003")
    reply = await chat.say(typed)
    assert (reply.receipt, reply.all("confirm")) == (("rejected", "declined"), [])


async def test_a_button_cannot_confirm_a_card_that_another_conversation_was_shown(site):
    card = await site.ask("cancel order 1001")
    stranger = await site.chat("c2")
    reply = await stranger.press("confirm", action_id=card.action_id)
    assert (reply.all("receipt"), (await site.action(card)).state) == ([], "proposed")
