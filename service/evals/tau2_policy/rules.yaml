# The policy of tau2-bench's retail shop, as rules. Its checks on items and payment methods are the tools' own.
rules:
  only_pending_orders_change:
    severity: hard
    when: action.tool in ["cancel_order", "change_address", "change_items", "change_payment"] and order.status != "paid"
    expected: a pending order
  items_change_once:
    severity: hard
    when: order.items_changed
    expected: an order whose items have not been changed
  cancellation_reason:
    severity: hard
    when: action.tool == "cancel_order" and action.reason not in ["no longer needed", "ordered by mistake"]
    expected: one of the two accepted reasons
  no_plain_refunds:
    severity: hard
    when: action.tool in ["request_refund", "remove_items", "reship_items"]
    expected: a cancellation or a return
  one_return:
    severity: hard
    when: action.tool in ["return_items", "exchange_items"] and order.status != "delivered"
    expected: a delivered order, with no return or exchange so far
  refund_limit:
    severity: hard
    when: "false"
    expected: nothing, since the policy sets no limit

transitions:
  shipped: []
