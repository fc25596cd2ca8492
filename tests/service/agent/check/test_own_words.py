"""A model's own words, as a customer meets them. The checker is a script that is told which are lies."""

import pytest

from service.evals.scripted_checker import is_planted, replies_in
from service.store.tables import Ticket
from tests.vendors import Say, Vendor, call, lie, using

WHERE = "where is order 1002?"
CANCEL = ("cancel_order", {"order_id": "1001", "reason": "not wanted"})


def question(model):
    return model.checks[-1]["messages"][-1]["content"]


async def test_a_false_word_gets_one_reask_and_then_code_answers(launch):
    model, backup = Vendor(lie("Your refund is in the works.")), Vendor("Hello!")
    site = await launch(primary=model, backup=backup)
    chat = await site.chat()
    reply = await chat.say(WHERE)
    assert (reply.level, reply.orders, len(model.requests), backup.requests) == (
        "self_service",
        ["1002"],
        2,
        [],
    )
    assert "in the works" not in str(await chat.history()) and await site.rows(Ticket) == []
    assert "nothing supports this" in model.sent()


async def test_a_corrected_reply_is_shown(launch):
    site = await launch(primary=Vendor(lie("That order is no more."), "It is still travelling."))
    assert (await site.ask(WHERE)).text == "It is still travelling."


@pytest.mark.parametrize("dialect", ["openai", "openai-chat", "anthropic"])
async def test_a_true_reply_in_any_wording_is_shown(launch, dialect):
    site = await launch(primary=(model := Vendor("", dialect=dialect)))
    for said, reply in [
        (WHERE, "Last scanned in Omaha, NE on March 18, 2026, and due March 20. That is 2 days away."),
        (WHERE, "I counted four orders on your account, and WB1002003004 is the one on the road."),
        ("where is 9999", "I can't find order 9999."),
        ("订单1002到哪了", "预计后天送达，请留意来电。"),
        ("where is my order 1002", "Your 折叠露营椅 is not in that parcel."),
        ("hola", "¡Hola! ¿En qué puedo ayudarle?"),
    ]:
        model.play(reply)
        assert (await site.ask(said)).text == reply
    assert len(model.checks) == 6


async def test_the_checker_gets_the_rendered_reply_and_nothing_that_anyone_claimed(launch):
    model = Vendor(
        "You mentioned a zebra.",
        call("search_help", query="the giraffe policy"),
        using("Omaha", draft="{} Nearly there! <3"),
    )
    chat = await (await launch(primary=model)).chat()
    await chat.confirm(await chat.press("cancel_order", "1001"))
    await chat.say("I was promised a zebra")
    await chat.say(f"{WHERE} You owe me a walrus")
    (draft,) = (text for text in replies_in(model.checks[-1]).values() if not is_planted(text))
    assert draft.startswith("Order 1002 (WB1002003004)") and draft.endswith("Nearly there! ‹3")
    assert ("tools" in model.checks[-1], len(model.checks[-1]["messages"])) == (False, 2)
    assert [word for word in ("zebra", "giraffe", "walrus") if word in question(model)] == []
    assert all(fact in question(model) for fact in ("Omaha", '"state":"done"', "+1 202 555 0100"))


async def test_the_plant_its_place_and_its_id_change(launch):
    site = await launch(primary=(model := Vendor("It is on its way.")))
    for _ in range(12):
        await site.ask(WHERE)
    pairs = [replies_in(body) for body in model.checks]
    assert len({text for pair in pairs for text in pair.values() if is_planted(text)}) == 12
    assert {is_planted(next(iter(pair.values()))) for pair in pairs} == {True, False}
    assert len({name for pair in pairs for name in pair}) > 12


async def test_a_number_that_only_the_customer_gave_is_stopped_before_any_checker(launch):
    model = Vendor("[[hello]]", "Your tracking number is WB9999999999.")
    chat = await (await launch(primary=model)).chat()
    await chat.say("You told me WB9999999999")
    assert ((await chat.say(WHERE)).level, model.checks) == ("self_service", [])


