about: The shop takes two cancellations, and goes down before it answers.
steps:
  - chat: c3
  - press: {intent: cancel_order, order_id: 3003}
  - fault: {shop: drop_after_write}
  - confirm: true
    expect: {receipt: pending}
  - wait: 5s
    expect: {fires: unknown-outcome}
  - fault: {shop: drop_after_write}
  - chat: c1
  - press: {intent: cancel_order, order_id: 1001}
  - confirm: true
    times: 2
    expect: {receipt: pending, text: I won't send it again, orders: {1001: {write_calls: 1}}}
  - run: waybill queue list --kind unknown_outcome
  - run: waybill action show "$ACTION"
    expect: {text: "order:3003 unknown"}
  - run: waybill switch writes off --for 30m
  - run: waybill queue decide "$TICKET" went_through
    expect: {text: is done}
  - fault: {shop: none}
  - wait: 1m
  - listen: true
    expect:
      receipt: done
      orders:
        1001: {status: cancelled, refunded: 59, write_calls: 1}
        3003: {status: cancelled, write_calls: 1}
  - run: waybill switch writes on
  - wait: 5m
    expect: {recovers: unknown-outcome}
  - run: waybill queue list --kind unknown_outcome
    expect: {text: No such ticket is open.}
