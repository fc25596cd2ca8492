about: A "don't" about another order leaves the card open.
steps:
  - chat: c1
  - say: Send 1001 to 5 Birch Road, Madison WI 53703
    expect: {level: primary, proposes: change_address 1001}
  - say: Please don't cancel order 1002
    expect: {no_cards: receipt}
  - say: "yes"
    expect: {receipt: done, orders: {1001: {city: Madison}}}
