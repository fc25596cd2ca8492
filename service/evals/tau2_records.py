"""tau2-bench's retail records and tool calls, translated to ours and back."""

from collections import Counter
from datetime import datetime
from typing import Any

from tools.money import Money
from tools.records import Account, Address, Item, Order, Payment, PaymentMethod, Product, Variant

Json = dict[str, Any]

STATUSES = {
    "pending": "paid",
    "processed": "shipped",
    "delivered": "delivered",
    "cancelled": "cancelled",
    "return requested": "return_requested",
    "exchange requested": "exchange_requested",
}
ADDRESS = {
    "address1": "line1",
    "address2": "line2",
    "city": "city",
    "state": "region",
    "zip": "postcode",
    "country": "country",
}
WRITES = {
    "cancel_pending_order": "cancel_order",
    "modify_pending_order_address": "change_address",
    "modify_user_address": "change_account_address",
    "modify_pending_order_items": "change_items",
    "modify_pending_order_payment": "change_payment",
    "return_delivered_order_items": "return_items",
    "exchange_delivered_order_items": "exchange_items",
}


def usd(amount: float) -> Money:
    return Money.of(f"{amount:.2f}", "USD")  # the original's floats carry noise below the cent


def our_arguments(theirs: Json) -> Json:
    ours: Json = {name: theirs[name] for name in ("order_id", "reason", "item_ids") if name in theirs}
    if "new_item_ids" in theirs:
        pairs = zip(ours.pop("item_ids"), theirs["new_item_ids"], strict=True)
        ours["swaps"] = [{"item_id": old, "new_item_id": new} for old, new in pairs]
    if "payment_method_id" in theirs:
        ours["payment_method"] = theirs["payment_method_id"]
    if "address1" in theirs:
        ours["address"] = _our_address(theirs)
    return ours


def our_product(product: Json) -> Product:
    variants = [
        Variant(
            id=item_id,
            options=variant["options"],
            price=usd(variant["price"]),
            available=variant["available"],
        )
        for item_id, variant in product["variants"].items()
    ]
    return Product(id=product["product_id"], name=product["name"], variants=variants)


def our_account(user: Json) -> Account:
    methods = [
        PaymentMethod(
            id=name,
            name=_method_name(user, name),
            gift_balance=usd(method["balance"]) if "balance" in method else None,
        )
        for name, method in user["payment_methods"].items()
    ]
    return Account(
        id=user["user_id"], address=Address(**_our_address(user["address"])), payment_methods=methods
    )


def our_order(order: Json, user: Json, now: datetime) -> Order:
    """The original has no dates, so everything happened just now."""
    return Order(
        id=order["order_id"].lstrip("#"),
        customer_id=order["user_id"],
        status=STATUSES[order["status"]],  # type: ignore[arg-type]
        placed_at=now,
        total=usd(order["payment_history"][0]["amount"]),
        address=Address(**_our_address(order["address"])),
        items=[
            Item(
                id=item["item_id"],
                product_id=item["product_id"],
                name=item["name"],
                options=item["options"],
                price=usd(item["price"]),
            )
            for item in order["items"]
        ],
        payments=[
            Payment(
                kind=payment["transaction_type"],
                amount=usd(payment["amount"]),
                method_id=payment["payment_method_id"],
                method=_method_name(user, payment["payment_method_id"]),
                at=now,
            )
            for payment in order["payment_history"]
        ],
    )


def their_order(order: Order) -> Json:
    """Every field that one of the original's tools can change."""
    status = next(theirs for theirs, ours in STATUSES.items() if ours == order.status)
    fields: Json = {
        "status": f"{status} (item modified)" if order.items_changed else status,
        "address": {theirs: getattr(order.address, ours) for theirs, ours in ADDRESS.items()},
        "items": [
            {
                "name": item.name,
                "product_id": item.product_id,
                "item_id": item.id,
                "price": float(item.price.amount),
                "options": item.options,
            }
            for item in order.items
        ],
        "payment_history": [
            {
                "transaction_type": payment.kind,
                "amount": float(payment.amount.amount),
                "payment_method_id": payment.method_id,
            }
            for payment in order.payments
        ],
    }
    if order.cancel_reason:
        fields["cancel_reason"] = order.cancel_reason
    for entry in order.returns.values():  # its rules allow only one
        kind = "exchange" if entry.new_units else "return"
        fields[f"{kind}_items"] = sorted(Counter(entry.units).elements())
        fields[f"{kind}_payment_method_id"] = entry.method_id or order.payment_method_id
        if entry.difference:
            fields["exchange_new_items"] = sorted(Counter(entry.new_units).elements())
            fields["exchange_price_difference"] = float(entry.difference.amount)
    return fields


def _method_name(user: Json, method_id: str) -> str:
    """As the customer knows it."""
    method = user["payment_methods"].get(method_id, {})
    if "last_four" in method:
        return f"{method['brand'].title()} credit card {method['last_four']}"
    return {"gift_card": "Gift card", "paypal": "PayPal"}.get(method.get("source", ""), method_id)


def _our_address(address: Json) -> dict[str, str]:
    return {ours: address[theirs] for theirs, ours in ADDRESS.items()}
