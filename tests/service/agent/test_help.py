"""Questions about the shop, with a model and without."""

import re

import pytest

from service.store.tables import Notification
from tests.vendors import Vendor, call, lines_in, using

BREWING = """# Brewing oolong

Use water at 90°C.

## Times

| Style | Minutes |
| --- | --- |
| Rolled | 4 |

## Again

The leaves give five cups.
"""


@pytest.fixture
def save(tmp_path):
    def save(name, text):
        (file := tmp_path / "config" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())

    save("en/help/brewing.md", BREWING)
    return save


@pytest.fixture
async def site(save, launch):
    return await launch()


def articles(reply):
    return [(card["title"], card["folded"]) for card in reply.all("article")]


async def test_the_best_section_is_open_and_the_next_two_are_folded(site):
    reply = await site.ask("Brewing oolong", None)
    assert articles(reply) == [
        ("Brewing oolong", False),
        ("Brewing oolong › Times", True),
        ("Brewing oolong › Again", True),
    ]
    assert ("90°C" in reply.text, reply.buttons[-1]["intent"]) == (True, "human")
    assert reply.all("article")[1]["text"] == "• Style: Rolled; Minutes: 4"


async def test_a_general_question_never_asks_a_guest_to_prove_an_order(site):
    for question, words in [
        ("can I cancel?", "until it ships"),
        ("Where do I send my return?", "Return shipping is free"),
        ("When will I get my refund on PayPal?", "original payment method"),
        ("if a jacket doesnt fit do i have to pay to swap it", "Return shipping is free"),
        ("refund time credit card", "original payment method"),
        ("can I exchange a kayak for a piano?", ""),
        ("退款一般多久到账", "原"),
    ]:
        reply = await site.ask(question, None)
        assert (reply.all("verify"), words in reply.raw) == ([], True), question


async def test_nor_does_it_where_no_article_has_the_answer(launch):
    reply = await (await launch(demo=False)).ask("can I swap for a larger size?", None)
    assert (reply.all("verify"), [each["intent"] for each in reply.buttons]) == (
        [],
        ["return_or_exchange", "human"],
    )


async def test_a_request_about_ones_own_order_is_no_question_for_the_articles(site):
    for request in ("where is my order?", "When will it arrive?", "can I cancel my order?", "我的快递到哪了"):
        reply = await site.ask(request, None)
        assert (len(reply.all("verify")), articles(reply)) == (1, []), request
    assert articles(await site.ask("Can you please change the address?")) == []
    assert (await site.ask("can I return the boots?")).card("confirm")["tool"] == "return_items"


async def test_what_may_help_is_folded_above_a_question_back(site):
    reply = await site.ask("the oolong teapot came smashed", None)
    assert reply.card("verify") and {folded for _, folded in articles(reply)} == {True}


async def test_when_nothing_fits_it_says_so_and_offers_a_person(site):
    for question in ("what is your privacy policy?", "are you hiring at the moment"):
        reply = await site.ask(question)
        assert "couldn't find that" in reply.text
        assert (articles(reply), reply.buttons[-1]["intent"]) == ([], "human")


async def test_a_no_with_nothing_to_refuse_is_searched_too(site):
    assert "90°C" in (await site.ask("no idea about brewing oolong")).text


async def test_what_is_typed_in_place_of_an_order_is_searched_too(site):
    chat = await site.chat()
    await chat.say("I want a refund")
    reply = await chat.say("my oolong is bitter")
    assert (articles(reply)[0], "Which order" in reply.text) == (("Brewing oolong", True), True)


async def test_and_so_is_what_a_guest_types_in_place_of_proof(site):
    chat = await site.chat(None)
    await chat.say("where is my order?")
    assert articles(await chat.say("my oolong is bitter"))[0] == ("Brewing oolong", True)
    assert articles(await chat.say("order number 1002")) == []


async def test_a_follow_up_is_about_what_was_just_asked(site, save):
    save("en/help/wrap.md", "# Gift wrapping\n\nWe use cloth.\n\n## Price\n\nIt is $4. We keep it a week.")
    await site.wait()
    for follow_up in ("is it free?", "how much is that?", "how long do you keep it?"):
        chat = await site.chat(None)
        await chat.say("do you do gift wrapping?")
        assert articles(await chat.say(follow_up))[0][0] == "Gift wrapping › Price", follow_up


async def test_a_new_subject_after_an_article_is_not_bent_to_it(site):
    async def after_an_article(text, *earlier):
        chat = await site.chat()
        for each in (*earlier, "how do I brew oolong?"):
            await chat.say(each)
        return await chat.say(text)

    assert articles(await after_an_article("are you hiring?")) == []
    assert articles(await after_an_article("do you take PayPal?"))[0] == ("Payment methods", False)
    assert (await after_an_article("can I talk to a person?")).all("handoff")
    cancelling = await after_an_article("can I cancel it?", "where is 1001?")
    assert cancelling.card("confirm")["order_id"] == "1001"


