# The benchmark gives its agent the policy to read. Here the rules hold it, and a refusal explains it.
rule.refused: >-
  The shop's rules don't allow that, so nothing was changed. Only a pending order can be changed or cancelled, and
  not after its items have been changed. The reason for a cancellation must be exactly "no longer needed" or
  "ordered by mistake". Money goes back only with a cancellation or a return. A delivered order can have one
  return or one exchange.
