"""Stacks that people really put down, and that can be counted on a phone."""

from functools import lru_cache
from itertools import combinations, pairwise, product
from random import Random

from tables.blackjack.house.chips import Pile
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Amount
from trainer.dealing.bets import betting_chips
from trainer.dealing.notation import Stack

MOST_CHIPS = 8
MOST_COLOURS = 3
_MOST_ON_TOP = 4
_NEAREST = 3


def stack_near(
    house: House, stakes: range, amount: Amount, random: Random, *, is_awkward: bool = False
) -> Stack:
    """One of `stakes`. An awkward one has small change on top, if the house's step allows any."""
    plain, awkward = _countable(house, stakes)
    stacks = (awkward or plain) if is_awkward else (plain or awkward)
    if not stacks:
        return house.chips.stack(random.choice(stakes[:_NEAREST]))
    nearest = sorted(stacks, key=lambda stack: abs(stake_of(stack) - amount))
    if not is_awkward and random.random() < 0.5:
        return nearest[0]
    return random.choice(nearest[: _NEAREST * (3 if is_awkward else 1)])


@lru_cache(maxsize=64)
def _countable(house: House, stakes: range) -> tuple[list[Stack], list[Stack]]:
    """Those in everyday chips, and those with small change on top."""
    everyday = betting_chips(house, stakes)
    values = [value for value in reversed(house.chips.values) if value <= stakes[-1]]
    plain: list[Stack] = []
    awkward: list[Stack] = []
    for count in range(1, MOST_COLOURS + 1):
        on_top = [range(1, _MOST_ON_TOP + 1)] * (count - 1)
        heights = [h for h in product(range(1, MOST_CHIPS + 1), *on_top) if sum(h) <= MOST_CHIPS]
        for colours, chips in product(combinations(values, count), heights):
            stack = tuple(map(Pile, colours, chips))
            is_tidy = all(upper.amount < lower.value for lower, upper in pairwise(stack))
            if is_tidy and colours[0] in everyday and stake_of(stack) in stakes:
                (plain if set(colours) <= set(everyday) else awkward).append(stack)
    return plain, awkward
