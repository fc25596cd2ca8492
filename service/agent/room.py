"""Keeps a turn's facts inside the model's window, however long an order or an article is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json

BYTES_PER_TOKEN = 3  # errs low for English
LONGEST_LISTS = (3, 5, 10, 25, 50, 100, 200)  # tried in turn
CHARACTERS_PER_ENTRY = 200  # a text is cut in step with the lists


@dataclass(frozen=True)
class Fact:
    result: Any  # JSON
    lines: list[str]


class Room:
    """It serves one turn, and is used up as results come in."""

    def __init__(self, tokens: int) -> None:
        self._left = tokens * BYTES_PER_TOKEN

    def share_out(self, facts: Sequence[Fact]) -> list[Fact]:
        """The smallest go first, and leave the rest more. One share stays free for later look-ups."""
        kept = list(facts)
        by_size = sorted(range(len(facts)), key=lambda index: _size(vars(facts[index])))
        for done, index in enumerate(by_size):
            kept[index] = _within(facts[index], self._left // (len(facts) - done + 1))
            self._left = max(0, self._left - _size(vars(kept[index])))
        return kept


def shortened(value: Any, room: int) -> Any:
    """With its long lists and texts cut until it fits that many bytes. Each cut says what it left out."""
    if _size(value) <= room:
        return value
    fitting = _cut(value, 1)
    for most in LONGEST_LISTS:
        if _size(longer := _cut(value, most)) > room:
            break
        fitting = longer
    return fitting


def _within(fact: Fact, room: int) -> Fact:
    """A line is offered whole or not at all. Lines may take half of the room, and whatever else is free."""
    if _size(vars(fact)) <= room:
        return fact
    lines: list[str] = []
    for_lines = max(room // 2, room - _size(fact.result))
    for line in fact.lines:
        if _size([*lines, line]) <= for_lines:
            lines.append(line)
    return Fact(shortened(fact.result, room - _size(lines)), lines)


def _cut(value: Any, most: int) -> Any:
    if isinstance(value, dict):
        return {name: _cut(item, most) for name, item in value.items()}
    if isinstance(value, list):
        rest = [f"… and {len(value) - most} more, not shown"] if len(value) > most else []
        return [*(_cut(item, most) for item in value[:most]), *rest]
    if isinstance(value, str) and len(value) > most * CHARACTERS_PER_ENTRY:
        return f"{value[: most * CHARACTERS_PER_ENTRY]}… (the rest is not shown)"
    return value


def _size(value: Any) -> int:
    return len(to_json(value, fallback=str))
