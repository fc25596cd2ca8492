import csv
import io
import json

import pytest

from prompts.files import ConfigError
from tests.tools.shops.samples import TYPED
from tests.tools.shops.spreadsheet.conftest import as_csv, sheet
from tests.tools.shops.spreadsheet.exports import ETSY, SHOPIFY, TAOBAO, WOOCOMMERCE
from tests.tools.shops.spreadsheet.test_files import workbook

EXPORTS = {"Shopify": SHOPIFY, "Etsy": ETSY, "Taobao": TAOBAO, **WOOCOMMERCE}


def goods(order):
    return [(item.counted, str(item.price)) for item in order.items]


def test_shopifys_partial_order_knows_what_is_left_and_a_fulfilled_one_has_nothing_left(read):
    partial, whole = read(SHOPIFY)
    assert (partial.told_status, partial.still_to_ship) == ("partly_shipped", {"M1": 2})
    assert (whole.told_status, goods(whole)) == ("shipped", [("1 × Lamp", "40.00")])
    assert partial.phones == ["202 555 0101", "202 555 0102"]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("L1,fulfilled,Zoé", "L1,pending,Zoé", "partly_shipped"),  # part of a line has gone
        (",0.00,551,", ",24.00,551,", "partly_shipped"),
        (",0.00,551,", ",69.00,551,", "shipped"),
    ],
)
def test_nothing_is_said_to_be_on_its_way_that_may_have_gone_or_been_refunded(read, old, new, told):
    partial, _ = read(SHOPIFY.replace(old, new))
    assert (partial.told_status, partial.still_to_ship) == (told, {})


@pytest.mark.parametrize(
    ("columns", "shipping", "price"),
    [
        ({"Lineitem discount": "10.00"}, "5.00", "10.00"),
        ({"Shipping Discount": "5"}, "0.00", "15.00"),
        ({"shipping_tax_total": "1.35", "fee_total": "2", "fee_tax_total": "0.50"}, "8.85", "15.00"),
        ({"fee_total": "-2.00"}, "5.00", "15.00"),
    ],
)
def test_what_bears_on_a_returns_amount_is_read(read, columns, shipping, price):
    (order,) = read(sheet({"shipping": "5", "item": "Mug", "qty": "2", "price": "15", **columns}))
    assert (str(order.shipping), str(order.items[0].price)) == (shipping, price)


def test_a_payment_is_not_known_from_a_title_that_may_mean_cash_on_delivery(read):
    by_title = WOOCOMMERCE["Advanced Order Export"].replace(",Card,", ",Nachnahme,")
    assert [read(each)[0].payment_known for each in (by_title, WOOCOMMERCE["SkyVerge"])] == [False, True]


def test_etsys_adjusted_total_shows_a_refund_and_a_cell_may_have_two_phones(read):
    assert str(read(ETSY.replace(",,0.00,MUG", ",,21.10,MUG"))[0].refunded) == "10.00"
    assert read(sheet({"phone": "13912345678/13787654321"}))[0].phones == ["13912345678", "13787654321"]


@pytest.mark.parametrize("plugin", WOOCOMMERCE)
def test_each_woocommerce_plugins_export_is_read_whole(read, plugin):
    (order,) = read(WOOCOMMERCE[plugin])
    assert (order.id, order.status, order.customer_id) == ("77", "paid", None)
    assert (order.email, order.phone) == ("zoe@example.com", "+442079460000")
    assert str(order.address) == "Al Lund, 1 Elm Road, Leeds, LS1 4AP, GB"
    assert goods(order) == [("2 × Mug", "10.50"), ("1 × Lamp | Brass & oak: tall", "40.00")]
    assert (order.total.currency, *map(str, (order.total, order.shipping, order.refunded))) == (
        "GBP",
        "66.00",
        "5.00",
        "5.00",
    )


def test_cash_on_delivery_is_not_paid_while_woocommerce_processes_it(read):
    (order,) = read(WOOCOMMERCE["SkyVerge"].replace("5.00,GBP,stripe", "0,GBP,cod"))
    assert (order.status, order.payments) == ("unknown", [])


