"""Gives a turn's lines their ids, and puts them in place of a draft's `[[ID]]`."""

import re
from dataclasses import dataclass

from prompts.catalog import Catalog, as_text
from service.agent.language import CustomersLanguage
from service.agent.lines.sentences import Line, lines_of
from service.agent.turn import Turn
from tools.tool import Result
from tools.writes import Arguments

COURTESY = "courtesy."  # how their keys begin, in replies.yaml
# With the bullet before it, and the full stop after it: a line brings its own.
_PLACEHOLDER = re.compile(r"(?:^(?:[-*•]|\d\d?[.)]) +)?\[\[ ?(\w+) ?]][.。]?", re.ASCII | re.MULTILINE)
_BROKEN_PLACEHOLDER = re.compile(r"\[\[|]]|[\[(]L\d+[])]")


@dataclass(frozen=True)
class Filled:
    text: str
    own_words: str  # all that is not a line
    sources: list[Result]
    unknown: list[str]  # what looks like a placeholder, and is none
    has_a_line_in_a_sentence: bool


class Lines:
    """It serves one turn, so an id means the same to the primary and to the backup."""

    def __init__(self, turn: Turn, language: CustomersLanguage, catalog: Catalog) -> None:
        self._turn = turn
        self._language = language
        self._ids: dict[str, str] = {}  # by text
        keys = [key for key in catalog.reply_keys if key.startswith(COURTESY)]
        stock = {key.removeprefix(COURTESY): Line(turn.say(key), turn.say.language) for key in keys}
        self._lines = {name: line for name, line in stock.items() if self._suits(line)}
        self.courtesies = [_as_listed(name, line) for name, line in self._lines.items()]

    def offer(self, result: Result, arguments: Arguments) -> list[str]:
        """The result's lines, as a prompt lists them."""
        listed = []
        for line in filter(self._suits, lines_of(self._turn, result, arguments)):
            name = self._ids.setdefault(line.text, f"L{len(self._ids) + 1}")
            self._lines[name] = line
            listed.append(_as_listed(name, line))
        return listed

    def is_offered(self, text: str) -> bool:
        return text in self._ids

    def fill(self, draft: str) -> Filled:
        """In one pass, so that brackets in a line's own text stay text."""
        first, *rest = _PLACEHOLDER.split(draft)
        names, between = rest[::2], [first, *rest[1::2]]
        placed = {name: self._lines[name] for name in names if name in self._lines}
        for line in placed.values():  # a model may copy a line's text beside its id
            for echo in (line.text, _flat(line), _flat(line).rstrip(".。")):
                between = [text.replace(echo, "") for text in between]

        text, to_place = between[0], dict(placed)
        for name, following in zip(names, between[1:], strict=True):
            text = _joined(text, to_place.pop(name).text if name in to_place else "", following)
        own_words = " ".join(" ".join(between).split())
        return Filled(
            text=re.sub(r"\s*\n\s*\n\s*", "\n\n", text).strip(),
            own_words=own_words,
            sources=[line.source for line in placed.values() if line.source],
            unknown=[
                *(name for name in names if name not in placed),
                *_BROKEN_PLACEHOLDER.findall(own_words),
            ],
            has_a_line_in_a_sentence=any(each.rstrip(" ")[-1:].isalnum() for each in between[:-1])
            or any(each.startswith((",", "，")) for each in between[1:]),
        )

    def _suits(self, line: Line) -> bool:
        return bool(line.text) and self._language.suits_a_line(line.text, line.language)


def _flat(line: Line) -> str:
    return as_text(" ".join(line.text.split()))


def _as_listed(name: str, line: Line) -> str:
    return f"[[{name}]] {_flat(line)}"


def _joined(before: str, line: str, after: str) -> str:
    """A line of several rows, such as an article, is a paragraph of its own."""
    if "\n" in line:
        return f"{before}\n\n{line}\n\n{after}"
    return _with_a_gap(_with_a_gap(before, line), after)


def _with_a_gap(left: str, right: str) -> str:
    left, right = left.rstrip(" "), right.lstrip(" ")
    needs_none = not (left and right) or left[-1] in "\n。！？，：" or right[0] == "\n"
    return left + right if needs_none else f"{left} {right}"
