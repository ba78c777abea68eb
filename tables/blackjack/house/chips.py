"""A house's chips, and how an amount is made from them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..errors import MalformedError, Problem, quoted
from ..formats.kinds import Keyed, Kind, ListOf, Money, tidy_word
from ..money import HUNDREDTHS, Amount, format_amount
from .change import fewest_chips

MOST_CHIPS = 12
FULL_STACK = 20
# What a whole amount may cost in extra chips, to be made without fractional ones.
_FEW_MORE = 4
_COLOR = re.compile(r"#[0-9a-fA-F]{6}")


class Chip(NamedTuple):
    value: Amount
    color: str


class Pile(NamedTuple):
    """Some chips of one value."""

    value: Amount
    chips: int

    @property
    def amount(self) -> Amount:
        return self.value * self.chips


def cut_of(value: Amount) -> int:
    """How many chips of this value make a pile: 25s and 500s are cut in fours, most in fives."""
    return 4 if str(value).rstrip("0") == "25" or value == 500 * HUNDREDTHS else 5


@dataclass(frozen=True, slots=True)
class ChipSet:
    """The chips from the lowest value to the highest."""

    chips: tuple[Chip, ...]

    def to_list(self) -> list[object]:
        return CHIPS.write(self)

    @property
    def values(self) -> tuple[Amount, ...]:
        return tuple(chip.value for chip in self.chips)

    def stack(self, amount: Amount) -> tuple[Pile, ...]:
        """A multiple of the lowest chip as people make it, highest first.

        That is in the fewest chips, but in whole ones where a few more of those will do:
        3 is three 1s, and never a 2.50 and a 0.50.
        """
        return _stack_of(self.chips, amount)


# Every picture of a felt asks for the same few.
@lru_cache(maxsize=4096)
def _stack_of(chips: tuple[Chip, ...], amount: Amount) -> tuple[Pile, ...]:
    values = tuple(chip.value for chip in chips)
    if amount < 0 or amount % values[0]:
        raise ValueError(f"{format_amount(amount)} cannot be made from these chips")
    fewest = _fewest_of(values, amount)
    whole = tuple(value for value in values if value % HUNDREDTHS == 0)
    if not whole or amount % whole[0]:
        return fewest
    plain = _fewest_of(whole, amount)
    extra = sum(pile.chips for pile in plain) - sum(pile.chips for pile in fewest)
    return plain if extra <= _FEW_MORE else fewest


def _fewest_of(values: tuple[Amount, ...], amount: Amount) -> tuple[Pile, ...]:
    falling = values[::-1]
    counts = fewest_chips(falling, amount)
    return tuple(Pile(*pile) for pile in zip(falling, counts, strict=True) if pile[1])


class _Color(Kind):
    def read(self, value: object) -> str:
        if not isinstance(value, str) or not _COLOR.fullmatch(value):
            raise MalformedError(Problem.NOT_A_COLOR, value=quoted(value))
        return value.lower()

    def tidy(self, value: object) -> object:
        return tidy_word(value)


class _Chips(ListOf):
    def read(self, value: object) -> ChipSet:
        chips = sorted(Chip(**chip) for chip in super().read(value))
        if not 1 <= len(chips) <= MOST_CHIPS:
            raise MalformedError(Problem.CHIP_COUNT, highest=MOST_CHIPS)
        for lower, higher in pairwise(chips):
            if lower.value == higher.value:
                raise MalformedError(Problem.REPEATED_CHIP, amount=format_amount(lower.value))
        return ChipSet(tuple(chips))

    def write(self, value: ChipSet) -> list[object]:
        return super().write(value.chips)


CHIPS = _Chips(Keyed({"value": Money(), "color": _Color()}, required=Chip._fields))
STANDARD_CHIPS = ChipSet(
    (
        Chip(50, "#c9ccd1"),
        Chip(100, "#f4f1e8"),
        Chip(250, "#e88fb0"),
        Chip(500, "#c62f36"),
        Chip(2_500, "#1f8a4c"),
        Chip(10_000, "#1b1b1f"),
        Chip(50_000, "#6b3fa0"),
        Chip(100_000, "#e8801a"),
    )
)
