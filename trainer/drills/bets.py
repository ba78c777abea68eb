"""Bets to practise on, in a house's own chips, within its limits and on its step."""

from collections.abc import Sequence
from enum import StrEnum
from random import Random

from tables.blackjack.chips import Pile
from tables.blackjack.house import House
from tables.blackjack.money import Amount, Odds
from tables.blackjack.working import stake_of, work_out

Stack = tuple[Pile, ...]

FULL_STACK = 20
HEIGHTS_TO_CHOOSE_FROM = 9
TRIES = 40


class BetKind(StrEnum):
    ONE_COLOUR = "one_colour"
    MIXED = "mixed"
    ROUNDED = "rounded"


def choose_bet(house: House, odds: Odds, random: Random) -> Stack:
    """The highest chips first, as they are stacked."""
    recipe = random.choices((_one_colour, _mixed, _awkward), weights=(3, 4, 3))[0]
    tried = (recipe(house, random) for _ in range(TRIES))
    bets = [bet for bet in tried if bet] or [_near_the_minimum(house, random)]
    if recipe is _awkward:
        return next((bet for bet in bets if kind_of(house, bet, odds) is BetKind.ROUNDED), bets[0])
    return bets[0]


def kind_of(house: House, bet: Stack, odds: Odds) -> BetKind:
    if work_out(house.rules, bet, odds).is_rounded:
        return BetKind.ROUNDED
    return BetKind.ONE_COLOUR if len(bet) == 1 else BetKind.MIXED


def _one_colour(house: House, random: Random) -> Stack | None:
    return _on_a_base(house, random.choice(house.chips.values), (), random)


def _mixed(house: House, random: Random) -> Stack | None:
    """Two or three colours that are near in value."""
    base, *lower = _from_a_random_chip_down(house, random)
    on_top = _piles(lower[:3], random.randint(1, 2), (1, 2, 3, 4), random)
    return _on_a_base(house, base, on_top, random) if on_top else None


def _awkward(house: House, random: Random) -> Stack | None:
    """Odd numbers of chips, down to the smallest."""
    base, *lower = _from_a_random_chip_down(house, random)
    on_top = _piles(lower, random.randint(1, 3), (1, 1, 3), random)
    return _on_a_base(house, base, on_top, random)


def _from_a_random_chip_down(house: House, random: Random) -> Sequence[Amount]:
    return house.chips.values[random.randrange(len(house.chips.values)) :: -1]


def _piles(values: Sequence[Amount], colours: int, heights: Sequence[int], random: Random) -> Stack:
    chosen = sorted(random.sample(values, min(colours, len(values))), reverse=True)
    return tuple(Pile(value, random.choice(heights)) for value in chosen)


def _on_a_base(house: House, base: Amount, on_top: Stack, random: Random) -> Stack | None:
    """Enough chips of the base value to make a bet that the house allows, if any number does."""
    bets = ((Pile(base, height), *on_top) for height in range(1, FULL_STACK + 1))
    allowed = [bet for bet in bets if stake_of(bet) in house.bets]
    return random.choice(allowed[:HEIGHTS_TO_CHOOSE_FROM]) if allowed else None


def _near_the_minimum(house: House, random: Random) -> Stack:
    """For limits so narrow, or chips so small, that no recipe fits."""
    return house.chips.stack(random.choice(house.bets[:FULL_STACK]))
