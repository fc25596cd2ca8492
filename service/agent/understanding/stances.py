"""Reads a yes or a no. Every word must be accounted for, since a yes may move money."""

import re

from service.agent.understanding.phrasebook import Phrasebook
from service.agent.understanding.reading import Stance

# A question mark, an ellipsis or an emoji can turn a yes round, so those are kept as words are.
_HARMLESS_SIGNS = re.compile(r"[,!~、#$:)(\-–—✅🙏😊🙂]|(?<!\.)\.(?![.\d])")
_TOKEN = re.compile(r"\d+(?:\.\d+)?|[a-z]+|\S")


def tokens(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(_HARMLESS_SIGNS.sub(" ", text.lower())))


class Stances:
    def __init__(self, book: Phrasebook) -> None:
        # One pass from the left, so that the "do it" of "don't do it" is never read by itself.
        kinds = {kind: "|".join(book.answers.get(kind, ["(?!)"])) for kind in ("yes", "no", "ok", "thanks")}
        self._answers = book.compile(*(f"(?P<{kind}>{source})" for kind, source in kinds.items()))
        self._actions = {tool: book.compile(pattern) for tool, pattern in book.actions.items()}
        self._any_action = book.compile(*book.actions.values())
        self._padding = book.compile(*book.answers.get("padding", []))

    def read(self, text: str) -> Stance | None:
        """None if the text has neither a yes nor a no, or has both."""
        found = {match.lastgroup for match in self._answers.finditer(text)}
        agrees = "yes" in found or found == {"ok"}  # "ok thanks" is as likely to be a goodbye
        if agrees == ("no" in found):
            return None
        rest = self._answers.sub(" ", text)
        verbs = tuple(
            frozenset(tool for tool, pattern in self._actions.items() if pattern.search(verb[0]))
            for verb in self._any_action.finditer(rest)
        )
        return Stance(
            agrees, found != {"ok"}, verbs, tokens(self._padding.sub(" ", self._any_action.sub(" ", rest)))
        )

    def rest(self, text: str) -> tuple[str, ...]:
        """What is left without the yes, the no and mere politeness."""
        return tokens(self._padding.sub(" ", self._answers.sub(" ", text)))
