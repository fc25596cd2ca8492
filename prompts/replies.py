import re
from collections.abc import Mapping
from copy import copy
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Protocol

import structlog
from babel import Locale, UnknownLocaleError, dates, lists, numbers
from jinja2 import Environment, StrictUndefined, Template

from prompts.files import ConfigError
from prompts.profile import DAY, DAYS, Profile

# Babel parses its patterns on every call, and a turn formats dozens of prices and days.
_currency = lru_cache(4096)(numbers.format_currency)
_date = lru_cache(4096)(dates.format_date)
_skeleton = lru_cache(4096)(dates.format_skeleton)


class Amount(Protocol):
    @property
    def amount(self) -> Decimal: ...

    @property
    def currency(self) -> str: ...


class Replies:
    """The shop's replies in one language. `say("key", name=value)` renders one."""

    def __init__(
        self, language: str, replies: Mapping[str, str], shop: Profile, shipped: Mapping[str, str] = {}
    ) -> None:
        self.language = language
        try:
            self.locale = Locale.parse(language)
        except (ValueError, UnknownLocaleError) as error:
            raise ConfigError(
                f"The folder {language}/ must be named by a language code, such as en."
            ) from error
        self.shop = shop.in_language(language)
        self._replies, self._shipped = replies, shipped
        self._prefix = ""
        self._compiled: dict[str, Template] = {}
        # Replies are plain text; whatever shows them escapes them.
        self._jinja = Environment(undefined=StrictUndefined, autoescape=False)
        self._jinja.globals["shop"] = self.shop
        self._jinja.filters.update(
            money=self.money, day=self.day, ago=self.ago, listed=self.listed, weekdays=self.weekdays
        )

    def __call__(self, key: str, /, **values: object) -> str:
        key = self._prefix + key if self._prefix + key in self._replies else key
        text = self._replies[key]
        try:
            return self._render(text, values)
        except Exception as error:
            if self._shipped.get(key, text) == text:
                raise
            # A name that is misspelt in the shop's own wording shows only now.
            structlog.get_logger().warning("bad_reply", key=key, language=self.language, cause=str(error))
            return self._render(self._shipped[key], values)

    def by(self, channel: str) -> "Replies":
        """The same replies, where `by_CHANNEL.KEY` takes the place of `KEY`."""
        replies = copy(self)
        replies._prefix = f"by_{channel}."
        return replies

    def either(self, key: str, fallback: str, /, **values: object) -> str:
        """For a key that a fork's tool chose. It may have no words, or words that these values do not fit."""
        try:
            return self(key, **values)
        except Exception:  # noqa: BLE001 - a template can raise anything
            return self(fallback, **values)

    def template(self, text: str) -> Template:
        if text not in self._compiled:
            template = self._compiled[text] = self._jinja.from_string(text)
            # Jinja copies the globals for each reply, which is slow while they are a ChainMap.
            template.globals = dict(template.globals)
        return self._compiled[text]

    def _render(self, text: str, values: Mapping[str, object]) -> str:
        return (self.template(text).render(values) if "{" in text else text).strip()

    def money(self, value: Amount) -> str:
        """Never rounded, though forints and some others are usually written whole."""
        amount, currency = value.amount, value.currency
        is_usual = amount == round(amount, numbers.get_currency_precision(currency))
        return _currency(
            amount, currency, locale=self.locale, currency_digits=is_usual, decimal_quantization=is_usual
        )

    def day(self, value: date) -> str:
        return _date(self.local(value).date() if isinstance(value, datetime) else value, locale=self.locale)

    def moment(self, value: datetime) -> str:
        local = self.local(value)
        return f"{_skeleton('MMMd', local.date(), locale=self.locale)} {local:%H:%M}"

    def ago(self, age: timedelta) -> str:
        age = max(age, timedelta(seconds=1))
        return dates.format_timedelta(-age, threshold=1, add_direction=True, locale=self.locale)

    def weekdays(self, hours: list[str]) -> list[str]:
        """The shop's hours, with this language's names for the days."""
        names = dates.get_day_names("abbreviated", "stand-alone", self.locale)
        return [re.sub(DAY, lambda day: names[DAYS.index(day[0])], line.lower()) for line in hours]

    def listed(self, items: list[str]) -> str:
        return lists.format_list(items, locale=self.locale)

    def local(self, value: datetime) -> datetime:
        return value.astimezone(self.shop.time_zone)
