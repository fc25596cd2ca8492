"""Find the order numbers, codes, amounts and dates in folded text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from service.agent.claims.grammar import Grammar, Pattern

TOKEN = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_ID = r"#? ?((?=[a-z-]{0,8}\d{3})[a-z0-9]+(?:-[a-z0-9]+)*)(?![a-z0-9]|[.,]\d{1,2}(?!\d)|%)"
_NEXT_ID = re.compile(rf"[ :(]*{_ID}")
_MARKED_ID = re.compile(rf"(?<![a-z0-9])(?=#|[a-z]\d{{7}}(?!\d)){_ID}")
_NEXT_CODE = re.compile(r"[ :(#]*((?=[a-z-]*\d)[a-z0-9][a-z0-9-]{3,}[a-z0-9])")
_LONG_CODE = re.compile(r"(?<![a-z0-9_.+-])(?=(?:[a-z]{0,6}\d){7})[a-z0-9]{9,40}(?![a-z0-9_@])")
_DIGITS = re.compile(r"\d+(?:\.\d+)?")


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    value: str


@dataclass(frozen=True)
class Amount:
    start: int
    end: int
    cents: int


@dataclass(frozen=True)
class When:
    start: int
    end: int
    days: frozenset[date]
    """Every day that the words could mean."""
    calendar: bool
    """Named by month and day, and not counted from today."""
    counts: frozenset[int]
    """The 3 and 5 of "in 3 to 5 days"."""


def order_key(order_id: object) -> str:
    return str(order_id).strip().lstrip("#").lower()


def cents(amount: Decimal) -> int:
    return abs(round(amount * 100))


def orders(text: str, grammar: Grammar) -> list[Mention]:
    """Numbers that the text calls orders: "order 1001", "orders 1001 and 1002"."""
    found = []
    for label in grammar.words.order.finditer(text):
        position = label.end()
        while match := _NEXT_ID.match(text, position):
            found.append(Mention(*match.span(1), match[1]))
            more = grammar.words.order_list.match(text, match.end())
            if not more:
                break
            position = more.end()
    figures = _apart(grammar.amounts + grammar.dates, text) if found else []
    taken = {position for match in figures for position in range(*match.span())}
    return [each for each in found if each.start not in taken]


def marked(text: str) -> list[Mention]:
    """Numbers that look like orders without being called so: "#1001", "W2378156"."""
    return [Mention(*match.span(1), match[1]) for match in _MARKED_ID.finditer(text)]


def codes(text: str, grammar: Grammar) -> list[Mention]:
    """Tracking numbers, ticket references and anything else of their shape."""
    labelled = (_NEXT_CODE.match(text, label.end()) for label in grammar.words.reference.finditer(text))
    found = [Mention(*match.span(1), match[1]) for match in labelled if match]
    return found + [Mention(*match.span(), match[0]) for match in _LONG_CODE.finditer(text)]


def amounts(text: str, grammar: Grammar) -> list[Amount]:
    return [Amount(*m.span(), cents(_number(m["value"], grammar))) for m in _apart(grammar.amounts, text)]


def dates(text: str, today: date, grammar: Grammar) -> list[When]:
    found = []
    for match in _apart(grammar.dates, text):
        parts = {
            name: grammar.names.get(name, {}).get(word, int(_number(word, grammar)))
            for name, word in match.groupdict().items()
            if word
        }
        counts = frozenset(parts[name] for name in ("least", "most") if name in parts)
        calendar = "month" in parts or "first" in parts
        found.append(When(*match.span(), frozenset(_days(parts, today)), calendar, counts))
    return found


def _apart(patterns: Sequence[Pattern], text: str) -> list[re.Match[str]]:
    """The matches in reading order. Of two that overlap, the earlier pattern's is kept."""
    found = []
    taken: set[int] = set()
    for pattern in patterns:
        for match in pattern.finditer(text):
            if taken.isdisjoint(range(*match.span())):
                taken.update(range(*match.span()))
                found.append(match)
    return sorted(found, key=re.Match.start)


def _days(parts: dict[str, int], today: date) -> Iterator[date]:
    if "day" in parts or "first" in parts:
        if "first" in parts:  # 1/2 is a day in January or in February
            pairs = [(parts["first"], parts["second"]), (parts["second"], parts["first"])]
        else:
            months = (
                [parts["month"]] if "month" in parts else [(today.month + n) % 12 + 1 for n in (-2, -1, 0)]
            )
            pairs = [(month, parts["day"]) for month in months]
        years = [2000 + parts["year"] % 100] if "year" in parts else range(today.year - 1, today.year + 2)
        for year in years:
            for month, day in pairs:
                with suppress(ValueError):
                    yield date(year, month, day)
        return
    if "offset" in parts:
        offsets = [parts["offset"]]
    elif "ago" in parts:
        offsets = [-parts["ago"]]
    elif "most" in parts:
        unit = parts.get("unit", 24)  # in hours
        least, most = (min(parts.get(name, 0) * unit // 24, 400) for name in ("least", "most"))
        offsets = list(range(least if "least" in parts or "within" in parts else most, most + 1))
    elif "weekday" in parts:
        ahead = (parts["weekday"] - today.weekday()) % 7
        offsets = [ahead, ahead - 7]
        if week := parts.get("week"):  # "next Friday" is the coming one to some, next week's to others
            offsets = [parts["weekday"] - today.weekday() + 7 * week, ahead if week > 0 else ahead - 7]
    else:
        offsets = [7 * parts.get("week", 0) - today.weekday() + day for day in range(7)]
    yield from (today + timedelta(offset) for offset in offsets if abs(offset) < 4000)


def _number(written: str, grammar: Grammar) -> Decimal:
    """The value of "1,084.50", "84,50", "twenty-five" or "二十五"."""
    digits = re.sub(r",(?=\d\d?$)", ".", written).replace(",", "")
    if _DIGITS.fullmatch(digits):
        return Decimal(digits)
    total = last = 0
    for word in re.findall(r"[a-z]+|\w", written):
        value = grammar.numbers.get(word, 0)
        if value >= 1000:
            total, last = total - total % (value * 10) + (total % (value * 10) + last or 1) * value, 0
        elif value in (10, 100):
            total, last = total + (last or 1) * value, 0
        else:
            last += value
    return Decimal(total + last)
