about: The new address is typed when it is asked for.
steps:
  - chat: c1
  - say: I need to change the address of 1001
    expect: {level: primary, proposes: []}
  - say: 5 Birch Road, Madison WI 53703
    expect: {level: primary, proposes: change_address 1001}
  - say: thats right
    expect: {receipt: done, orders: {1001: {city: Madison}}}
