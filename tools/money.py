from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from itertools import accumulate, pairwise

from babel.numbers import get_currency_precision
from iso4217 import Currency
from pydantic import BaseModel, Field

_ISO_DECIMALS = {each.code: each.exponent for each in Currency}


@cache
def decimals(currency: str) -> int:
    """By ISO 4217, as shops count. Babel knows the withdrawn currencies that old orders are in."""
    listed = _ISO_DECIMALS.get(currency)
    return get_currency_precision(currency) if listed is None else listed


@cache
def _usual_step(currency: str) -> int:
    """In minor units. A forint has a hundred, but prices are usually whole forints."""
    return int(10 ** max(0, decimals(currency) - get_currency_precision(currency)))


class Money(BaseModel, frozen=True):
    """An exact amount: whole minor units (cents, fen, yen) of one currency."""

    minor: int
    currency: str = Field(pattern=r"^[A-Z]{3}$")

    @classmethod
    def of(cls, amount: Decimal | str | float, currency: str) -> "Money":
        """Raises ValueError rather than round."""
        minor = Decimal(str(amount)).scaleb(decimals(currency))
        if minor != minor.to_integral_value():
            raise ValueError(f"{amount} has more decimals than {currency} allows")
        return cls(minor=int(minor), currency=currency)

    @classmethod
    def zero(cls, currency: str) -> "Money":
        return cls(minor=0, currency=currency)

    @classmethod
    def rounded(cls, amount: Decimal, currency: str) -> "Money":
        """A discount rarely divides evenly, and some shops give every currency two decimals."""
        return cls.of(round(amount, decimals(currency)), currency)

    @classmethod
    def example(cls, currency: str) -> "Money":
        """To show how an amount is written: 12.50 in dollars, and 1250 in yen."""
        return cls(minor=1250 * _usual_step(currency), currency=currency)

    @property
    def amount(self) -> Decimal:
        return Decimal(self.minor).scaleb(-decimals(self.currency))

    def __add__(self, other: "Money") -> "Money":
        if other.currency != self.currency:
            raise ValueError(f"cannot add {other.currency} to {self.currency}")
        return Money(minor=self.minor + other.minor, currency=self.currency)

    def __sub__(self, other: "Money") -> "Money":
        return self + -other

    def __neg__(self) -> "Money":
        return Money(minor=-self.minor, currency=self.currency)

    def __mul__(self, times: int) -> "Money":
        return Money(minor=self.minor * times, currency=self.currency)

    def __lt__(self, other: "Money") -> bool:
        return (self - other).minor < 0

    def shared(self, weights: Sequence[int]) -> list["Money"]:
        """In proportion to the weights, or evenly if all are zero. The shares add up exactly."""
        weights = weights if any(weights) else [1] * len(weights)
        whole, step = sum(weights), _usual_step(self.currency)
        if self.minor % step:  # otherwise the shop may count in whole forints, and would round a fraction
            step = 1
        marks = [0, *(self.minor // step * so_far // whole * step for so_far in accumulate(weights))]
        return [Money(minor=end - start, currency=self.currency) for start, end in pairwise(marks)]

    def __str__(self) -> str:
        return str(self.amount)
