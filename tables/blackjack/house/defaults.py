"""Limits and chips for a house that names none."""

from ..money import HUNDREDTHS, Amount
from ..moves import StakeRange
from ..rules import Rules
from .chips import STANDARD_CHIPS, Chip, ChipSet
from .house_rules import LARGEST_STAKE

_LOWEST_MINIMUM = 5 * HUNDREDTHS
_CHIPS_IN_MINIMUM = 10
_MINIMUMS_IN_MAXIMUM = 100
_FEWEST_CHIPS = 5
_COIN_COLOR = STANDARD_CHIPS.chips[0].color


def limits_for(rules: Rules, step: Amount) -> StakeRange:
    """The limits that the rules give, and for any other a multiple of the step."""
    ceiling = LARGEST_STAKE - LARGEST_STAKE % step
    usual = max(_LOWEST_MINIMUM, _CHIPS_IN_MINIMUM * rules.smallest_chip)
    least = rules.min_bet or min(usual + -usual % step, rules.max_bet or ceiling)
    most = rules.max_bet or max(least, min(_MINIMUMS_IN_MAXIMUM * least, ceiling))
    return StakeRange(least, most)


def chips_for(smallest: Amount) -> ChipSet:
    """The standard chips that it divides, or else the standard set with it as the unit."""
    colors = {smallest: _COIN_COLOR} | {
        value: color for value, color in STANDARD_CHIPS.chips if value % smallest == 0
    }
    if len(colors) < _FEWEST_CHIPS:
        colors = {
            value // HUNDREDTHS * smallest: color
            for value, color in STANDARD_CHIPS.chips
            if value % HUNDREDTHS == 0
        }
    return ChipSet(tuple(Chip(*chip) for chip in colors.items() if chip[0] <= LARGEST_STAKE))
