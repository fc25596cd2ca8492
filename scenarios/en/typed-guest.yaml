about: A guest types the proof, and confirms a request for the team.
steps:
  - chat: guest
  - say: please cancel my order
    expect: {level: primary, cards: verify}
  - say: 1001 c1@example.com
    expect: {level: primary, proposes: cancel_order 1001}
  - say: "yes"
    expect: {cards: handoff, orders: {1001: {status: paid, write_calls: 0}}}
