"""Which order a typed number means, whatever format the shop uses: `KT-204817`, `WEB/2026/0042`, `000123`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TypeVar

Key = TypeVar("Key")

YEAR = re.compile(r"(?:19|20)\d\d")
_PART = re.compile(r"\d+|[^\W\d_]+")
MOST_PARTS = 8  # of a number that can be typed in part


class OwnNumbers:
    """One customer's order and tracking numbers."""

    def __init__(self, numbers: Iterable[str]) -> None:
        self._numbers = dict.fromkeys(numbers)

    # These are built only when needed, since most messages have no number in them.
    @cached_property
    def _by_spelling(self) -> dict[str, list[str]]:
        return self._grouped(lambda number: {run_together(number), _spaced(number)})

    @cached_property
    def _by_part(self) -> dict[tuple[str, ...], list[str]]:
        return self._grouped(_stretches)

    def _grouped(self, keys_of: Callable[[str], set[Key]]) -> dict[Key, list[str]]:
        groups = defaultdict(list)
        for number in self._numbers:
            for key in keys_of(number):
                groups[key].append(number)
        return groups

    def __contains__(self, number: str) -> bool:
        return number in self._numbers

    def spelt(self, typed: str) -> list[str]:
        """Those of which it is the whole, with other separators or none."""
        # A long number is read out in groups, but "10/02" is not 1002.
        whole = run_together(typed) if len(run_together(typed)) >= 12 else typed
        return self._by_spelling.get(whole) or self._by_spelling.get(_spaced(typed), [])

    def fitting(self, typed: str) -> list[str]:
        """Those that fit best: as typed, spelt another way, or in part."""
        if typed in self._numbers:
            return [typed]
        return self.spelt(typed) or self._by_part.get(_parts(typed), [])


def spellings(typed: str) -> list[str]:
    """To ask a shop for a guest's order. Nothing is added but separators, so it is no easier to guess."""
    parts = _PART.findall(typed)
    return list(dict.fromkeys([typed, *(separator.join(parts) for separator in ("-", "", "/") if parts)]))


def run_together(number: str) -> str:
    return "".join(_PART.findall(number))


def _spaced(number: str) -> str:
    return " ".join(_PART.findall(number))


def _parts(number: str) -> tuple[str, ...]:
    return tuple(part.lstrip("0") for part in _PART.findall(number))


def _stretches(number: str) -> set[tuple[str, ...]]:
    """Each that has its serial number. So a prefix, a year and leading zeros may be left off."""
    written, parts = _PART.findall(number), _parts(number)
    figures = [at for at, part in enumerate(written) if part.isdecimal()]
    if not figures or len(parts) > MOST_PARTS:
        return set()
    # The last figure, unless that is a year or a short suffix, as in 0042/2026 and 1001-2.
    serial = max(figures, key=lambda at: (not YEAR.fullmatch(written[at]), len(written[at]) >= 3, at))
    return {parts[start:end] for start in range(serial + 1) for end in range(serial + 1, len(parts) + 1)}