def test_woocommerces_tracking_numbers_are_read(read):
    tracking = json.dumps([{"tracking_provider": "Royal Mail", "tracking_number": "AB123456789GB"}])
    (order,) = read(sheet({"status": "completed", "meta:_wc_shipment_tracking_items": tracking}))
    assert [(each.carrier, each.tracking_number) for each in order.parcels] == [
        ("Royal Mail", "AB123456789GB")
    ]


def test_packed_items_that_make_no_sense_are_refused_by_their_cell(read):
    with pytest.raises(ConfigError, match="Row 2, line_item_1 'two mugs'"):
        read(sheet({"line_item_1": "two mugs"}))


def test_etsys_orders_have_shipped_if_they_have_a_date_for_that(read):
    sent, waiting = read(ETSY)
    assert (sent.status, waiting.status, sent.customer_id) == ("shipped", "paid", "zoelund")
    assert (f"{sent.placed_at:%B %d}", str(sent.refundable), sent.payment_known) == (
        "March 04",
        "31.10",
        True,
    )
    assert (goods(sent), goods(waiting)) == ([("2 × MUG-1", "12.00")], [])
    assert str(sent.address) == "Zoé Lund, 1 Elm Road, Salem, OR, 97301, United States"


def test_taobaos_goods_phones_and_times_are_all_kept(read):
    sent, partial, closed = read(TAOBAO.encode("gbk"), zone="Asia/Shanghai")
    assert (sent.total.currency, sent.phones, goods(sent)) == (
        "CNY",
        ["13800138000", "0571-88880000"],
        [("2 × 白瓷茶杯", "40.00")],
    )
    assert (sent.parcels[0].tracking_number, f"{sent.payments[0].at:%H:%M}") == ("773000000001", "01:05")
    assert str(sent.address) == "王芳, 西湖区 示例路1号, 杭州市, 浙江省, 310000, CN"
    assert (partial.told_status, partial.customer_id, partial.address.city) == (
        "partly_shipped",
        None,
        "苏州市",
    )
    assert goods(partial) == [("1 × 白瓷茶杯，紫砂壶 (× 3)", "150.00")]
    assert (closed.status, str(closed.total), str(closed.refunded)) == ("cancelled", "40.00", "40.00")


@pytest.mark.parametrize("platform", EXPORTS)
def test_an_export_gives_the_same_orders_however_it_is_saved_again(read, platform):
    header, *rows = csv.reader(io.StringIO(EXPORTS[platform]))
    for saved in [
        as_csv([header, *rows], ";").encode("gb18030" if platform == "Taobao" else "cp1252"),
        as_csv([header, *rows], "\t").encode("utf-16"),
        as_csv([["Orders, March"], [], [name.upper() for name in header], *rows, []]).encode("utf-8-sig"),
        as_csv([row[::-1] for row in (header, *rows)]),
        workbook([header, *([cell.strip('="') for cell in row] for row in rows)]),
    ]:
        assert read(saved) == read(EXPORTS[platform])


async def test_a_phone_that_excel_has_rounded_is_left_out_and_named(run, launch, tmp_path):
    (tmp_path / "good.csv").write_text(SHOPIFY)
    (tmp_path / "saved.csv").write_text(SHOPIFY.replace("+5511912345678", '"5,51E+12"'))
    result = await run("import saved.csv --dry-run --json")
    assert [order["phone"] for order in json.loads(result.stdout)] == ["202 555 0101", ""]
    assert "Row 4, Phone '5,51E+12'" in result.stderr

    for name in ("good", "saved"):
        await run(f"import {name}.csv")
    assert (await (await launch(demo=False)).waybill.sources.shop.order("KT-1002")).phone == "+5511912345678"


def test_a_rounded_phone_is_refused_where_nothing_else_proves_the_order(read):
    with pytest.raises(ConfigError, match=r"Row 2, phone '5.51E\+12': the spreadsheet has rounded it"):
        read(sheet({"email": "", "phone": "5.51E+12"}))


