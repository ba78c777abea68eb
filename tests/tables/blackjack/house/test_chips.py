import random

import pytest

from tables.blackjack.house.cage import made_from
from tables.blackjack.house.chips import STANDARD_CHIPS, Chip, ChipSet, Pile


def chip_set(values):
    return ChipSet(tuple(Chip(value, "#000000") for value in sorted(values)))


def chips_in(chips, amount):
    piles = chips.stack(amount)
    assert sum(pile.amount for pile in piles) == amount
    assert list(piles) == sorted(piles, reverse=True)
    assert all(pile.chips > 0 for pile in piles)
    return sum(pile.chips for pile in piles)


@pytest.mark.parametrize(
    "values",
    [
        STANDARD_CHIPS.values,
        (1, 20, 25),
        (1, 5, 20, 25, 100),
        (2, 5, 9),
        (1, 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31),
        (1, 37, 41, 97, 101, 211, 307, 401, 499, 503, 997, 1009),
    ],
    ids=str,
)
def test_a_stack_has_as_few_chips_as_dynamic_programming_finds(values):
    unit = 50 if values == STANDARD_CHIPS.values else 1
    fewest = {0: 0}
    for amount in range(unit, 4_200 * unit, unit):
        ways = [fewest[amount - value] for value in values if amount - value in fewest]
        if ways:
            fewest[amount] = 1 + min(ways)
    chips = chip_set(values)
    for units in [*range(120), *range(120, 4_200 * unit // values[0], 23)]:
        amount = units * values[0]
        assert sum(pile.chips for pile in made_from(values, amount)) == fewest[amount]
        # Of the standard chips, a whole 3 or 4 takes one more than with a 2.50 and a 0.50.
        one_more = values == STANDARD_CHIPS.values and amount % 500 in (300, 400)
        assert chips_in(chips, amount) == fewest[amount] + one_more


def test_the_pink_chip_is_used_only_where_it_saves_chips():
    assert STANDARD_CHIPS.stack(750) == (Pile(500, 1), Pile(250, 1))
    assert chips_in(STANDARD_CHIPS, 450) == 3


def test_a_whole_amount_is_made_of_whole_chips_unless_they_would_be_a_heap():
    assert STANDARD_CHIPS.stack(300) == (Pile(100, 3),)
    assert STANDARD_CHIPS.stack(2400) == (Pile(500, 4), Pile(100, 4))
    assert chip_set([50, 100, 250]).stack(5000) == (Pile(250, 20),)
    assert chip_set([50, 250, 500]).stack(300) == (Pile(250, 1), Pile(50, 1))


def test_twelve_awkward_chips_and_a_huge_amount_are_no_worse_than_highest_first():
    # An unbounded search would not finish these.
    rng = random.Random(2)
    for highest in 10**3, 10**6, 10**11:
        chips = chip_set([1, *rng.sample(range(2, highest), 11)])
        amount = rest = rng.randrange(10**18)
        highest_first = 0
        for value in reversed(chips.values):
            count, rest = divmod(rest, value)
            highest_first += count
        assert chips_in(chips, amount) <= highest_first


@pytest.mark.parametrize("amount", [-50, 25])
def test_an_amount_that_chips_cannot_make_is_refused(amount):
    with pytest.raises(ValueError, match="cannot be made"):
        STANDARD_CHIPS.stack(amount)
