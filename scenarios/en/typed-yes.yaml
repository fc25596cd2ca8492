about: A cancellation is confirmed by typing.
steps:
  - chat: c1
  - say: I don't want order 1001 anymore
    expect: {level: primary, proposes: cancel_order 1001}
  - say: yes cancel it
    expect: {receipt: done, orders: {1001: {status: cancelled, write_calls: 1}}}