async def test_a_column_that_matters_is_named_apart_from_those_that_do_not(run, tmp_path):
    others = {f"Note {n}": "" for n in range(40)}
    (tmp_path / "orders.csv").write_text(sheet({"Buyer's cell phone": "1", "Trakcing": "1", **others}))
    notes = (await run("import orders.csv --dry-run")).stderr
    assert "The column Buyer's cell phone was not read. If it holds the phone, rename it to Phone." in notes
    assert "rename it to Tracking number" in notes and "Note 7" not in notes


@pytest.mark.parametrize(("written", "amount"), [("4.200E+01", "42.00"), ("1,2999e2", "129.99")])
def test_an_amount_in_scientific_notation_is_read(read, written, amount):
    assert str(read(sheet({"total": written}))[0].total) == amount


@pytest.mark.parametrize("written", ["1.300E+02", "1.23E+06", "1E+999999"])
def test_one_that_may_have_lost_its_cents_is_refused(read, written):
    with pytest.raises(ConfigError, match="may have rounded"):
        read(sheet({"total": written}))


async def test_one_of_several_goods_that_count_as_one_is_not_cancelled_with_the_rest(run, launch, tmp_path):
    (tmp_path / "orders.csv").write_text(TAOBAO.replace("卖家部分发货", "买家已付款").replace("t**7", "li"))
    await run("import orders.csv")
    reply = await (await launch(demo=False)).ask("紫砂壶不要了", "li")
    assert (reply.all("confirm"), "人工客服" in reply.text) == ([], True)


async def test_a_second_phone_finds_its_customer_and_is_erased(run, launch, tmp_path):
    (tmp_path / "orders.csv").write_text(TAOBAO.replace("卖家已发货，等待买家确认", "交易成功"))
    await run("import orders.csv")
    assert "orders in the built-in shop: 2" in (await run("forget 0571-88880000 --as phone")).stdout
    order = await (await launch(demo=False)).waybill.sources.shop.order("2610000000000000001")
    assert order.phones == []


async def test_a_change_of_address_outlasts_an_export_that_adds_the_recipients_phone(run, launch, tmp_path):
    row = {"customer id": "7", "address": "1 Elm Road", "city": "Salem", "country": "US"}
    (tmp_path / "first.csv").write_text(sheet(row))
    (tmp_path / "second.csv").write_text(sheet(row | {"shipping phone": "202 555 0102"}))
    await run("import first.csv")
    site = await launch(demo=False)
    chat = await site.chat("7")
    paused = await chat.confirm(await chat.press("change_address", "1001", **TYPED))
    await site.waybill.actions.approve(await site.action(paused), "lead")
    await run("import second.csv")
    assert "9 Birch Street" in (await chat.press("track_order", "1001")).card("order")["address"]


@pytest.mark.parametrize("commands", [("forget", "import"), ("import", "forget", "import")], ids=" ".join)
@pytest.mark.parametrize(
    ("intent", "street"), [("cancel_order", "•••"), ("change_address", "9 Birch Street")]
)
async def test_an_export_that_is_behind_undoes_neither_an_erasure_nor_a_change(
    run, launch, tmp_path, commands, intent, street
):
    row = {"customer id": "7", "address": "1 Elm Road", "city": "Salem", "country": "US"}
    (tmp_path / "orders.csv").write_text(sheet(row))
    await run("import orders.csv")
    site = await launch(demo=False)
    chat = await site.chat("7")
    paused = await chat.confirm(await chat.press(intent, "1001", **TYPED))
    await site.waybill.actions.approve(await site.action(paused), "lead")
    for command in commands:
        done = await run({"forget": "forget 7", "import": "import orders.csv"}[command])
        assert (done.exit_code, "Still to ship" in done.stdout and intent == "cancel_order") == (0, False)
    assert street in (await (await site.chat("7")).press("track_order", "1001")).card("order")["address"]
