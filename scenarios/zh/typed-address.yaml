about: 姓名、手机号和地址写在同一行。
steps:
  - chat: c3
  - say: 3003要改地址
    expect: {level: primary, proposes: []}
  - say: 张三 13800000000 广东省深圳市南山区科技园路1号
    expect: {level: primary, proposes: change_address 3003}
  - say: 对的
    expect: {receipt: done, orders: {3003: {city: 深圳市}}}
