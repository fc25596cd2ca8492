"""What became of an order and of its money. Many files only imply the second."""

import re
from datetime import datetime

from tools.money import Money
from tools.records import Payment, Status
from tools.shops.spreadsheet.cells import Cells
from tools.shops.spreadsheet.columns import PAYMENT_WORDS, STATUS_WORDS, Paid, Progress

ON_DELIVERY = re.compile(r"\bcod\b|deliver|货到付款", re.I)
METHOD_ID = re.compile(r"[a-z][a-z0-9_-]+")


def progress_of(cells: Cells) -> Progress | None:
    progress = cells.word("status", STATUS_WORDS, "unpaid, paid, shipped, delivered, cancelled, unknown")
    return progress or ("shipped" if any(row.text("shipped at") for row in cells.each_row()) else None)


def is_payment_known(cells: Cells, progress: Progress | None, paid: Paid) -> bool:
    """Cash on delivery has a title of its own in each shop, so only a method's id can rule it out."""
    if cells.text("payment status"):
        return cells.plain("payment status") != "partiallypaid"
    is_by_id = METHOD_ID.fullmatch(cells.text("payment method")) or not cells.table.platform.may_be_cash
    return (
        progress == "paid"
        or paid == "unpaid"
        or bool(cells.text("paid at") or (is_by_id and shows_payment(cells)))
    )


def shows_payment(cells: Cells) -> bool:
    if "paid at" in cells.table.columns:
        return bool(cells.text("paid at"))
    is_on_delivery = ON_DELIVERY.search(cells.text("payment method"))
    return cells.plain("status") in cells.table.platform.paid_statuses and not is_on_delivery


def beside_the_goods(cells: Cells, currency: str) -> Money | None:
    """Shipping and fees, with their tax. A negative fee is a discount on the goods."""
    if not (shipping := cells.money_if_any("shipping", currency)):
        return None
    for column in ("shipping tax", "fees", "fees tax"):
        if cells.text(column) and not cells.text(column).startswith("-"):
            shipping += cells.money(column, currency)
    discount = cells.money_if_any("shipping discount", currency) or Money.zero(currency)
    return shipping - min(shipping, discount)


def state_of(cells: Cells, progress: Progress | None) -> tuple[Status, Paid]:
    paid = cells.word("payment status", PAYMENT_WORDS, "unpaid, paid, partially refunded, refunded")
    if not (progress or paid or shows_payment(cells)):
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
    return ("shipped" if progress == "partly_shipped" else progress), paid


def _implied_payment(cells: Cells, progress: Progress | None) -> Paid:
    """What the status says about the money, for an order that has no payment status."""
    if progress == "refunded":
        return "refunded"
    if progress in (None, "unshipped"):
        return "paid" if shows_payment(cells) else "unpaid"
    if progress in ("cancelled", "unpaid", "unknown"):
        return "unpaid"
    # If the file has the column and leaves it blank, shipping alone does not prove payment.
    if "payment status" in cells.table.columns and progress != "paid":
        return "unpaid"
    return "paid"


def total_of(cells: Cells, currency: str, progress: Progress | None) -> Money:
    """Taobao's total is what has been paid and kept: nought while unpaid, and less after a refund."""
    total, before = cells.money("total", currency), cells.money_if_any("total before refunds", currency)
    refunded = cells.money_if_any("refunded", currency) or Money.zero(currency)
    nothing_kept = not total.minor and progress in ("unpaid", "cancelled")
    return before if before and (nothing_kept or total + refunded == before) else total


def payments_of(cells: Cells, paid: Paid, total: Money, placed_at: datetime) -> list[Payment]:
    if cells.text("refunded"):
        refunded = cells.money("refunded", total.currency)
    elif (left := cells.money_if_any("total after refunds", total.currency)) and 0 < left.minor < total.minor:
        refunded = total - left  # Etsy writes nought where nothing was refunded
    elif paid == "refunded":
        refunded = total
    else:
        refunded = Money.zero(total.currency)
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
        method=cells.text("payment method") or _unnamed_method(cells),
        at=cells.moment_if_any("paid at") or placed_at,
    )
    if not refunded.minor:
        return [payment]
    at = cells.moment_if_any("refunded at") or cells.moment_if_any("cancelled at") or payment.at
    return [payment, payment.model_copy(update={"kind": "refund", "amount": refunded, "at": at})]


def _unnamed_method(cells: Cells) -> str:
    is_english = cells.table.header[cells.table.columns["order"]].isascii()
    return "the original payment method" if is_english else "原支付方式"
