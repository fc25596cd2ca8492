"""Finds the header, and gathers the rows under it by order."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from prompts.files import ConfigError
from tools.order_numbers import normalize
from tools.shops.spreadsheet.columns import CODES, NUMBERED, REQUIRED, columns_in, key
from tools.shops.spreadsheet.files import SPLIT, BrokenQuotes, Number, Rows, readings

HEADER_WITHIN = 50
MAX_ORDERS = 200_000
BLANKS = {"-", "--", "—", "n/a", "#n/a", "null", "none", "nan", "无"}
TOTALS = re.compile(r"(grand|sub)?totals?|sum|合计|总计|小计")
INVISIBLE = re.compile("[\x00\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+|\d[.,]\d+E\d+", re.I)
# A code in a column that is formatted as numbers: 1,001 or 1 001,00 or 1001.0.
FORMATTED = re.compile(r"([1-9]\d{0,2}(?:[,.'’\s]\d{3})+)(?:[.,]00?)?|(\d+)[.,]00?")

# A row's number, and its cells in the order of `Table.columns`. Tuples, since every row is held at once.
Row = tuple[int, tuple[str, ...]]


@dataclass(frozen=True)
class Table:
    source: str
    header: list[str]
    columns: dict[str, int]
    rows: Rows

    @property
    def unread(self) -> list[str]:
        return [name for at, name in enumerate(self.header) if name and at not in self.columns.values()]

    def problem(self, row: int, column: str, value: str, fix: str) -> ConfigError:
        name = self.header[self.columns[column]] if column in self.columns else column
        shown = repr(value[:60]) if value else "is blank"
        return ConfigError(f"Row {row}, {name} {shown}: {fix}")


def open_table(path: Path, encoding: str | None = None) -> Table:
    candidates = (_under_header(source, rows) for source, rows in readings(path, encoding))
    tables = [table for table in candidates if table]
    if not tables:
        raise ConfigError(
            f"No header in the first {HEADER_WITHIN} rows. The file must be xlsx or CSV, "
            "with the columns Order number, Order date, Status, Total and Email."
        )
    table, *others = sorted(tables, key=lambda table: len(_missing(table)))
    if missing := _missing(table):
        raise ConfigError(
            f"No column for: {'; '.join(missing)}. Add it, or rename one of: {', '.join(table.header)}."
        )
    if others and not _missing(others[0]):
        raise ConfigError(f"Both {table.source} and {others[0].source} hold orders. Save each as a file.")
    keys = [key(name) for name in table.header]
    for at in table.columns.values():
        if keys.count(keys[at]) > 1:
            raise ConfigError(f"Two columns are called {table.header[at]}. Rename or delete one.")
    return table


def _under_header(source: str, rows: Rows) -> Table | None:
    with suppress(BrokenQuotes):  # under the wrong separator, sound quotes look broken
        for _, cells in islice(rows, HEADER_WITHIN):
            columns = columns_in(cells)
            if len(columns) >= 3:
                return Table(source, [cell.strip() for cell in cells], columns, rows)
    return None


def _missing(table: Table) -> list[str]:
    return [" or ".join(group) for group in REQUIRED if table.columns.keys().isdisjoint(group)]


def by_order(table: Table, rows: Iterable[tuple[int, list[str]]]) -> dict[str, list[Row]]:
    """An order's rows need not be together: people sort sheets."""
    orders: dict[str, list[Row]] = {}
    width = len(table.header)
    for number, cells in rows:
        if extra := "".join(cells[width:]).strip():
            raise ConfigError(
                f"Row {number} has more cells than the header, ending in {extra[:60]!r}. "
                "Put quotes around a value that holds the separator."
            )
        cells += [""] * (width - len(cells))
        row = {column: _clean(cells[at]) if cells[at] else "" for column, at in table.columns.items()}
        if not any(row.values()) or _is_totals_or_header(table, cells, row):
            continue
        for column in CODES:
            if code := row.get(column):
                if ROUNDED.fullmatch(code):
                    fix = "the spreadsheet has rounded it. Format the column as Text, and enter it again."
                    raise table.problem(number, column, code, fix)
                if column in NUMBERED and (formatted := FORMATTED.fullmatch(code)):
                    grouped, ungrouped = formatted.groups()
                    row[column] = re.sub(r"\D", "", grouped) if grouped else ungrouped
        if not (order_id := normalize(row["order"])):
            fix = "give every row its order number, or delete the row if it is not part of an order."
            raise table.problem(number, "order", "", fix)
        orders.setdefault(order_id, []).append((number, tuple(row.values())))
        if len(orders) > MAX_ORDERS:
            raise ConfigError(f"The file has more than {MAX_ORDERS:,} orders. {SPLIT}")
    if not orders:
        raise ConfigError("There are no orders under the header.")
    return orders


def _is_totals_or_header(table: Table, cells: list[str], row: dict[str, str]) -> bool:
    """A totals row, or the header again where two exports were joined."""
    if any(map(str.isdigit, row["order"])):
        return False
    label = key(next(cell for cell in cells if cell.strip()))
    if TOTALS.fullmatch(label):
        return True
    return [key(cell) for cell in cells[: len(table.header)]] == [key(name) for name in table.header]


@lru_cache(2**14, typed=True)  # saves memory as well as time: equal cells share one string
def _clean(cell: str) -> str:
    if isinstance(cell, Number):
        return cell
    text = cell.strip() if cell.isascii() else INVISIBLE.sub("", cell).replace("\xa0", " ").strip()
    # Exporters write '01234, `01234 or ="01234" to make Excel keep the digits.
    if text.startswith(("'", "`")) and text[1:].lstrip("+#")[:1].isdigit():
        text = text[1:]
    elif text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    return "" if text.lower() in BLANKS else text
