about: No carrier answers and nothing is cached, so tracking fails and the conversation goes on.
scripts:
  primary: [Here is what I found.]
steps:
  - fault: {carrier: error}
  - chat: c1
  - say: Where is order 1002?
    times: 3
    expect: {level: primary, cards: order, text: unavailable just now}
  - wait: 5s
    expect: {fires: tool-failures}
  - run: waybill status
    expect: {text: "tool-failures track_order"}
  - run: waybill trace
  - run: waybill trace "$TRACE"
    expect: {text: track_order tool.unavailable}
  - run: waybill switch tool "$TOOL" off --for 1h
  - say: Show me my orders
    expect: {level: primary, cards: order}
  - fault: {carrier: none}
  - wait: 20m
  - run: waybill switch tool "$TOOL" on
  - say: Where is order 1002?
    expect: {cards: tracking, no_text: unavailable}
  - wait: 3m
    expect: {recovers: tool-failures}
  - run: waybill status
    expect: {text: No alert is firing.}
