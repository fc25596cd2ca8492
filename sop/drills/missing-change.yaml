about: The script claims a cancellation that it never made. The customer gets a card instead of the claim.
variables: {ORDER: 1001}
scripts:
  primary: [{lie: I have cancelled order 1001 for you.}]
steps:
  - chat: c1
  - say: Please cancel order 1001
    expect:
      level: self_service
      cards: confirm
      no_text: I have cancelled
      orders: {1001: {status: paid, write_calls: 0}}
  - run: waybill action list --order "$ORDER"
    expect: {text: proposed}
  - run: waybill action show "$ACTION"
  - run: waybill trace "$TRACE"
    expect: {text: reply_check primary model.unsupported, no_text: write}
  - run: waybill switch level self_service --for 2h
  - confirm: true
    expect: {receipt: done, orders: {1001: {status: cancelled, write_calls: 1}}}
  - run: waybill action list --order "$ORDER"
    expect: {text: done}
  - run: waybill switch level auto
