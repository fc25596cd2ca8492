about: After a refusal, another order is named.
steps:
  - chat: c1
  - say: cancel 1002
    expect: {level: primary, proposes: []}
  - say: sorry i meant 1001
    expect: {level: primary, proposes: cancel_order 1001}
