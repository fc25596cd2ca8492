"""Turns each order's rows into an `Order`, or says which cell stands in the way."""

import re
from collections.abc import Iterator
from dataclasses import replace

from prompts.files import ConfigError
from tools.phones import NATIONAL_DIGITS, phone_digits
from tools.records import Address, Order
from tools.shops.spreadsheet import amounts, dates
from tools.shops.spreadsheet.cells import Cells, Habits
from tools.shops.spreadsheet.columns import AMOUNTS, DATES
from tools.shops.spreadsheet.goods import SEPARATORS, items_by_row, parcels_in, unsent, without_removed
from tools.shops.spreadsheet.payments import (
    beside_the_goods,
    is_payment_known,
    payments_of,
    progress_of,
    state_of,
    total_of,
)
from tools.shops.spreadsheet.rows import Row
from tools.shops.spreadsheet.table import Table

MAX_PROBLEMS = 10
AS_EXPORTED = re.compile(r"(\d\d/\d\d/\d\d)?")
# Taobao's: 浙江省 杭州市 西湖区 示例路1号(310000), with noughts for no postcode.
IN_ONE_CELL = re.compile(r"(?P<region>\S+) +(?P<city>\S+) +(?P<line1>.+?)(\(0+\)|\((?P<postcode>\d{6})\))?")


def read_orders(table: Table, groups: dict[str, list[Row]], habits: Habits) -> Iterator[Order]:
    """The orders by id, emptying `groups` to save memory. Problems are raised at the end, several at once."""

    def cells(columns: tuple[str, ...]) -> set[str]:
        places = [at for at, column in enumerate(table.columns) if column in columns]
        return {row[at] for rows in groups.values() for _, row in rows for at in places}

    platform, days = table.platform, cells(DATES)
    usual_order = platform.day_order if all(map(AS_EXPORTED.fullmatch, days)) else None
    habits = replace(
        habits,
        currency=habits.currency or platform.currency,
        day_order=habits.day_order or dates.day_order(days) or usual_order,
        decimal_mark=amounts.decimal_mark(cells(AMOUNTS)),
    )
    problems = []
    for order_id in sorted(groups):
        rows = [(number, dict(zip(table.columns, row, strict=True))) for number, row in groups.pop(order_id)]
        try:
            yield _order(order_id, Cells(table, habits, rows))
        except ConfigError as error:
            problems.append(str(error))
            if len(problems) == MAX_PROBLEMS:
                problems.append("There may be more.")
                break
    if problems:
        raise ConfigError("\n".join(problems))


def _order(order_id: str, cells: Cells) -> Order:
    _refuse_repeats(cells)
    placed_at = cells.moment("date")
    currency = cells.parse("currency", lambda text: amounts.currency_code(text or cells.habits.currency))
    progress = progress_of(cells)
    total = total_of(cells, currency, progress)
    status, paid = state_of(cells, progress)
    rows = items_by_row(cells, total)
    deliveries = (row.moment_if_any("delivered at") for row, _ in rows)
    phone, other_phone = [*_phones(cells), "", ""][:2]
    payments = payments_of(cells, paid, total, placed_at)
    refunded = sum(each.amount.minor for each in payments if each.kind == "refund")
    is_fully_refunded = refunded > 0 and refunded == total.minor
    is_partial = progress == "partly_shipped" and status == "shipped" and not is_fully_refunded
    if status == "shipped" and not is_partial:
        rows = without_removed(rows)
    return Order(
        id=order_id,
        customer_id=cells.text("customer id") or None,
        email=cells.parse("email", _email),
        phone=phone or cells.text("shipping phone"),
        other_phone=other_phone,
        status=status,
        partly_shipped=is_partial,
        unsent=unsent(rows) if is_partial and not refunded else None,  # a refunded line stays pending
        placed_at=placed_at,
        delivered_at=max(filter(None, deliveries), default=None),
        total=total,
        shipping=beside_the_goods(cells, currency),
        items=[item for _, item in rows if item],
        address=_address(cells),
        parcels=parcels_in(rows),
        payments=payments,
        payment_known=is_payment_known(cells, progress, paid),
    )


def _phones(cells: Cells) -> Iterator[str]:
    """The buyer's. A cell may have two."""
    for text in filter(None, map(cells.text, ("phone", "other phone"))):
        parts = SEPARATORS.split(text)
        if all(len(phone_digits(each)) >= NATIONAL_DIGITS for each in parts):
            yield from map(str.strip, parts)
        else:
            yield text


def _address(cells: Cells) -> Address:
    names = filter(None, map(cells.text, ("first name", "last name")))
    address = Address(
        name=cells.text("recipient") or " ".join(names),
        line1=cells.text("address"),
        line2=cells.text("address 2"),
        city=cells.text("city"),
        region=cells.text("region"),
        postcode=cells.text("postcode"),
        country=cells.text("country") or cells.table.platform.country,
        phone=cells.text("shipping phone"),
    )
    if (
        cells.table.platform.country == "CN"
        and not address.city
        and (parts := IN_ONE_CELL.fullmatch(address.line1))
    ):
        return address.model_copy(update=parts.groupdict(default=address.postcode))
    return address


def _refuse_repeats(cells: Cells) -> None:
    """Overlapping exports pasted together would double the items."""
    seen: dict[tuple[str, ...], int] = {}
    for number, row in cells.rows:
        if not row["total"] or not row.get("item"):
            continue
        values = tuple(row.values())
        if values in seen:
            raise ConfigError(
                f"Row {number} repeats row {seen[values]}: delete it, or add up the quantities."
            )
        seen[values] = number


def _email(text: str) -> str:
    if text and not re.fullmatch(r"[^\s@<>:,;]+@[^\s@<>,;]+", text):
        raise ValueError("give one address, such as ada@example.com, or leave it blank.")
    return text.lower()