async def test_a_model_gets_each_section_once_and_its_source_is_shown(save, launch):
    save("zh/help/matcha.md", "# 抹茶\n\n用茶筅打匀。")
    model = Vendor(using("Rolled"))
    reply = await (await launch(primary=model)).ask("how many minutes for rolled oolong?")
    assert (articles(reply), len(model.requests), model.checks) == (
        [("Brewing oolong › Times", False)],
        1,
        [],
    )
    assert (model.sent().count("five cups"), model.sent().count("茶筅")) == (1, 1)
    assert not any("茶筅" in line for line in lines_in(model.requests[0]).values())


async def test_a_search_takes_a_fifth_of_the_window_at_most(save, launch):
    for n in range(60):
        save(f"en/help/{n}.md", f"# Note {n}\n\n{'Oolong is a tea. ' * 40}")
    model = Vendor(call("search_help", query="oolong"), "[[hello]]")
    await (await launch(primary=model, context_window=20_000)).ask("hello")
    assert 9000 < len(model.requests[-1]["messages"][-1]["content"].encode()) <= 20_000 // 5 * 3


async def test_a_message_that_matches_nothing_costs_a_model_no_articles(save, launch):
    await (await launch(primary=(model := Vendor("[[hello]]")))).ask("blorp zing")
    assert "five cups" not in model.sent()


async def test_files_apply_when_they_are_saved(site, save, tmp_path):
    save("en/help/brewing.md", BREWING.replace("90°C", "85°C, no more"))
    save("en/replies.yaml", "help.none: '{{ shop.name }} has no idea.'")
    save("shop.yaml", "name: Juniper")
    await site.wait()
    assert "85°C" in (await site.ask("Brewing oolong")).text
    assert (await site.http.get("/api/widget")).json()["name"] == "Juniper"
    (tmp_path / "config/en/help/brewing.md").unlink()
    await site.wait()
    assert (await site.ask("how do I brew oolong?")).text == "Juniper has no idea."


async def test_a_bad_file_leaves_the_last_good_one_and_is_reported_once(site, save):
    save("shop.yaml", "name: Juniper")
    await site.wait()
    save("shop.yaml", "name: Other\ntime_zone: Mars/Olympus")
    save("en/help/brewing.md", "# 乌龙".encode("gbk"))
    save("en/help/matcha.md", "# Matcha\n\nWhisk it.")
    for _ in range(2):
        await site.wait()
    assert "90°C" in (await site.ask("Brewing oolong")).text
    assert "Whisk" in (await site.ask("matcha")).text
    assert (await site.http.get("/api/widget")).json()["name"] == "Juniper"
    (told,) = await site.rows(Notification)
    assert "shop.yaml, line 2" in str(told) and "brewing.md" in str(told)


async def test_a_reply_with_a_misspelt_name_gives_way_to_the_shipped_one(site, save, logs):
    save("en/replies.yaml", "order.paid: Order {{ ordr.id }} is being packed.")
    await site.wait()
    assert "Order 1001 is paid" in (await site.ask("where is 1001?")).text
    assert {line["key"] for line in logs if line["event"] == "bad_reply"} == {"order.paid"}


async def test_the_console_lists_what_is_missing_the_most_frequent_first(site, lead, save, run):
    for question in (
        "Do you sell <b>matcha</b> in Peru?",
        "Are you hiring?",
        "are you HIRING",
        "where is 1002",
    ):
        await site.ask(question, "c1" if "1002" in question else None)
    await site.ask("Are you hiring?", "c2")
    for question, helpful in (("Brewing oolong", False), ("Brewing oolong", False), ("warranty", True)):
        chat = await site.chat()
        await chat.post("ratings", seq=(await chat.say(question)).seq, helpful=helpful)

    async def listed():
        return re.findall(r"(\d+) ×.*?<strong[^>]*>(.*?)</strong>", await lead.get("/questions"), re.DOTALL)

    assert [(times, text.lower().strip("?")) for times, text in await listed()] == [
        ("3", "are you hiring"),
        ("2", "brewing oolong"),
        ("1", "do you sell &lt;b&gt;matcha&lt;/b&gt; in peru"),
    ]
    save("en/help/jobs.md", "# Jobs\n\nWe have no vacancies.")
    await site.wait()
    assert "Today it finds: Jobs" in await lead.get("/questions")
    await run("forget c2")
    assert [times for times, _ in await listed()] == ["2", "2", "1"]


async def test_a_question_that_a_model_could_not_answer_is_listed_too(save, launch, sign_in):
    site = await launch(primary=(model := Vendor(call("search_help", query="jobs"), using("couldn't find"))))
    await site.ask("any work going?")
    model.play(using("five cups"))
    await site.ask("can I brew oolong leaves again?")
    page = await (await sign_in(site)).get("/questions")
    assert ("any work going" in page, "oolong" in page) == (True, False)
