"""Where money comes from and goes to."""

from fallbacks.errors import BusinessError
from tools.money import Money
from tools.records import Order, PaymentMethod
from tools.signature import text
from tools.writes import Subject, Transfer

METHOD = text('A saved payment method, by id or name: "gift card", "PayPal", "Visa 4242".', 100)


def refunds_of(order: Order, amount: Money) -> list[Transfer]:
    """`amount`, going back the way it came: never more to a method than is still paid with it."""
    if amount.minor > order.refundable.minor:
        raise BusinessError("refuse.more_than_paid", left=f"{order.refundable} {amount.currency}")
    methods = {payment.method_id: payment.method for payment in order.payments}
    transfers = []
    for method_id, method in methods.items():
        held = sum(payment.signed for payment in order.payments if payment.method_id == method_id)
        minor = min(held, amount.minor)
        if minor > 0:
            part = Money(minor=minor, currency=amount.currency)
            transfers.append(Transfer(kind="refund", amount=part, method_id=method_id, method=method))
            amount -= part
    return transfers


def automatic_refunds(order: Order, amount: Money) -> list[Transfer]:
    transfers = refunds_of(order, amount)
    if any(is_manual(order, transfer) for transfer in transfers):
        raise BusinessError("refuse.unsupported")  # the shop would record a refund, and send nothing
    return transfers


def is_manual(order: Order, transfer: Transfer) -> bool:
    return any(payment.manual and payment.method_id == transfer.method_id for payment in order.payments)


def amount_in(order: Order, amount: float) -> Money:
    try:
        return Money.of(amount, order.total.currency)
    except ValueError as error:
        raise BusinessError("refuse.amount", example=str(Money.example(order.total.currency))) from error


async def method_named(subject: Subject, name: str | None) -> PaymentMethod:
    """One of the customer's methods. Without a name, the one that the order is paid with."""
    account = await subject.account()
    order = subject.order
    methods = {each.method_id: PaymentMethod(id=each.method_id, name=each.method) for each in order.payments}
    if account:
        methods |= {method.id: method for method in account.payment_methods}
    name = name or order.payment_method_id
    if name in methods:
        return methods[name]
    named = [method for method in methods.values() if name and name.casefold() in method.name.casefold()]
    if len(named) != 1:
        raise BusinessError("refuse.which_method", methods=[method.name for method in methods.values()])
    return named[0]


def settling(difference: Money, method: PaymentMethod) -> list[Transfer]:
    """A charge when `difference` is positive, and a refund when it is negative."""
    if not difference.minor:
        return []
    balance = method.gift_balance
    if balance and (balance.currency != difference.currency or balance.minor < difference.minor):
        raise BusinessError("refuse.gift_balance", balance=f"{balance} {balance.currency}")
    amount = Money(minor=abs(difference.minor), currency=difference.currency)
    return [
        Transfer(
            kind="payment" if difference.minor > 0 else "refund",
            amount=amount,
            method_id=method.id,
            method=method.name,
        )
    ]
