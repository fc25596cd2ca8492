about: “取消吧”指的是屏幕上的订单，即使它已经不能取消。
steps:
  - chat: c3
  - say: 订单3001到哪了
    expect: {level: primary, shows: 3001}
  - say: 太慢了，取消吧
    expect: {level: primary, proposes: [], orders: {3003: {write_calls: 0}}}
