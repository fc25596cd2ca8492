about: The amount of a refund is typed in words.
steps:
  - chat: c1
  - say: The boots came scuffed. Can I have a partial refund?
    expect: {level: primary, proposes: []}
  - say: twenty bucks
    expect: {level: primary, proposes: request_refund 1003}
  - say: go ahead
    expect: {receipt: pending}
