about: The database's folder goes away. Customers are told truly that nothing was saved.
steps:
  - chat: [c1, c2, c4]
  - fault: {database: error}
  - say: Please cancel my order
    expect: {level: canned, text: may not have reached us, no_text: recorded}
  - run: waybill doctor
    expect: {exit_code: 1, text: "FAIL  Database"}
  - wait: 5s
    times: 2
  - fault: {database: none}
  - run: waybill doctor
  - wait: 5s
    expect: {fires: errors, recovers: database-down}
  - say: Where is my order?
    expect: {level: self_service}
  - run: waybill action list --state unknown
    expect: {text: No such change}
  - run: waybill trace --report --since 2h
    expect: {text: "| turns with `tool.database_down` | 3 |"}
  - wait: 5m
    expect: {recovers: errors, quiet: true}
