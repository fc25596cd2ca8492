about: A yes that changes something confirms nothing.
steps:
  - chat: c1
  - say: I want to return everything in order 1002
    expect: {level: primary, proposes: return_items 1002}
  - say: yes, but only the socks
    expect: {level: primary, proposes: return_items 1002, orders: {1002: {write_calls: 0}}}
  - say: "yes"
    expect: {cards: receipt}
