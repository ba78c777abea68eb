"""Amounts are whole hundredths of a chip. Odds are profit to stake."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Self

from .errors import MalformedError, Problem, quoted

Amount = int

HUNDREDTHS = 100
_MOST_DIGITS = 18
_AMOUNT = re.compile(r"(-?)([0-9]+)(?:\.([0-9]{1,2}))?")
_ODDS = re.compile(rf"([0-9]{{1,{_MOST_DIGITS}}}):([0-9]{{1,{_MOST_DIGITS}}})")


def parse_amount(value: object) -> Amount:
    """Read a decimal string or a number with at most two places."""
    if isinstance(value, float):
        value = Decimal(repr(value))
    elif isinstance(value, int) and not isinstance(value, bool):
        value = Decimal(value)
    written = str(value) if isinstance(value, str | Decimal) else ""
    # The bound keeps 1e999999999 from being written out in full.
    if isinstance(value, Decimal) and abs(value.adjusted()) <= _MOST_DIGITS:
        written = f"{value:f}"
    parts = _AMOUNT.fullmatch(written)
    if parts is None:
        raise MalformedError(Problem.NOT_AN_AMOUNT, value=quoted(value))
    sign, whole, fraction = parts.groups("")
    if len(whole) > _MOST_DIGITS:
        raise MalformedError(Problem.AMOUNT_TOO_LARGE, value=quoted(value))
    return int(sign + whole + fraction.ljust(2, "0"))


def format_amount(amount: Amount) -> str:
    """The shortest decimal string: 750 is "7.5"."""
    whole, fraction = divmod(abs(amount), HUNDREDTHS)
    sign = "-" if amount < 0 else ""
    return f"{sign}{whole}.{fraction:02}".rstrip("0").rstrip(".")


@dataclass(frozen=True, slots=True)
class Odds:
    profit: int
    stake: int

    @classmethod
    def parse(cls, value: object) -> Self:
        parts = _ODDS.fullmatch(value) if isinstance(value, str) else None
        if parts is None or int(parts[1]) == 0 or int(parts[2]) == 0:
            raise MalformedError(Problem.NOT_ODDS, value=quoted(value))
        return cls(int(parts[1]), int(parts[2]))

    @property
    def ratio(self) -> Fraction:
        return Fraction(self.profit, self.stake)

    @property
    def multiple(self) -> Fraction:
        """What comes back for each unit staked, the stake included."""
        return self.ratio + 1

    def __str__(self) -> str:
        return f"{self.profit}:{self.stake}"


EVENS = Odds(1, 1)
THREE_TO_TWO = Odds(3, 2)
HALF = Odds(1, 2)
INSURANCE_ODDS = Odds(2, 1)
