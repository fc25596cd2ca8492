"""What an import should say of the columns that it did not read. Most of an export's do not matter."""

import re
from collections.abc import Iterator

from rapidfuzz import fuzz

from tools.shops.spreadsheet.columns import NAMES, PHONES, key
from tools.shops.spreadsheet.table import Table

# The columns that matter, each with what a header for it is likely to contain.
LIKELY = {
    "email": "mail|邮箱",
    "phone": "phone|mobile|^tel|电话|手机号",
    "customer id": "(customer|buyer|user|client)(id|number|no)",
    "currency": "currenc|币",
    "payment status": "(payment|paid|financial)stat",
    "refunded": "refund(ed|s|amount|total)?$|退款金额",
    "item": "(item|product|goods)s?(name|title)?$|宝贝|品名",
    "quantity": "qty|quantit|数量",
    "tracking number": "track|waybill|awb|运单|快递单|物流单",
    "carrier": "carrier|courier|快递$",
    "address": "^(?!.*(mail|ipaddress)).*(address|street|地址)",
    "postcode": "zip|post(al)?code|邮政编码",
}
MISSPELT = 85  # of 100, as alike as a header is to one that is known
MOST_LISTED = 5


def notes_on_columns(table: Table) -> Iterator[str]:
    read = {"phone" if column in PHONES else column for column in table.columns}
    others = table.unread
    for column in (each for each in LIKELY if each not in read):
        if name := next((each for each in others if _may_hold(key(each), column)), None):
            others.remove(name)
            fix = f"If it holds the {column}, rename it to {column.capitalize()}."
            yield f"The column {name} was not read. {fix}"
    if len(others) > MOST_LISTED:
        yield f"{len(others)} other columns were not needed."
    elif others:
        yield f"Columns not needed: {', '.join(others)}."
    if read.isdisjoint(("email", "phone")):
        yield "The file has no emails or phones, so a guest cannot prove an order."
    if "item" not in read:
        yield "The file has no item names."
    if "tracking number" not in read:
        yield "The file has no tracking numbers. To have parcels tracked, add a Tracking number column."


def _may_hold(header: str, column: str) -> bool:
    is_misspelt = any(fuzz.ratio(header, name) >= MISSPELT for name in NAMES[column])
    return is_misspelt or bool(re.search(LIKELY[column], header))
