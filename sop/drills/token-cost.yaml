about: A day's tokens cost three times what they did the day before.
settings: {primary_input_price: 5}
scripts:  # checking a reply takes another 100 tokens
  primary: [{text: Here is what I found., tokens: 199900}]
steps:
  - chat: c1
  - say: Where is order 1002?
  - wait: 1d
    expect: {quiet: true}
  - script: {primary: [{text: Here is what I found., tokens: 599900}]}
  - chat: c2
  - say: Where is my order?
  - wait: 5s
    expect: {fires: token-cost}
  - run: waybill trace --by tokens
    expect: {text: 600000 tokens}
  - run: waybill trace "$TRACE"
  - run: waybill conversation show "$CONVERSATION"
    expect: {text: 600000 tokens used}
  - run: waybill switch level self_service --for 1h
  - say: Where is my order?
    times: 3
    expect: {level: self_service, cards: tracking}
  - wait: 5s
  - run: waybill status
    expect: {text: "token-cost: 200%", no_text: degradation}
  - run: waybill switch level auto
  - wait: 1d
    expect: {recovers: token-cost, quiet: true}
