from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from itertools import accumulate, pairwise

from babel.numbers import get_currency_precision
from pydantic import BaseModel, Field

_decimals = cache(get_currency_precision)


class Money(BaseModel, frozen=True):
    """An exact amount: whole minor units (cents, fen, yen) of one currency."""

    minor: int
    currency: str = Field(pattern=r"^[A-Z]{3}$")

    @classmethod
    def of(cls, amount: Decimal | str | float, currency: str) -> "Money":
        """Raises ValueError rather than round."""
        minor = Decimal(str(amount)).scaleb(_decimals(currency))
        if minor != minor.to_integral_value():
            raise ValueError(f"{amount} has more decimals than {currency} allows")
        return cls(minor=int(minor), currency=currency)

    @classmethod
    def example(cls, currency: str) -> "Money":
        """To show how an amount is written: 12.50 in dollars, and 1250 in yen."""
        return cls(minor=1250, currency=currency)

    @property
    def amount(self) -> Decimal:
        return Decimal(self.minor).scaleb(-_decimals(self.currency))

    def __add__(self, other: "Money") -> "Money":
        if other.currency != self.currency:
            raise ValueError(f"cannot add {other.currency} to {self.currency}")
        return Money(minor=self.minor + other.minor, currency=self.currency)

    def __sub__(self, other: "Money") -> "Money":
        return self + other * -1

    def __mul__(self, times: int) -> "Money":
        return Money(minor=self.minor * times, currency=self.currency)

    def __lt__(self, other: "Money") -> bool:
        return (self - other).minor < 0

    def shared(self, weights: Sequence[int]) -> list["Money"]:
        """In proportion to the weights, or evenly if all are zero. The shares add up exactly."""
        weights = weights if any(weights) else [1] * len(weights)
        whole = sum(weights)
        marks = [0, *(self.minor * so_far // whole for so_far in accumulate(weights))]
        return [Money(minor=end - start, currency=self.currency) for start, end in pairwise(marks)]

    def __str__(self) -> str:
        return str(self.amount)
