"""Writes imported orders to the built-in shop: all of them or none."""

from collections.abc import Callable, Collection, Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import DateTime, bindparam, text
from sqlmodel import Session, col, select

from fallbacks.database import Database
from fallbacks.errors import FatalError
from tools.records import Order
from tools.shops.builtin.tables import OrderRow
from tools.shops.spreadsheet.columns import PHONES
from tools.shops.spreadsheet.table import Table

BATCH = 500
# SQLite and PostgreSQL spell these alike.
CREATE = text("CREATE TEMPORARY TABLE staged AS SELECT * FROM shop_order WHERE false")
STAGE = text(
    "INSERT INTO staged (id, customer_id, email, placed_at, record) "
    "VALUES (:id, :customer_id, :email, :placed_at, :record)"
).bindparams(bindparam("placed_at", type_=DateTime(timezone=True)))
UPSERT = text(
    "INSERT INTO shop_order SELECT * FROM staged WHERE true "
    "ON CONFLICT (id) DO UPDATE SET customer_id = excluded.customer_id, email = excluded.email, "
    "placed_at = excluded.placed_at, record = excluded.record"
)
# A field keeps its earlier value when the file has none of its columns.
COLUMNS_OF = {
    "customer_id": {"customer id"},
    "email": {"email"},
    "phone": set(PHONES),
    "other_phone": set(PHONES),
    "items": {"item", "sku"},
    "address": {"address", "city"},
    "parcels": {"tracking number"},
    "delivered_at": {"delivered at"},
}


async def save(
    database: Database,
    records: list[str],
    table: Table,
    copied_at: datetime,
    kept_erased: Callable[[Session, list[Order]], list[Order]],
) -> int:
    """Store the orders, emptying `records` (their JSON) to save memory. Returns how many were updates."""
    columns = table.columns
    kept = [field for field, sources in COLUMNS_OF.items() if sources.isdisjoint(columns)]

    count = len(records)

    def copy(session: Session) -> int:
        if len(records) < count:  # it is being run again, without the records that it has used up
            raise FatalError(
                "tool", "database_down", "Nothing was imported: the database broke off. Try again."
            )
        known = 0
        # SQLite has one writer at a time. Filling a temporary table takes no lock, so the server
        # waits for one statement only.
        with database.engine.connect() as connection:
            connection.detach()  # closing it then drops the table, whatever happens
            connection.execute(CREATE)
            for orders in _batches(records):
                ids = [order.id for order in orders]
                query = select(OrderRow.id, OrderRow.record).where(col(OrderRow.id).in_(ids))
                stored = dict(session.exec(query).all())
                known += len(stored)
                for order in orders:
                    order.copied_at = copied_at
                    if order.id in stored:
                        earlier = Order.model_validate(stored[order.id])
                        _carry_over(earlier, order, kept, columns)
                        if order.id in table.left_out:
                            _keep_phones(earlier, order)
                connection.execute(STAGE, [_row(order) for order in kept_erased(session, orders)])
            connection.commit()
            connection.execute(UPSERT)
            connection.commit()
        return known

    return await database.read(copy)


def _batches(records: list[str]) -> Iterator[list[Order]]:
    while records:
        yield [Order.model_validate_json(record) for record in records[:BATCH]]
        del records[:BATCH]


def _carry_over(earlier: Order, order: Order, kept: list[str], columns: Collection[str]) -> None:
    """Keep what the stored order knows and this file does not say."""
    if earlier.total.currency != order.total.currency:
        kept = [field for field in kept if field != "items"]
    for field in kept:
        setattr(order, field, getattr(earlier, field))
    # Shopify's export still says "fulfilled" after delivery, so a delivered order stays delivered.
    if earlier.status == "delivered" and order.status == "shipped" and "tracking number" not in columns:
        order.status = "delivered"
    if order.status in ("paid", "shipped") and "delivered_at" in kept:
        order.delivered_at = None
    # A stored order that lacks `payment_known` has only its default, which proves nothing.
    was_shown_paid = (
        "payment_known" in earlier.model_fields_set and earlier.payment_known and earlier.payments
    )
    if was_shown_paid and earlier.total == order.total:
        order.payment_known = True
    if (
        "refunded" not in columns
        and earlier.total == order.total
        and earlier.refunded.minor > order.refunded.minor
    ):
        order.payments = earlier.payments


def _keep_phones(earlier: Order, order: Order) -> None:
    """A file in which one is spoilt must not wipe the good one."""
    order.phone, order.other_phone = earlier.phone or order.phone, earlier.other_phone or order.other_phone
    order.address.phone = order.address.phone or earlier.address.phone


def _row(order: Order) -> dict[str, Any]:
    return {
        "id": order.id,
        "customer_id": order.customer_id,
        "email": order.email.lower(),
        "placed_at": order.placed_at,
        "record": order.model_dump_json(),
    }
