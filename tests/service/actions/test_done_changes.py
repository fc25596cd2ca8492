"""What the journal did counts, whatever an imported file says."""

import pytest

from service.store.tables import Action
from tests.service.actions.conftest import NEW_ADDRESS

HEADER = (
    "Order number,Order date,Status,Total,Currency,Customer ID,Item,SKU,Price,Address,City,Country,Refunded\n"
)


def export(refunded="", second="paid", third="delivered", street="1 Old Road"):
    rows = [("501", "delivered", refunded), ("502", second, ""), ("503", third, ""), ("504", "paid", "")]
    return HEADER + "".join(
        f"{number},2026-03-10,{status},100.00,USD,c1,Lamp,LAMP,100.00,{street},Reno,US,{amount}\n"
        for number, status, amount in rows
    )


@pytest.fixture
def load(run, tmp_path):
    async def load(**changes):
        (tmp_path / "orders.csv").write_text(export(**changes))
        result = await run("import orders.csv")
        assert result.exit_code == 0, result.output
        return result.stdout

    return load


async def approved(chat, intent, order_id, **values):
    paused = await chat.confirm(await chat.press(intent, order_id, **values))
    assert (await chat.site.waybill.actions.approve(await chat.site.action(paused), "lead")).state == "done"


@pytest.fixture
async def chat(launch, load):
    """A customer whose imported orders have been refunded, cancelled and returned."""
    await load()
    chat = await (await launch(demo=False)).chat()
    await approved(chat, "request_refund", "501", amount="30")
    await approved(chat, "cancel_order", "502")
    await approved(chat, "return_or_exchange", "503", all="")
    return chat


async def statuses(chat):
    return {card["order_id"]: card["status"] for card in (await chat.press("list_orders")).all("order")}


async def test_an_older_export_takes_nothing_back_and_the_import_names_those_orders(chat, load):
    assert "kept: 501, 502, 503." in await load()
    assert await statuses(chat) == {
        "501": "delivered",
        "502": "cancelled",
        "503": "return_requested",
        "504": "paid",
    }
    assert "$30.00 for order 501 was refunded" in (await chat.press("refund_status", "501")).text

    assert "already made" in (await chat.press("cancel_order", "502")).text
    assert "already made" in (await chat.press("return_or_exchange", "503", all="")).text
    assert "which is 70.00 USD" in (await chat.press("request_refund", "501", amount="100")).text
    assert "which is 0.00 USD" in (await chat.press("request_refund", "502", amount="1")).text
    assert sum(action.state == "proposed" for action in await chat.site.rows(Action)) == 0


async def test_refunds_made_on_an_older_copy_still_add_up(chat, load):
    await load()
    await approved(chat, "request_refund", "501", amount="10")
    told = (await chat.press("refund_status", "501")).text
    assert ("$30.00" in told, "$10.00" in told, told.count("was refunded")) == (True, True, 2)
    await load()
    assert "which is 60.00 USD" in (await chat.press("request_refund", "501", amount="61")).text


@pytest.mark.parametrize(("refunded", "left"), [("30.00", "70.00"), ("45.00", "55.00"), ("10.00", "70.00")])
async def test_a_refund_that_the_export_shows_is_not_counted_twice(chat, load, refunded, left):
    assert ("501" in await load(refunded=refunded)) == (refunded == "10.00")
    assert f"which is {left} USD" in (await chat.press("request_refund", "501", amount="99")).text


async def test_an_export_that_has_moved_on_is_believed(chat, load):
    assert "the file has them shipped: 502." in await load(second="shipped", third="cancelled")
    found = await statuses(chat)
    assert (found["502"], found["503"]) == ("shipped", "cancelled")


async def test_the_last_address_is_kept_unless_the_export_has_a_third(chat, load):
    for street in ("2 New Street", "3 Newer Street"):
        await approved(chat, "change_address", "504", **NEW_ADDRESS | {"line1": street})
    for in_file, shown in [("1 Old Road", "3 Newer Street"), ("9 Staff Road", "9 Staff Road")]:
        await load(street=in_file)
        assert shown in (await chat.press("track_order", "504")).card("order")["address"]


async def test_saying_that_it_was_done_in_the_real_shop_never_asks_for_it_again(chat):
    cards = [
        await chat.confirm(await chat.press("request_refund", "504", amount=each)) for each in ("20", "15")
    ]
    states = [
        (await chat.site.waybill.actions.approve(await chat.site.action(card), "lead")).state
        for card in cards
    ]
    assert states == ["done", "done"]
    assert "which is 65.00 USD" in (await chat.press("request_refund", "504", amount="99")).text


@pytest.mark.parametrize("amount", ["30", "100"])
async def test_what_an_import_shows_before_it_is_approved_is_done_once(launch, load, amount):
    await load()
    chat = await (await launch(demo=False)).chat()
    refund = await chat.confirm(await chat.press("request_refund", "501", amount=amount))
    cancel = await chat.confirm(await chat.press("cancel_order", "502"))
    await load(refunded=f"{amount}.00", second="cancelled")
    for card in (refund, cancel):
        assert (await chat.site.waybill.actions.approve(await chat.site.action(card), "lead")).state == "done"
    for order_id in ("501", "502"):
        assert (await chat.press("refund_status", order_id)).text.count("was refunded") == 1
