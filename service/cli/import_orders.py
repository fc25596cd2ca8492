import sys
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import click

from fallbacks.database import Database
from prompts.files import ConfigError
from prompts.profile import Profile
from service.cli.common import current_clock, current_settings, runs
from service.customers.erasure import kept_erased
from service.store import action_rows
from service.store.done_changes import laid_over
from service.store.setup import open_database, prepare
from tools.shops.builtin.shop import BuiltinShop
from tools.shops.spreadsheet.cells import Habits
from tools.shops.spreadsheet.dates import DayOrder
from tools.shops.spreadsheet.orders import read_orders
from tools.shops.spreadsheet.rows import AS_TEXT, by_order
from tools.shops.spreadsheet.store import save
from tools.shops.spreadsheet.table import Table, open_table
from tools.shops.spreadsheet.unread import notes_on_columns

MOST_NAMED = 10


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--dry-run", is_flag=True, help="Check the file, and store nothing.")
@click.option("--json", "as_json", is_flag=True, help="With --dry-run, print the orders as read.")
@click.option("--currency", default="", metavar="USD", help="For orders that name none.")
@click.option("--dates", type=click.Choice(["dmy", "mdy", "ymd"]), help="How to read 01/02/2026.")
@click.option("--encoding", metavar="NAME", help="Of a CSV file, such as cp1252 or gb18030.")
@runs
async def import_orders(
    file: Path, dry_run: bool, as_json: bool, currency: str, dates: DayOrder | None, encoding: str | None
) -> None:
    """Copy orders from a platform's export, or your own CSV or xlsx file, into the built-in shop."""
    if as_json and not dry_run:
        raise click.UsageError("--json goes with --dry-run.")
    settings = current_settings()
    if settings.shop != "builtin":
        raise ConfigError(f"WAYBILL_SHOP is {settings.shop}, so imported orders would not be used. Unset it.")
    zone = Profile.load([settings.config_dir]).time_zone
    try:
        table = open_table(file, encoding)
        _note(f"Reading {table.source}. Times without a zone are in {zone}.")
        records = _read(table, Habits(zone, currency, dates))
    except ConfigError as error:
        raise ConfigError(f"Nothing was imported from {file}.\n{error}") from error
    count = len(records)
    if as_json:
        click.echo(("[\n" + ",\n".join(records) + "\n]").encode())  # JSON is UTF-8 in any locale
    elif dry_run:
        click.echo(f"Orders read: {count:,}. Nothing was stored.")
    else:
        with open_database(settings, demo=False) as database:
            await prepare(database, demo=False)
            _note(f"Saving to {database.engine.url}")
            now = current_clock().now()
            saved_at = min(now, _last_saved(file))
            known = await save(database, records, table, saved_at, partial(kept_erased, now))
            warnings = await _disagreements(database, saved_at)
        click.echo(f"Orders imported: {count:,} ({count - known:,} new, {known:,} updated).")
        for warning in warnings:
            click.echo(warning)


def _read(table: Table, habits: Habits) -> list[str]:
    """The orders as JSON, which takes far less memory than the objects."""
    for note in notes_on_columns(table):
        _note(note)
    with click.progressbar(
        table.rows, label="Rows  ", file=sys.stderr, show_pos=True, update_min_steps=500
    ) as rows:
        groups = by_order(table, rows)
    spoilt = [cell for cells in table.left_out.values() for cell in cells]
    for cell in spoilt[:MOST_NAMED]:
        _note(f"{cell}: left out, since the spreadsheet has rounded it. {AS_TEXT}")
    if len(spoilt) > MOST_NAMED:
        _note(f"So were {len(spoilt) - MOST_NAMED:,} more.")
    records, unknown, ownerless, maybe_unpaid = [], 0, 0, 0
    orders = read_orders(table, groups, habits)
    with click.progressbar(orders, len(groups), label="Orders", file=sys.stderr, update_min_steps=500) as bar:
        for order in bar:
            records.append(order.model_dump_json(exclude={"copied_at"}))
            unknown += order.status == "unknown"
            ownerless += not (order.customer_id or order.email or order.phone)
            maybe_unpaid += not order.payment_known
    if maybe_unpaid:
        _note(f"Orders whose payment is not known, for lack of a Payment status column: {maybe_unpaid:,}.")
    if unknown:
        _note(f"Orders that are unpaid, refunded or unclear, and so have the status unknown: {unknown:,}.")
    if ownerless:
        _note(f"Orders with no customer id, email or phone to find them by: {ownerless:,}.")
    return records


async def _disagreements(database: Database, copied_at: datetime) -> list[str]:
    """Between the orders of this import and what the journal has done to them."""
    shop, behind, shipped_anyway = BuiltinShop(database, [], current_clock()), [], []
    for record in sorted(await database.read(action_rows.records_with_done_changes)):
        order = await shop.order(record.removeprefix("order:"))
        if not order or order.copied_at != copied_at:
            continue
        done = await database.read(action_rows.done_on, [record])
        was_cancelled = any(action.plan.changes.get("status") == "cancelled" for action in done)
        if was_cancelled and order.status in ("shipped", "delivered"):
            shipped_anyway.append(order.id)
        elif laid_over(order, done) != order:
            behind.append(order.id)

    warnings = []
    if behind:
        warnings.append(
            "The file does not show a refund or change that was made through Waybill to these orders, so "
            f"that is kept: {', '.join(behind)}. Check that it was made in the real shop too."
        )
    if shipped_anyway:
        warnings.append(
            "These orders were cancelled through Waybill, but the file has them shipped: "
            f"{', '.join(shipped_anyway)}. Their customers may have both the goods and a refund."
        )
    return warnings


def _last_saved(file: Path) -> datetime:
    """Customers are told how old the copy is, and importing an old file makes it no younger."""
    return datetime.fromtimestamp(file.stat().st_mtime, UTC)


def _note(text: str) -> None:
    click.echo(text, err=True)
