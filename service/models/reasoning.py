"""Many servers leave a model's reasoning in its text, each between tags of its own."""

import re

_NAME = r"[\w:]{0,12}(?:think|thought|reason|reflect|analysis|scratch)\w{0,12}"
_CLOSING = rf"</{_NAME}>|\[/THINK]|◁/think▷|<\|end_of_thought\|>|<channel\|>|final<\|message\|>"
_OPENING = rf"<{_NAME}>|\[THINK]|◁think▷"
_PAIR = re.compile(rf"<({_NAME})>[^<]*</\1>", re.IGNORECASE)
# A prompt's template may have opened it, and a limit on tokens may have cut it off.
_UNPAIRED = re.compile(rf"\A.*(?:{_CLOSING})|(?:{_OPENING}).*", re.DOTALL | re.IGNORECASE)
_AROUND_THE_ANSWER = re.compile(r"</?(?:answer|response|final)>|<\|(?:begin|end)_of_solution\|>")


def without_reasoning(text: str) -> str:
    return _AROUND_THE_ANSWER.sub("", _UNPAIRED.sub("", _PAIR.sub("", text))).strip()
