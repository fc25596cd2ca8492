"""What a fork's own tools, rules and adapter can do."""

import sys

import pytest

from prompts.files import ConfigError
from tests.service.after_sales.conftest import SHIRTS, agreed, item, lines, order
from tests.vendors import Vendor, call
from tools.registry import TOOLS
from tools.signature import ORDER_ID, arguments
from tools.writes import RESTORE, Plan, WriteTool, shows


async def goodwill(subject, percent):
    return Plan(changes={"attributes": subject.order.attributes | {"goodwill": str(percent)}})


GOODWILL = WriteTool(
    "goodwill",
    "A discount code, to say sorry.",
    arguments(order_id=ORDER_ID, percent={"type": "integer"}),
    plan=goodwill,
    depends_on=("attributes",),
    idempotent=False,
    look_up="by_reading_back",
    reads_back=("attributes",),
    inverse=RESTORE,
    side_effects=(),
    words={"en": {"action.goodwill": "A code", "done.goodwill": "Your code is {{ plan.created.code }}."}},
)


@pytest.mark.parametrize(("stored", "state"), [({"goodwill": "10"}, "done"), ({"goodwill": "5"}, "stuck")])
async def test_a_code_that_the_shop_adds_is_on_the_receipt(shopping, monkeypatch, stored, state):
    model = Vendor(call("goodwill", order_id="7001", percent=10))
    chat = await shopping(SHIRTS, primary=model, tools=[*TOOLS, GOODWILL])
    shop = chat.site.demo.shop
    apply = shop.apply

    async def issue_a_code(write):
        applied = await apply(write)
        await chat.site.edit_order("7001", attributes=stored | {"code": "SORRY-7KQ2", "risk": "high"})
        return applied

    monkeypatch.setattr(shop, "apply", issue_a_code)
    receipt = await chat.confirm(await chat.say("anything for my trouble?"))
    assert receipt.receipt[1] == state
    if state == "done":
        assert (receipt.text, lines(receipt, "receipt")["Code"]) == ("Your code is SORRY-7KQ2.", "SORRY-7KQ2")
        assert "high" not in receipt.raw


def test_an_attribute_that_a_plan_takes_away_must_be_gone():
    kept, taken_away = SHIRTS.model_copy(update={"attributes": {"goodwill": "10"}}), {"attributes": {}}
    assert shows(kept, taken_away, before={"attributes": {}})
    assert not shows(kept, taken_away, before={"attributes": {"goodwill": "10"}})


async def test_rules_see_the_country_the_attributes_the_items_and_the_arguments(shopping):
    rules = """
rules:
  final_sale:
    severity: hard
    when: action.tool == "return_items" and $any([e.attributes.final_sale == "yes" for e in action.items])
  abroad: {severity: soft, when: order.country != "US"}
  wholesale: {severity: soft, when: order.attributes.channel == "wholesale"}
  generous: {severity: soft, when: action.tool == "goodwill" and action.arguments.percent > 15}
  dear: {severity: soft, when: "$any([item.price > 150 for item in order.items])"}
"""
    mixed = order(150, item("Linen shirt", 100), item("Wool cap", 50, attributes={"final_sale": "yes"}))
    in_canada = mixed.address.model_copy(update={"country": "Canada"})
    other = order(
        200, item("Coat", 200), number="7002", address=in_canada, attributes={"channel": "wholesale"}
    )
    model = Vendor()
    chat = await shopping(mixed, other, rules=rules, primary=model, tools=[*TOOLS, GOODWILL])

    async def verdicts(tool, **arguments):
        model.play(call(tool, **arguments), "[[sorry]]")
        action = await chat.site.action(await chat.site.ask("please", "c9"))
        return {each.rule for each in action.verdicts} - {"needs_approval"}

    assert await verdicts("return_items", order_id="7001", item_ids=["shirt-1"]) == set()
    assert await verdicts("return_items", order_id="7001", item_ids=["shirt-1", "cap-1"]) == {"final_sale"}
    assert await verdicts("goodwill", order_id="7001", percent=15) == set()
    assert await verdicts("goodwill", order_id="7002", percent=20) == {
        "abroad",
        "wholesale",
        "generous",
        "dear",
    }


