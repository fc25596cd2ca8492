about: The answer to "which order?" is typed.
steps:
  - chat: c1
  - say: I want to return something
    expect: {level: primary, proposes: []}
  - say: the boots
    expect: {level: primary, proposes: return_items 1003}
