import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from babel.numbers import get_currency_precision, is_currency
from pydantic import BaseModel, Field, field_validator

from prompts.files import read_model

DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MINUTES_A_DAY = 24 * 60
DAY = f"({'|'.join(DAYS)})"
HOURS = re.compile(rf"{DAY}(?:-{DAY})? +([012]?\d):([0-5]\d)-([012]?\d):([0-5]\d)")

T = TypeVar("T")


def _in_language(values: Mapping[str, T], language: str, nothing: T) -> T:
    """The value for the language, or else the English one, or else the first."""
    return values.get(language, values.get("en", next(iter(values.values()), nothing)))


class ReturnPolicy(BaseModel, extra="forbid", str_strip_whitespace=True):
    fee: dict[str, Annotated[Decimal, Field(ge=0)]] = {}  # for each return, by currency
    instructions: dict[str, Annotated[str, Field(min_length=1, max_length=2000)]] = {}  # by language

    @field_validator("fee")
    @classmethod
    def _payable(cls, fees: dict[str, Decimal]) -> dict[str, Decimal]:
        fees = {currency.upper(): fee for currency, fee in fees.items()}
        for currency, fee in fees.items():
            if not is_currency(currency):
                raise ValueError(f"{currency} is no currency code. Write it like `fee: {{USD: 5}}`")
            if fee.scaleb(get_currency_precision(currency)) % 1:
                raise ValueError(f"{fee} has more decimals than {currency} allows")
        return fees

    def instructions_in(self, language: str) -> str:
        return _in_language(self.instructions, language, "")


class Profile(BaseModel, extra="forbid"):
    """Who the shop is: its `shop.yaml`. Customers are told of it `in_language`."""

    name: str = "Customer support"
    colour: str = "#2563eb"
    time_zone: ZoneInfo = ZoneInfo("UTC")
    hotline: str | dict[str, str] = ""  # one for all, or one for each language
    tone: str = Field(default="", max_length=2000)  # the shop's own guidance to a model on how to write
    # A page with the widget on it, for the links in emails. A reply may link to its host.
    url: str = Field(default="", pattern=r"^(https?://[^\s#]+)?$")
    language: str = "en"  # the team's, for notifications
    hours: list[str] | dict[str, list[str]] = []  # when people answer, or that by language; none is always
    returns: ReturnPolicy = ReturnPolicy()

    @field_validator("colour")
    @classmethod
    def _is_a_colour(cls, colour: str) -> str:
        if not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", colour):
            raise ValueError('write it like "#2563eb", with the quotes')
        return colour

    @field_validator("hotline", mode="before")
    @classmethod
    def _is_text(cls, hotline: object) -> object:
        numbers = hotline.values() if isinstance(hotline, dict) else [hotline]
        if not all(isinstance(number, str) for number in numbers):
            raise ValueError("write one number, or one for each language: `{en: 020 7946 0000, de: …}`")
        return hotline

    @field_validator("hours", mode="before")
    @classmethod
    def _readable(cls, hours: object) -> object:
        for lines in hours.values() if isinstance(hours, dict) else [hours]:
            if not isinstance(lines, list):
                raise ValueError(
                    "write a list like `[Mon-Fri 09:00-18:00]`, or one by language: `{en: […], de: […]}`"
                )
            if wrong := [line for line in lines if not HOURS.fullmatch(str(line).lower())]:
                raise ValueError(f"write {wrong[0]!r} like `Mon-Fri 09:00-18:00`")
        return hours

    @classmethod
    def load(cls, folders: Sequence[Path]) -> "Profile":
        values: dict[str, Any] = {}
        for folder in folders:
            values |= read_model(folder / "shop.yaml", cls).model_dump(exclude_unset=True)
        return cls(**values)

    def in_language(self, language: str) -> "Profile":
        """With the one hotline and the one list of hours that apply to its speakers."""
        hotline = _in_language(self.hotline, language, "") if isinstance(self.hotline, dict) else self.hotline
        return self.model_copy(update={"hotline": hotline, "hours": self._hours_in(language)})

    def _hours_in(self, language: str) -> list[str]:
        return _in_language(self.hours, language, []) if isinstance(self.hours, dict) else self.hours

    def link_hosts(self, others: Sequence[str]) -> list[str]:
        """The hosts that a reply may link to: `others`, and the shop's own."""
        return list(dict.fromkeys(filter(None, [*others, urlsplit(self.url).hostname])))

    def is_open(self, moment: datetime) -> bool:
        local, hours = moment.astimezone(self.time_zone), self._hours_in(self.language)
        shifts = filter(None, (HOURS.fullmatch(line.lower()) for line in hours))
        return not hours or any(_is_during(shift, local) for shift in shifts)


def _is_during(shift: re.Match[str], local: datetime) -> bool:
    first_day, last_day = DAYS.index(shift[1]), DAYS.index(shift[2] or shift[1])
    opens = int(shift[3]) * 60 + int(shift[4])
    closes = int(shift[5]) * 60 + int(shift[6])
    length = (closes - opens) % MINUTES_A_DAY or MINUTES_A_DAY
    # A shift may run past midnight, so it counts for the day on which it began.
    began = local - timedelta(minutes=opens)
    on_one_of_its_days = (began.weekday() - first_day) % 7 <= (last_day - first_day) % 7
    return on_one_of_its_days and began.hour * 60 + began.minute < length
