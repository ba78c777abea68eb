"""Counting chips and cash, and exchanging one for the other."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..money import HUNDREDTHS, Amount
from .change import fewest_chips
from .chips import FULL_STACK, Pile, cut_of
from .house_rules import House

# A buy-in's larger chips are worth at least this many of the chip that is bet with.
_STEP_UP = 4


class Notes(NamedTuple):
    """Some banknotes of one value."""

    value: Amount
    notes: int

    @property
    def amount(self) -> Amount:
        return self.value * self.notes


class Breakdown(NamedTuple):
    """One colour as it is counted: the chips in full stacks, in cut piles, and left over."""

    stacked: Pile
    cut: Pile
    odd: Pile


def cash_total(cash: Iterable[Notes]) -> Amount:
    return sum(notes.amount for notes in cash)


def break_down(pile: Pile) -> Breakdown:
    loose = pile.chips % FULL_STACK
    odd = loose % cut_of(pile.value)
    return Breakdown(*(Pile(pile.value, chips) for chips in (pile.chips - loose, loose - odd, odd)))


def by_colour(piles: Iterable[Pile]) -> tuple[Pile, ...]:
    """One pile of each value, highest first."""
    counts: dict[Amount, int] = {}
    for value, chips in piles:
        counts[value] = counts.get(value, 0) + chips
    return tuple(Pile(*pile) for pile in sorted(counts.items(), reverse=True) if pile[1])


def with_chips(piles: Iterable[Pile], *changes: tuple[Amount, int]) -> tuple[Pile, ...]:
    """Each change is a value, and how many of it are added or, below zero, taken off."""
    changed = by_colour([*piles, *(Pile(*change) for change in changes)])
    return tuple(pile for pile in changed if pile.chips > 0)


def made_from(values: Iterable[Amount], amount: Amount) -> tuple[Pile, ...]:
    """The fewest of these chips, highest first. The lowest of them must divide the amount."""
    falling = tuple(sorted(values, reverse=True))
    if amount % falling[-1]:
        raise ValueError("the lowest chip does not divide the amount")
    return by_colour(map(Pile, falling, fewest_chips(falling, amount)))


def made_plainly(values: Sequence[Amount], amount: Amount) -> tuple[Pile, ...]:
    """In whole chips where they can make it: 3 is three 1s, though 2.50 and 0.50 are fewer."""
    whole = [value for value in values if value % HUNDREDTHS == 0]
    return made_from(whole if whole and amount % min(whole) == 0 else values, amount)


def whole_chips(house: House) -> Sequence[Amount]:
    """Without the coins and 2.50s, which are there for payouts, unless that leaves too few."""
    whole = [value for value in house.chips.values if value % HUNDREDTHS == 0]
    return whole if len(whole) > 1 else house.chips.values


def betting_chip(house: House) -> Amount:
    """The highest chip that the minimum bet can be made of."""
    least = house.limits.least
    fitting = [value for value in whole_chips(house) if least % value == 0]
    return max(fitting, default=house.chips.values[0])


def playing_chips(house: House, amount: Amount, tray: Sequence[Amount]) -> tuple[Pile, ...]:
    """An amount as a player can bet it: up to a stack of betting chips, and the rest higher."""
    betting = max(betting_chip(house), tray[0])
    small = [value for value in tray if value <= betting]
    large = [value for value in tray if _STEP_UP * betting <= value <= amount]
    large = [value for value in large if value <= house.limits.most] or large[:1]
    beyond_a_stack = amount - FULL_STACK * betting
    if not large or beyond_a_stack <= 0:
        return made_plainly(small, amount)
    in_large = min(beyond_a_stack + -beyond_a_stack % large[0], amount - amount % large[0])
    return by_colour([*made_from(large, in_large), *made_plainly(small, amount - in_large)])
