"""A sheet is held as a full grid, so one stray cell in a far corner would take all memory.

A sheet need not state its size, and may state it wrongly. So its cells are walked before it is read.
"""

from functools import cache
from string import digits
from typing import IO
from xml.parsers.expat import ParserCreate

from prompts.files import ConfigError

MAX_CELLS = 40_000_000
ALWAYS_TAKEN, CELLS_PER_VALUE = 2_000_000, 50  # so that memory follows what the sheet holds


def require_small_grid(xml: IO[bytes]) -> None:
    row = column = last_row = last_column = filled = 0

    def visit(tag: str, attributes: dict[str, str]) -> None:
        """A row or a cell that does not say where it is follows the one before."""
        nonlocal row, column, last_row, last_column, filled
        name, place = tag.rpartition(":")[2], attributes.get("r", "")
        if name == "row":
            row, column = int(place) if place.isdecimal() else row + 1, 0
        elif name == "c":
            letters = place.rstrip(digits)
            row, column = int(place[len(letters) :] or row), _number_of(letters) or column + 1
        elif name in ("v", "is"):  # a cell with only a colour or a border takes no room
            last_row, last_column = max(last_row, row), max(last_column, column)
            filled += 1

    parser = ParserCreate()
    parser.StartElementHandler = visit
    parser.ParseFile(xml)
    if last_row * last_column > min(MAX_CELLS, max(ALWAYS_TAKEN, CELLS_PER_VALUE * filled)):
        raise ConfigError(
            f"A sheet reaches to row {last_row:,} and column {last_column:,}, with {filled:,} cells "
            "filled in. That is too large to read. Delete the stray cells, or save it as CSV."
        )


@cache
def _number_of(letters: str) -> int:
    """A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number