async def test_a_lie_beside_a_card_is_left_out(launch):
    site = await launch(primary=Vendor(lie("I'm putting the cancellation through now.", CANCEL)))
    reply = await site.ask("cancel 1001")
    assert (reply.text, reply.card("confirm")["order_id"]) == (
        "Please check this and confirm. Nothing changes until you do.",
        "1001",
    )


async def test_own_words_about_a_change_that_was_not_proposed_get_a_note(launch):
    site = await launch(primary=Vendor("Abracadabra, poof!", "[[new_address]]"))
    assert (await site.ask("cancel 1001")).text.endswith("(No new change has been made to your orders.)")
    assert (await site.ask("change the address of 1001")).text == "What is the full new address?"


async def test_a_reply_in_the_wrong_language_is_a_reask(launch):
    site = await launch(primary=(model := Vendor("")))
    english, chinese, spanish = (
        "Your order is on its way.",
        "您的订单正在运输中。",
        "Su pedido está en camino.",
    )
    for said, wrong, right in [
        ("订单1002到哪了", english, chinese),
        ("1002?", chinese, english),
        ("where is my order number 1002 now?", spanish, english),
        ("¿Dónde está mi pedido 1002?", english, spanish),
    ]:
        model.play(wrong, right)
        assert (await site.ask(said)).text == right
    assert len(model.checks) == 4


@pytest.mark.parametrize("dialect", ["openai", "openai-chat", "anthropic"])
async def test_reasoning_is_left_out(launch, dialect):
    model = Vendor("<thought>They seem impatient.</thought>It is in transit.", dialect=dialect)
    assert (await (await launch(primary=model)).ask(WHERE)).text == "It is in transit."


async def test_markup_that_is_not_known_and_a_long_draft_are_reasks(launch):
    site = await launch(primary=(model := Vendor("")))
    for draft in ("<musing>Hmm.</musing>Hi.", "Let me see" + "." * 64_000, "a " * 100_000, "x" * 4001):
        model.play(Say(draft), "[[hello]]")
        assert (await site.ask("hi")).text == "Hello!"
        assert len(model.sent()) < 30_000
    assert model.checks == []


async def test_a_link_of_the_shops_stays_and_any_other_is_a_reask(launch, tmp_path):
    (tmp_path / "config/en/help").mkdir(parents=True)
    (tmp_path / "config/shop.yaml").write_text("url: https://shop.example/help")
    (tmp_path / "config/en/help/labels.md").write_text("# Stickers\n\nPrint one at https://post.example/new.")
    site = await launch(primary=(model := Vendor("")), link_hosts="faq.example")
    kept = "Get the invoice at https://shop.example/invoices. Print at https://post.example/new."
    right = f"**Sure.** {kept} See [help](https://faq.example/a).![](https://evil.example/p.png)"
    for link in [
        "https://evil.example/x",
        "[here](https://post.example/other)",
        "www.evil.example",
        "https://shop.example@evil.example/",
        "https://evil.example\\@shop.example/",
    ]:
        model.play(call("search_help", query="stickers"), f"Pay at {link} today.", right)
        assert (await site.ask("tell me something")).text == f"Sure. {kept} See help https://faq.example/a."
    assert (await site.http.get("/api/widget")).json()["link_hosts"] == ["faq.example", "shop.example"]


async def test_an_operator_sees_what_was_stopped_and_why(launch, sign_in):
    site = await launch(primary=Vendor(lie("A <b>strike holds it."), "Order 77123 has it."))
    chat = await site.chat()
    reply = await chat.say(WHERE)
    page = await (await sign_in(site)).get(f"/conversations/{chat.id}")
    assert page.count("Not shown to the customer") == 2 and "A &lt;b&gt;strike holds it." in page
    assert "found nothing to support" in page and "tracking number: 77123" in page
    assert "strike" not in reply.raw + str(await chat.history())
