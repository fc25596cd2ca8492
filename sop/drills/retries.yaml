about: The primary's vendor refuses every other request with a 429.
scripts:
  primary: [&fine Here is what I found., &busy {status: 429}, *fine, *busy, *fine, *busy, *fine]
steps:
  - chat: c1
  - say: Where is order 1002?
    times: 4
    expect: {level: primary, cards: tracking}
  - wait: 5s
    expect: {fires: retries}
  - run: waybill status
    expect: {text: ["FIRING    retries", "unsteady  primary"]}
  - run: waybill trace
  - run: waybill trace "$TRACE"
    expect: {text: retry primary}
  - run: waybill switch concurrency primary 8 --for 1h
    expect: {text: concurrency primary 8}
  - say: Where is order 1002?
    expect: {level: primary}
  - wait: 5m
    expect: {recovers: retries, quiet: true}
  - run: waybill status
    expect: {text: No alert is firing.}
  - run: waybill switch concurrency primary auto
    expect: {text: No switch is set.}
