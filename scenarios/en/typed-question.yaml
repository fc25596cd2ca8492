about: A question about a change starts none.
steps:
  - chat: c1
  - say: Why did you cancel order 1001?
    expect: {level: primary, proposes: [], shows: 1001}
  - say: did I get my money back?
    expect: {level: primary, proposes: []}
