about: '"Cancel" means the order on screen, even though only another can be cancelled.'
steps:
  - chat: c1
  - say: where's my order from last month
    expect: {level: primary, shows: 1002}
  - say: i want to cancel
    expect: {level: primary, proposes: []}
  - say: "yes"
    expect: {orders: {1001: {status: paid, write_calls: 0}}}