async def test_a_rule_has_its_own_refusal_and_a_slip_in_one_is_pointed_out(shopping, run, tmp_path):
    (tmp_path / "config/en").mkdir(parents=True)
    (tmp_path / "config/en/replies.yaml").write_text("rule.final: Order {{ id }} was a final sale.")
    rules = """
rules:
  final: {severity: hard, when: 'action.tool in ["return_items"]', reply: rule.final}
  slips:
    severity: hard
    when: action.tool == "refnd" and action.arguments.amt == 1 and order.attributes.vip == true
"""
    assert (
        await (await shopping(SHIRTS, rules=rules)).say("return a shirt")
    ).text == "Order 7001 was a final sale."
    said = (await run("rules check")).stdout
    assert said.count("never hold") == 3 and all(each in said for each in ("refnd", "amt", 'vip == "true"'))


async def test_a_recipient_and_a_phone_are_fields_and_are_on_the_card(shopping):
    at_work = SHIRTS.address.model_copy(update={"company": "Salem Mills"})
    chat = await shopping(SHIRTS.model_copy(update={"status": "paid", "address": at_work}))
    card = await chat.say("send it to Bo Lee, 9 Birch Street, Madison WI 53703, mobile 608-555-0123")
    shown = lines(card)
    assert shown["From"].startswith("Salem Mills, 4 Elm Road")
    assert (shown["To"], shown["Phone"]) == ("Bo Lee, 9 Birch Street, Madison, WI, 53703, US", "608-555-0123")
    await agreed(chat, card)
    assert (await chat.site.demo.shop.order("7001")).address.phone == "608-555-0123"


async def test_an_amount_that_cannot_be_read_gets_an_example_in_its_currency(shopping):
    chat = await shopping(order(3000, item("Tea bowl", 3000, currency="JPY")))
    for amount in ("10.5", "a lot"):
        assert (
            "write it like 1250."
            in (await chat.press("request_refund", "7001", amount=amount, reason="x")).text
        )


READS = """
class Mine:
    async def orders(self, owner, since, before, limit):
        return []
    async def order(self, order_id):
        return None
"""


@pytest.fixture
def adapter(tmp_path, monkeypatch, request):
    """Writes a module beside the configuration folder, and returns the setting that names its class."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    request.addfinalizer(lambda: sys.modules.pop("my_shop", None))
    return lambda source: (tmp_path / "my_shop.py").write_text(source) and "my_shop:Mine"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (READS, "ok    Mine: It can make: no changes."),
        ("import nowhere", "FAIL  WAYBILL_SHOP=my_shop:Mine could not be loaded: ModuleNotFoundError"),
        ("class Mine: pass", "FAIL  WAYBILL_SHOP=my_shop:Mine lacks `orders`, `order`."),
        (READS.replace("async def order(", "def order("), "write `order` with `async def`"),
        (READS + "    tools = ['cancel_order']", "lacks `apply`"),
        (READS + "    tools = ['cancel']\n    async def apply(self, write): ...", "no write tool: cancel."),
        (
            READS.replace("return None", "raise OSError('no route')"),
            "FAIL  Mine: `order` failed: OSError: no route",
        ),
        (READS.replace("return []", "return [1]"), "FAIL  Mine: `orders` must return an empty list"),
    ],
)
async def test_doctor_says_what_an_adapter_can_do_or_what_is_wrong_with_it(adapter, run, source, said):
    assert said in (await run("doctor", shop=adapter(source))).stdout


async def test_an_adapter_needs_only_two_reads_and_its_own_errors_are_an_outage(adapter, launch):
    site = await launch(demo=False, shop=adapter(READS.replace("return []", "raise OSError")))
    assert "can't look up products here" in (await site.ask("is the tent in stock?")).text
    reply = await site.ask("where is my order?")
    assert reply.card("handoff") and ("shop", "tool.adapter_OSError") in await site.spans(
        reply, "provider_call"
    )
    with pytest.raises(ConfigError, match="could not be loaded"):
        await launch(demo=False, shop="my_shop:Other")


async def test_the_trace_names_the_field_that_an_adapter_got_wrong(adapter, launch):
    source = "from tools.records import Item\n" + READS.replace("return []", "return [Item(id='1')]")
    site = await launch(demo=False, shop=adapter(source))
    assert await site.spans(await site.ask("my orders"), "bad_data") == [("Item.product_id", "missing")]
