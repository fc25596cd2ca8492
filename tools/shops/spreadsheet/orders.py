"""Turns each order's rows into an `Order`, or says which cell stands in the way."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from typing import TypeVar

from prompts.files import ConfigError
from tools.money import Money
from tools.records import Address, Item, Order, Parcel, Payment, Status
from tools.shops.spreadsheet import amounts, dates
from tools.shops.spreadsheet.columns import AMOUNTS, DATES, PAYMENT_WORDS, STATUS_WORDS, Paid, Progress, key
from tools.shops.spreadsheet.table import Row, Table

T = TypeVar("T")
MAX_PROBLEMS = 10
# Shops give every guest the same id. Whoever signed in with it would own all their orders.
GUESTS = {"", "0", "guest", "游客"}
SHOW_PAYMENT = ("payment status", "paid at")
SEPARATORS = re.compile(r"[,;|/\n、，；]")


@dataclass(frozen=True)
class Habits:
    """What a file takes for granted."""

    zone: tzinfo
    currency: str = ""
    day_order: dates.DayOrder | None = None
    decimal_mark: str | None = None


def read_orders(table: Table, groups: dict[str, list[Row]], habits: Habits) -> Iterator[Order]:
    """The orders by id, emptying `groups` to save memory. Problems are raised at the end, several at once."""

    def cells(columns: tuple[str, ...]) -> set[str]:
        places = [at for at, column in enumerate(table.columns) if column in columns]
        return {row[at] for rows in groups.values() for _, row in rows for at in places}

    habits = replace(
        habits,
        day_order=habits.day_order or dates.day_order(cells(DATES)),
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


@dataclass(frozen=True)
class Cells:
    """Some rows of one order. A value may be on any of them or on all, but they must agree."""

    table: Table
    habits: Habits
    rows: list[tuple[int, dict[str, str]]]

    def each_row(self) -> list["Cells"]:
        return [Cells(self.table, self.habits, [row]) for row in self.rows]

    def text(self, column: str) -> str:
        _, text = self._find(column)
        return text

    def parse(self, column: str, parser: Callable[[str], T]) -> T:
        text = self.text(column)
        try:
            return parser(text)
        except ValueError as error:
            raise self.problem(column, str(error)) from error

    def money(self, column: str, currency: str) -> Money:
        return self.parse(column, lambda text: amounts.money(text, currency, self.habits.decimal_mark))

    def moment(self, column: str) -> datetime:
        return self.parse(column, lambda text: dates.moment(text, self.habits.zone, self.habits.day_order))

    def moment_if_any(self, column: str) -> datetime | None:
        return self.moment(column) if self.text(column) else None

    def word(self, column: str, words: Mapping[str, T], examples: str) -> T | None:
        text = self.text(column)
        if not text:
            return None
        if key(text) not in words:
            raise self.problem(column, f"replace it with one of {examples}.")
        return words[key(text)]

    def problem(self, column: str, fix: str) -> ConfigError:
        number, text = self._find(column)
        return self.table.problem(number, column, text, fix)

    def _find(self, column: str) -> tuple[int, str]:
        """The number of the first row that fills the column in, and its text."""
        at, _ = self.rows[0]
        found = ""
        for number, row in self.rows:
            text = row.get(column)
            if not text:
                continue
            if not found:
                at, found = number, text
            elif text != found and _folded(text) != _folded(found):
                fix = f"row {at} has {found[:60]!r} for the same order. Make them agree, or leave one blank."
                raise self.table.problem(number, column, text, fix)
        return at, found


def _folded(text: str) -> list[str]:
    return unicodedata.normalize("NFKC", text).casefold().split()


def _order(order_id: str, cells: Cells) -> Order:
    _refuse_repeats(cells)
    placed_at = cells.moment("date")
    customer_id = cells.text("customer id")
    currency = cells.parse("currency", lambda text: amounts.currency_code(text or cells.habits.currency))
    total = cells.money("total", currency)
    status, paid = _state(cells)
    rows = [(row, _item(row, currency)) for row in cells.each_row()]
    deliveries = (row.moment_if_any("delivered at") for row, _ in rows)
    return Order(
        id=order_id,
        customer_id=None if customer_id.lower() in GUESTS else customer_id,
        email=cells.parse("email", _email),
        phone=cells.text("phone") or cells.text("shipping phone"),
        status=status,
        placed_at=placed_at,
        delivered_at=max(filter(None, deliveries), default=None),
        total=total,
        shipping=cells.money("shipping", currency) if cells.text("shipping") else None,
        items=[item for _, item in rows if item],
        address=Address(
            name=cells.text("recipient"),
            line1=cells.text("address"),
            line2=cells.text("address 2"),
            city=cells.text("city"),
            region=cells.text("region"),
            postcode=cells.text("postcode"),
            country=cells.text("country"),
        ),
        parcels=_parcels(rows),
        payments=_payments(cells, paid, total, placed_at),
        payment_known=status == "paid" or paid == "unpaid" or any(map(cells.text, SHOW_PAYMENT)),
    )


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


def _state(cells: Cells) -> tuple[Status, Paid]:
    progress: Progress | None = cells.word(
        "status", STATUS_WORDS, "unpaid, paid, shipped, delivered, cancelled, unknown"
    )
    paid: Paid | None = cells.word(
        "payment status", PAYMENT_WORDS, "unpaid, paid, partially refunded, refunded"
    )
    if not progress and not paid:
        raise cells.problem("status", "say what became of the order, or write unknown.")
    paid = paid or _implied_payment(cells, progress)
    if cells.moment_if_any("cancelled at"):
        return "cancelled", paid
    if progress is None or progress == "paid" or progress == "unshipped":
        # Without a status column, a paid order may have shipped already.
        waiting = "status" in cells.table.columns and paid in ("paid", "partly refunded")
        return ("paid" if waiting else "unknown"), paid
    if progress == "unpaid" or progress == "refunded":
        return "unknown", paid
    return progress, paid


def _implied_payment(cells: Cells, progress: Progress | None) -> Paid:
    """What the status says about the money, for an order that has no payment status."""
    if progress == "refunded":
        return "refunded"
    if progress in ("cancelled", "unshipped", "unpaid", "unknown"):
        return "unpaid"
    # If the file has the column and leaves it blank, shipping alone does not prove payment.
    if "payment status" in cells.table.columns and progress != "paid":
        return "unpaid"
    return "paid"


def _payments(cells: Cells, paid: Paid, total: Money, placed_at: datetime) -> list[Payment]:
    if cells.text("refunded"):
        refunded = cells.money("refunded", total.currency)
    elif paid == "refunded":
        refunded = total
    else:
        refunded = Money(minor=0, currency=total.currency)
    if paid in ("refunded", "partly refunded") and total.minor and not refunded.minor:
        raise cells.problem("refunded", "the order has a refund. Say how much.")
    if refunded.minor > total.minor:
        raise cells.problem("refunded", f"that is more than the total, {total}. Correct one of them.")
    if paid == "unpaid" and not refunded.minor:
        return []
    payment = Payment(
        kind="payment",
        amount=total,
        method_id="original",
        method=cells.text("payment method") or "the original payment method",
        at=cells.moment_if_any("paid at") or placed_at,
    )
    if not refunded.minor:
        return [payment]
    at = cells.moment_if_any("refunded at") or cells.moment_if_any("cancelled at") or payment.at
    return [payment, payment.model_copy(update={"kind": "refund", "amount": refunded, "at": at})]


def _item(row: Cells, currency: str) -> Item | None:
    name, sku = row.text("item"), row.text("sku")
    if not name and not sku:
        if row.text("price"):
            raise row.problem("item", "name the item that the row's price is for.")
        return None
    return Item(
        id=sku or name,
        product_id=sku or name,
        name=name or sku,
        quantity=row.parse("quantity", _quantity) if "quantity" in row.table.columns else 1,
        price=row.money("price", currency),
    )


def _parcels(rows: list[tuple[Cells, Item | None]]) -> list[Parcel]:
    # A number on the first row alone may be the whole order's, so it does not say what is in the parcel.
    itemised = all(row.text("tracking number") for row, item in rows if item)
    parcels: dict[str, Parcel] = {}
    for row, item in rows:
        if not (numbers := row.parse("tracking number", _tracking_numbers)):
            continue
        carriers = [each.strip() for each in SEPARATORS.split(row.text("carrier"))]
        if len(numbers) == 1 or len(carriers) == 1:
            carriers = [row.text("carrier")] * len(numbers)
        if len(carriers) != len(numbers):
            raise row.problem("carrier", "give one carrier, or one for each tracking number.")
        for number, carrier in zip(numbers, carriers, strict=True):
            parcel = Parcel(
                tracking_number=number, carrier=carrier, shipped_at=row.moment_if_any("shipped at")
            )
            parcel = parcels.setdefault(number, parcel)
            if item and itemised and len(numbers) == 1:
                parcel.item_ids.append(item.id)
    return list(parcels.values())


def _tracking_numbers(text: str) -> list[str]:
    numbers: list[str] = []
    for part in SEPARATORS.split(unicodedata.normalize("NFKC", text).upper()):
        # Labels print one number in short groups; long groups are separate numbers.
        groups = part.split()
        numbers += groups if all(len(group) >= 8 for group in groups) else ["".join(groups)]
    if not all(re.fullmatch(r"(?=.*\d)[A-Z0-9_-]{5,50}", number) for number in numbers):
        raise ValueError("give only tracking numbers, with semicolons between them, or leave it blank.")
    return numbers


def _quantity(text: str) -> int:
    if not (match := re.fullmatch(r"(\d{1,6})([.,]00?)?", text)):
        raise ValueError("write a whole number, such as 2 or 1000.")
    return int(match[1])


def _email(text: str) -> str:
    if text and not re.fullmatch(r"[^\s@<>:,;]+@[^\s@<>,;]+", text):
        raise ValueError("give one address, such as ada@example.com, or leave it blank.")
    return text.lower()
