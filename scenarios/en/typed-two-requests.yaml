about: Two requests in one message are both answered.
steps:
  - chat: c1
  - say: cancel 1001 and where is 1002
    expect: {level: primary, proposes: cancel_order 1001, shows: 1002, cards: tracking}
  - say: yes please
    expect: {receipt: done}
