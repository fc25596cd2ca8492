about: A card is declined by typing.
steps:
  - chat: c1
  - say: can u stop order 1001
    expect: {level: primary, proposes: cancel_order 1001}
  - say: nah keep it actually
    expect: {receipt: rejected, orders: {1001: {status: paid, write_calls: 0}}}
