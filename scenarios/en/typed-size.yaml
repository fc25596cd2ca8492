about: A complaint about the fit becomes an exchange.
steps:
  - chat: c1
  - say: the boots are too small
    expect: {level: primary, proposes: []}
  - say: size 10
    expect: {level: primary, proposes: exchange_items 1003}
