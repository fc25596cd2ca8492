import json
import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from fallbacks.database import Database
from service.cli import import_orders
from service.settings import Settings
from service.store.setup import prepare
from tests.console import paused_refund
from tests.tools.shops.spreadsheet.conftest import CLEAN, SHOPIFY, sheet
from tools.shops.builtin.shop import BuiltinShop
from tools.shops.spreadsheet import store
from tools.viewer import Viewer


@pytest.fixture
def load(run, tmp_path, monkeypatch, clock):
    monkeypatch.setattr(import_orders, "current_clock", lambda: clock)

    async def load(text, options="", **settings):
        (tmp_path / "orders.csv").write_text(text, encoding="utf-8")
        return await run(f"import orders.csv {options}", **settings)

    return load


@pytest.fixture
def shop(tmp_path, clock):
    with Database(f"sqlite:///{tmp_path}/data/waybill.db") as database:
        yield BuiltinShop(database, [], clock)


async def test_imported_orders_are_found_by_owner_and_date(load, shop, clock, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/shop.yaml").write_text("time_zone: Europe/Berlin")
    assert (await load(CLEAN)).stdout == "Orders imported: 2 (2 new, 0 updated).\n"
    placed = datetime(2026, 3, 2, 8, 30, tzinfo=UTC)
    [order] = await shop.orders(Viewer(customer_id="c1"), placed, placed.replace(minute=31), 10)
    assert (order.id, order.placed_at, order.copied_at) == ("1001", placed, clock.now())
    [order] = await shop.orders(Viewer(verified_email="bo@example.com"), None, None, 10)
    assert order.id == "1002"


async def test_importing_again_updates_and_keeps_what_the_file_has_no_column_for(load, shop, clock):
    await load(CLEAN.replace("shipped", "delivered"))
    clock.advance(days=1)
    assert (await load(SHOPIFY)).stdout == "Orders imported: 2 (1 new, 1 updated).\n"
    [order] = await shop.orders(Viewer(customer_id="c1"), None, None, 10)
    assert (order.items[0].name, order.status, order.copied_at) == ("Table", "delivered", clock.now())
    assert [parcel.tracking_number for parcel in order.parcels] == ["WB1001000001", "123456789012"]


async def test_a_blank_cell_clears_but_a_missing_column_does_not_undo_a_refund(load, shop):
    await load(sheet({"tracking": "WB11111111", "refunded": "10"}))
    await load(sheet({"tracking": ""}))
    order = await shop.order("1001")
    assert (order.parcels, order.refunded.minor) == ([], 1000)


async def test_a_bad_row_stores_nothing(load, tmp_path):
    result = await load(CLEAN.replace("paid", "sorted"))
    assert result.exit_code == 1
    assert "Nothing was imported from orders.csv.\nRow 4, Status 'sorted'" in result.stderr
    assert not (tmp_path / "data").exists()


async def test_a_database_error_part_way_stores_nothing(load, shop, tmp_path, monkeypatch):
    await load(sheet({}))
    with closing(sqlite3.connect(tmp_path / "data/waybill.db")) as connection:
        connection.execute(
            "CREATE TRIGGER full BEFORE INSERT ON shop_order WHEN NEW.id = '1002' "
            "BEGIN SELECT RAISE(ABORT, 'disk full'); END"
        )
    monkeypatch.setattr(store, "BATCH", 1)
    assert "disk full" in (await load(CLEAN)).stderr
    assert (await shop.order("1001")).total.minor == 4200


async def test_the_server_can_write_while_orders_are_prepared(load, tmp_path, monkeypatch):
    def row(order, real=store._row):
        with closing(sqlite3.connect(tmp_path / "data/waybill.db", timeout=0)) as server, server:
            server.execute("INSERT INTO shop_write (key) VALUES (?)", [order.id])
        return real(order)

    monkeypatch.setattr(store, "BATCH", 1)
    monkeypatch.setattr(store, "_row", row)
    assert (await load(CLEAN)).stdout == "Orders imported: 2 (2 new, 0 updated).\n"


async def test_a_dry_run_prints_the_same_orders_every_time_and_touches_nothing(load, clock, tmp_path):
    first = await load(CLEAN, "--dry-run --json")
    clock.advance(days=1)
    assert (await load(CLEAN, "--dry-run --json")).stdout == first.stdout
    assert [(o["id"], o["total"]["minor"]) for o in json.loads(first.stdout)] == [
        ("1001", 125950),
        ("1002", 4200),
    ]
    assert (await load(CLEAN, "--json")).exit_code == 2
    assert not (tmp_path / "data").exists()


async def test_what_may_be_a_mistake_is_pointed_out(load):
    result = await load(sheet({"Trakcing": "WB11111111", "status": "unpaid", "email": ""}), "--dry-run")
    assert result.stdout == "Orders read: 1. Nothing was stored.\n"
    for note in ("The column Trakcing was not read.", "status unknown: 1.", "find them by: 1."):
        assert note in result.stderr


async def test_a_remote_shop_is_refused(load, monkeypatch):
    monkeypatch.setattr(
        import_orders, "current_settings", lambda: Settings().model_copy(update={"shop": "shopify"})
    )
    assert "WAYBILL_SHOP is shopify" in (await load(CLEAN)).stderr


async def test_the_demos_database_is_refused(load, tmp_path):
    url = f"sqlite:///{tmp_path}/demo.db"
    with Database(url) as database:
        await prepare(database, demo=True)
    assert "belongs to the demo" in (await load(CLEAN, database_url=url)).stderr


@pytest.mark.parametrize(
    ("cells", "is_known"),
    [({}, False), ({"payment status": "paid"}, True), ({"paid at": "2026-03-02"}, True)],
)
async def test_an_operator_sees_when_the_file_does_not_show_a_payment(load, launch, sign_in, cells, is_known):
    result = await load(sheet({"status": "shipped", "customer id": "c1"} | cells))
    site = await launch(demo=False)
    await paused_refund(site, order_id="1001")
    lead = await sign_in(site)
    page = await lead.get(f"/items/{(await lead.ticket()).reference}")
    assert ("Payment is not known" not in page, "not known" not in result.stderr) == (is_known, is_known)


async def test_a_copy_is_as_old_as_its_file(load, run, shop, tmp_path, clock):
    await load(CLEAN, "--dry-run")
    saved_at = datetime(2026, 3, 10, tzinfo=UTC)
    os.utime(tmp_path / "orders.csv", (0, saved_at.timestamp()))
    await run("import orders.csv")
    assert (await shop.order("1001")).copied_at == saved_at


async def test_an_import_that_loses_postgresql_half_way_stores_nothing(load, postgres, monkeypatch):
    url, kept_erased, batches = postgres.new_database(), import_orders.kept_erased, []

    def restart_at_the_second(*arguments):
        batches.append(arguments)
        if len(batches) == 2:
            postgres.restart()
        return kept_erased(*arguments)

    monkeypatch.setattr(store, "BATCH", 1)
    monkeypatch.setattr(import_orders, "kept_erased", restart_at_the_second)
    assert "Nothing was imported" in (await load(CLEAN, database_url=url)).stderr
    assert (await load(CLEAN, database_url=url)).stdout == "Orders imported: 2 (2 new, 0 updated).\n"
