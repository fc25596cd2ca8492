"""An order's items and parcels."""

import re
import unicodedata
from decimal import Decimal

from tools.money import Money
from tools.records import Item, Parcel, Units
from tools.shops.spreadsheet.cells import Cells

SEPARATORS = re.compile(r"[,;|/\n、，；]")
NOT_SENT = ("pending", "unfulfilled", "unshipped")

Rows = list[tuple[Cells, Item | None]]


def items_by_row(cells: Cells, total: Money) -> Rows:
    has_prices = not cells.table.columns.keys().isdisjoint(("price", "item total"))
    if has_prices or len(cells.rows) > 1:
        return [(row, _item(row, total.currency)) for row in cells.each_row()]
    return [(cells, _all_the_goods(cells, total))]


def unsent(rows: Rows) -> Units | None:
    """Of an order that has partly shipped. If every line is pending, an unknown part of one has gone."""
    units: Units = {}
    for row, item in rows:
        if item and row.plain("item status") in NOT_SENT:
            units[item.id] = units.get(item.id, 0) + item.quantity
    return units if units and _some_were_sent(rows) else None


def without_removed(rows: Rows) -> Rows:
    """Of an order that has wholly shipped. Shopify keeps a line that was taken off, as pending."""
    if not _some_were_sent(rows):
        return rows
    return [(row, item) for row, item in rows if row.plain("item status") not in NOT_SENT]


def _some_were_sent(rows: Rows) -> bool:
    return any(item and row.plain("item status") not in NOT_SENT for row, item in rows)


def _item(row: Cells, currency: str) -> Item | None:
    if not (row.text("item") or row.text("sku")):
        if row.text("price"):
            raise row.problem("item", "name the item that the row's price is for.")
        return None
    quantity = _quantity(row)
    if "price" not in row.table.columns and row.text("item total"):
        return _named(row, quantity, row.money("item total", currency))
    price = row.money("price", currency)
    value = Money.rounded(price.amount * quantity, currency)
    value -= min(value, row.money_if_any("item discount", currency) or Money.zero(currency))
    return _named(row, quantity, value) if quantity else None  # one plugin takes refunded units off


def _all_the_goods(row: Cells, total: Money) -> Item | None:
    """Etsy and Taobao list them in one cell, with no prices. Several count as one, so no price is made up."""
    if not (names := row.text("item") or row.text("sku")):
        return None
    zero = Money.zero(total.currency)
    shipping = row.money_if_any("shipping", total.currency) or zero
    value = row.money_if_any("subtotal", total.currency) or max(total - shipping, zero)
    if not re.search("[,，]", names):
        return _named(row, _quantity(row), value)
    item = _named(row, Decimal(1), value).model_copy(update={"attributes": {"several": "yes"}})
    return item.as_one(quantity) if (quantity := _quantity(row)) > 1 else item


def _named(row: Cells, quantity: Decimal, value: Money) -> Item:
    name, sku = row.text("item"), row.text("sku")
    item = Item(id=sku or name, product_id=sku or name, name=name or sku, price=value)
    if quantity % 1:
        return item.as_one(quantity)
    item.quantity, item.price = int(quantity), Money.rounded(value.amount / (quantity or 1), value.currency)
    return item


def _quantity(row: Cells) -> Decimal:
    if "quantity" not in row.table.columns:
        return Decimal(1)
    if not re.fullmatch(r"\d{1,6}([.,]\d\d?)?", text := row.text("quantity")):
        raise row.problem("quantity", "write a number such as 2, 1.5 or 1000.")
    return Decimal(text.replace(",", "."))


def parcels_in(rows: Rows) -> list[Parcel]:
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
    for part in SEPARATORS.split(unicodedata.normalize("NFKC", text).upper().replace("NO:", "")):
        # Labels print one number in short groups; long groups are separate numbers.
        groups = part.split()
        numbers += groups if all(len(group) >= 8 for group in groups) else ["".join(groups)]
    if not all(re.fullmatch(r"(?=.*\d)[A-Z0-9_-]{5,50}", number) for number in numbers):
        raise ValueError("give only tracking numbers, with semicolons between them, or leave it blank.")
    return numbers
