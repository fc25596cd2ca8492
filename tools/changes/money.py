"""Cancelling, refunding, and paying another way."""

from fallbacks.errors import BusinessError
from tools.changes.payments import METHOD, amount_in, automatic_refunds, method_named, refunds_of, settling
from tools.changes.units import REASON
from tools.signature import ORDER_ID, arguments
from tools.writes import NoInverse, Plan, Subject, WriteTool


async def cancel_order(subject: Subject, reason: str) -> Plan:
    order = subject.order
    refunds = refunds_of(order, order.refundable)
    return Plan(
        changes={"status": "cancelled", "cancel_reason": reason},
        transfers=refunds if order.cancel_refunds else [],
        owed=[] if order.cancel_refunds else refunds,
        lines=[("items", ", ".join(item.counted for item in order.items))],
        units=order.units,
    )


async def request_refund(subject: Subject, amount: float, reason: str) -> Plan:
    return Plan(transfers=automatic_refunds(subject.order, amount_in(subject.order, amount)))


async def change_payment(subject: Subject, payment_method: str) -> Plan:
    order = subject.order
    method = await method_named(subject, payment_method)
    if method.id == order.payment_method_id:
        raise BusinessError("refuse.no_change")
    return Plan(
        changes={"paid_with": method.id},
        transfers=[*settling(order.refundable, method), *refunds_of(order, order.refundable)],
    )


TOOLS = [
    WriteTool(
        "cancel_order",
        "Cancel an order that has not shipped. The result says what happens to the money.",
        arguments(order_id=ORDER_ID, reason=REASON),
        plan=cancel_order,
        depends_on=("status", "items", "refundable"),
        idempotent=False,
        look_up="by_key",
        reads_back=("status", "refunded"),
        inverse=NoInverse("The money has been sent, and the stock released."),
        side_effects=("money_sent", "stock_released"),
    ),
    WriteTool(
        "request_refund",
        "Refund some or all of an order to its original payment method, with nothing sent back.",
        arguments(
            order_id=ORDER_ID,
            amount={"type": "number", "exclusiveMinimum": 0, "description": "In the order's currency."},
            reason=REASON,
        ),
        plan=request_refund,
        depends_on=(),  # the rules check for earlier refunds, and the plan checks what is left to refund
        idempotent=False,
        look_up="by_key",
        reads_back=("refunded",),
        inverse=NoInverse("The money has been sent."),
        side_effects=("money_sent",),
    ),
    WriteTool(
        "change_payment",
        "Pay for an order that has not shipped with another saved method.",
        arguments(order_id=ORDER_ID, payment_method=METHOD),
        plan=change_payment,
        depends_on=("status", "refundable", "paid_with"),
        idempotent=False,
        look_up="by_key",
        reads_back=("paid_with", "refunded", "refundable"),
        inverse=NoInverse("One method has been charged, and another refunded."),
        side_effects=("money_sent",),
    ),
]
