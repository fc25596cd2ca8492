"""From "last month" or "上周三" to the days that are meant."""

import re
from datetime import date, timedelta

from service.agent.understanding.phrasebook import PeriodRule, Phrasebook, Unit
from service.store.agenda import Period

_DAY = timedelta(days=1)


class Periods:
    def __init__(self, book: Phrasebook) -> None:
        self._book = book
        self._rules = [(book.compile(rule.match), rule) for rule in book.periods]
        self._not_periods = book.compile(*book.not_periods)

    def find(self, text: str, today: date) -> Period | None:
        text = self._not_periods.sub(",", text)
        for pattern, rule in self._rules:
            if match := pattern.search(text):
                try:
                    period = self._resolve(match, rule, today)
                except (ValueError, OverflowError):  # "February 30", "9999 years ago"
                    return None
                return Period(period.since, min(period.until, today)) if period.since <= today else None
        return None

    def _resolve(self, match: re.Match[str], rule: PeriodRule, today: date) -> Period:
        words = {name: word for name, word in match.groupdict().items() if word}
        unit = self._book.units.get(words.pop("unit", ""), rule.unit)
        said = {name: self._book.numbers.get(word) or int(word) for name, word in words.items()}
        if count := said.get("count", rule.count):
            return Period(_go_back(today, unit, count) + _DAY, today)
        day = _go_back(today, unit, said.get("back", rule.back))
        if "weekday" in said:
            day += (said["weekday"] - day.isoweekday()) * _DAY
            # With no week named, it is the latest such day.
            return _whole("day", day - 7 * _DAY if unit == "day" and day > today - rule.back * _DAY else day)
        if "month" in said:
            day = date(said.get("year", day.year), said["month"], said.get("day", 1))
            if day > today and "year" not in said and unit != "year":
                day = day.replace(year=day.year - 1)
            return _whole("day" if "day" in said else "month", day)
        if "day" in said:
            return _whole("day", day.replace(day=said["day"]))
        return _whole(unit, date(said["year"], 1, 1) if "year" in said else day)


def _go_back(day: date, unit: Unit, count: int) -> date:
    if unit in ("day", "week"):
        return day - count * (7 if unit == "week" else 1) * _DAY
    year, month = divmod(day.year * 12 + day.month - 1 - count * (12 if unit == "year" else 1), 12)
    first = date(year, month + 1, 1)
    return min(first + (day.day - 1) * _DAY, _whole("month", first).until)


def _whole(unit: Unit, day: date) -> Period:
    """The calendar day, week (from Monday), month or year around a day."""
    match unit:
        case "day":
            return Period(day, day)
        case "week":
            monday = day - day.weekday() * _DAY
            return Period(monday, monday + 6 * _DAY)
        case "month":
            first = day.replace(day=1)
            return Period(first, (first + 31 * _DAY).replace(day=1) - _DAY)
        case "year":
            return Period(date(day.year, 1, 1), date(day.year, 12, 31))
