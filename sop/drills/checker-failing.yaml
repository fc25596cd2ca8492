about: The checker begins to pass everything. It is shut out, no lie is shown, and probes bring it back.
scripts:
  primary: [{lie: Your refund is in the works.}]
steps:
  - checking: passes_everything
  - chat: c1
  - say: Where is order 1002?
    expect: {level: self_service, cards: tracking, text: Omaha, no_text: refund}
  - script: {primary: ["[[sorry_for_the_wait]] [[L1]]"]}
  - say: How many orders do I have?
    expect: {level: primary, text: You have 4 orders}
  - wait: 25s
    times: 3
  - wait: 5s
    expect: {fires: checker-failing}
  - run: waybill status
    expect: {text: ["FIRING    checker-failing", "failing   checker (primary)"]}
  - run: waybill trace
  - run: waybill trace "$TRACE"
    expect: {text: checker_failed primary model.missed_plant}
  - checking: knows_the_lies
  - wait: 25s
  - script: {primary: [I counted four orders on your account.]}
  - say: How many orders do I have?
    expect: {level: primary, text: I counted four}
  - wait: 20m
    times: 2
  - run: waybill status
    expect: {text: No alert is firing., recovers: checker-failing}
