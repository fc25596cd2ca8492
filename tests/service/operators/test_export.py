import pytest
import yaml

from service.demo.sample import C1, C3, sample_records
from service.evals import scenarios
from service.evals.site import SealedSettings
from service.operators.export import stand_ins
from service.operators.export.disguise import Disguise
from service.store.tables import Conversation
from tools.records import Address

HOME = Address(name="Greta Lindqvist", line1="52 Kungsgatan", city="Uppsala", postcode="753 21", country="SE")


async def test_an_export_has_no_personal_details_and_runs(site, lead, tmp_path):
    for sample, real in (("1001", "A77120"), ("2001", "A77004")):
        await site.edit_order(sample, id=real, customer_id="greta", address=HOME)
    chat = await site.chat("greta")
    await chat.say("Greta here (greta@mail.test, 070-123 45 67). Where is WB2001009009? It goes to Uppsala.")
    await chat.confirm(
        await chat.press("change_address", "A77120", line1="3 Storgatan", city="Lund", country="SE")
    )
    await chat.confirm(await chat.say("Cancel order #a77120"))
    await site.waybill.takeover.take(chat.id, "lead")
    await chat.say("Only for the person.")

    path = f"/console/conversations/{chat.id}/scenario"
    assert f'<a href="{path}">Export as a scenario</a>' in await lead.get(f"/conversations/{chat.id}")
    text = await lead.get(path)
    assert "# Read the free text before you share this file" in text
    address = {"line1": "9 Birch Street", "city": "Madison", "country": "US"}
    assert yaml.safe_load(text)["steps"] == [
        {"chat": "c1"},
        {
            "say": "Customer 1 here (c1@example.com, +1 202 555 0101). "
            "Where is WB1002003004? It goes to Chicago.",
            "expect": {"cards": ["tracking"]},
        },
        {
            "press": {"intent": "change_address", "order_id": "1001", "values": address},
            "expect": {"cards": ["confirm"]},
        },
        {"confirm": True, "expect": {"receipt": "done"}},
        {"say": "Cancel order #1001", "expect": {"cards": ["confirm"]}},
        {"confirm": True, "expect": {"receipt": "done"}},
    ]
    (tmp_path / "exported.yaml").write_text(text)
    (scenario,) = scenarios.load(tmp_path).values()
    run = await scenarios.play("exported", scenario, SealedSettings(config_dir=tmp_path / "config"))
    assert (run.unmet, run.breaches) == ([], [])


async def test_an_export_needs_an_operator_and_the_shop(site, lead, sign_in):
    path = f"/console/conversations/{(await site.chat()).id}/scenario"
    assert (await (await sign_in(site, "onlooker", "viewer")).http.get(path)).status_code == 403
    await site.faults(shop="error")
    assert (await lead.http.get(path)).status_code == 503


@pytest.mark.parametrize(
    ("language", "typed", "shown"),
    [
        (
            "en",
            "My name is Ann Lee, at 12 Old Mill Rd, 02139",
            "My name is Customer 1, at 9 Birch Street, 00000",
        ),
        ("en", "1Z999AA10123456784 https://t.test/ann", "00000 https://example.com"),
        ("en", "Refund $12000.50 for 2026-03-01", "Refund $12000.50 for 2026-03-01"),
        ("zh", "我叫王小明，电话１３９１２３４５６７８", "我叫顾客 3，电话+86 138 0013 8000"),
        (
            "zh",
            "改成北京市朝阳区建国路88号2栋501室，邮箱wang@mail.test",
            "改成示例街 12 号，邮箱c3@example.com",
        ),
    ],
)
def test_details_that_no_order_holds_are_found_by_their_shape(language, typed, shown):
    assert Disguise(Conversation(language=language), [], [], []).text(typed) == shown


@pytest.mark.parametrize(("stand_in", "customer"), [(stand_ins.ENGLISH, C1), (stand_ins.CHINESE, C3)])
def test_the_stand_ins_are_the_sample_shops(clock, stand_in, customer):
    orders = [
        stand_ins.StandInOrder(
            order.id,
            order.status,
            order.items[0].product_id,
            *(each.tracking_number for each in order.parcels),
        )
        for order in sample_records(clock.now())
        if getattr(order, "customer_id", None) == customer.id
    ]
    address = customer.address.model_copy(update={"name": customer.name})
    assert stand_in == stand_ins.StandInCustomer(customer.id, customer.email, customer.phone, address, orders)
