about: 一条消息里的两个请求都得到处理，并通过打字确认。
steps:
  - chat: c3
  - say: 3001到哪了，顺便把3003取消
    expect: {level: primary, proposes: cancel_order 3003, shows: 3001}
  - say: 确认取消
    expect: {receipt: done, orders: {3003: {status: cancelled}}}
