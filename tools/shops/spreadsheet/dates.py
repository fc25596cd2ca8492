"""Dates as people write them. A ValueError says how to mend one."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Literal

DayOrder = Literal["dmy", "mdy", "ymd"]

TIME = re.compile(
    r"(?:(?<=\d)t)?(?P<half>[上下]午)? ?(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?:(?P<meridiem>[ap])\.?m\.?)? ?(?P<utc>z|utc|gmt)?"
    r"(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?$"
)
NUMERIC = re.compile(r"(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4}|\d\d)(?!\d)")
SERIAL = re.compile(r"\d{5}([.,]\d+)?")
EXCEL_EPOCH = date(1899, 12, 30)
FILLER = re.compile(
    r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)|(?<=sep)t\b|\b(at|of)\b|[-/.,年月日]"
)
SPELLINGS = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y", "%Y %b %d")
ADVICE = "write a date such as 2026-03-18 or 2026-03-18 14:30, with an offset such as -0500 for another zone."


def day_order(dates: Iterable[str]) -> DayOrder | None:
    """The order that the file's unmistakable dates use, if they agree."""
    matches = (NUMERIC.match(text) for text in dates)
    orders = {_only_order(match) for match in matches if match} - {None}
    return orders.pop() if len(orders) == 1 else None


def _only_order(match: re.Match[str]) -> DayOrder | None:
    """The order of a date that can be read in only one way."""
    first, second, year = match.groups()
    if int(second) > 12:
        return "mdy"
    # With a short year, 26/03/18 may start with the year.
    return "dmy" if int(first) > 12 and len(year) == 4 else None


def moment(text: str, zone: tzinfo, order: DayOrder | None) -> datetime:
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86400)
        local = datetime.combine(EXCEL_EPOCH, time(), zone) + timedelta(seconds=seconds)
    elif clock := TIME.search(text):
        local = datetime.combine(_day(text[: clock.start()], order), _time(clock, zone))
    else:
        local = datetime.combine(_day(text, order), time(), zone)
    if not 1990 <= local.year < 2100:
        raise ValueError(ADVICE)
    return local.astimezone(UTC)


@lru_cache(4096)
def _day(text: str, order: DayOrder | None) -> date:
    text = " ".join(FILLER.sub(" ", text).split())
    spellings: tuple[str, ...] = ("%Y%m%d",) if len(text) == 8 and text.isdigit() else SPELLINGS
    if match := NUMERIC.fullmatch(text):
        first, second, year = match.groups()
        short_year = len(year) == 2
        order = order or _only_order(match)
        if not order and first == second and not short_year:
            order = "dmy"  # 03/03/2026 is the same day either way
        if not order:
            raise ValueError("either number may be the day. Say which with --dates dmy, mdy or ymd.")
        spelling = " ".join(f"%{part}" for part in order)
        spellings = (spelling if short_year else spelling.replace("y", "Y"),)
    for spelling in spellings:
        with suppress(ValueError):
            return datetime.strptime(text, spelling).replace(tzinfo=UTC).date()
    raise ValueError(f"no such date, read as {order}. Check it, and --dates." if match else ADVICE)


def _time(clock: re.Match[str], zone: tzinfo) -> time:
    hour = int(clock["hour"])
    half = clock["meridiem"] or clock["half"]
    if half and hour <= 12:
        hour %= 12
        if half in ("p", "下午"):
            hour += 12
    try:
        if clock["sign"]:
            offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
            zone = timezone(offset if clock["sign"] == "+" else -offset)
        elif clock["utc"]:
            zone = UTC
        return time(hour, int(clock["minute"]), int(clock["second"] or 0), tzinfo=zone)
    except ValueError:
        raise ValueError(ADVICE) from None
