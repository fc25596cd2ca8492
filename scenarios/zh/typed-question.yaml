about: 问退货运费不会发起退货。
steps:
  - chat: c3
  - say: 退回去运费是你们出吗
    expect: {level: primary, proposes: [], text: 承担}
