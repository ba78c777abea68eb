import pytest

from tables.blackjack.house.cage import (
    break_down,
    by_colour,
    made_from,
    made_plainly,
    playing_chips,
)
from tables.blackjack.house.chips import Pile
from tests.fixtures import house_with


@pytest.mark.parametrize(("value", "parts"), [(500, [40, 5, 4]), (2500, [40, 8, 1])])
def test_a_colour_breaks_into_stacks_piles_and_odd_chips(value, parts):
    assert [part.chips for part in break_down(Pile(value, 49))] == parts


def test_colours_are_gathered_highest_first():
    assert by_colour([Pile(500, 2), Pile(2500, 1), Pile(500, 3)]) == ((2500, 1), (500, 5))


def test_fractional_chips_are_used_only_for_a_fraction():
    assert made_plainly([50, 100, 250, 500], 300) == ((100, 3),)
    assert made_plainly([50, 100, 250, 500], 350) == ((250, 1), (100, 1))


def test_chips_that_cannot_make_an_amount_are_refused():
    with pytest.raises(ValueError, match="does not divide"):
        made_from([500, 2500], 700)


@pytest.mark.parametrize(
    ("amount", "chips"),
    [(40, [(5, 8)]), (100, [(5, 20)]), (130, [(25, 2), (5, 16)]), (500, [(100, 4), (5, 20)])],
)
def test_a_buy_in_leaves_up_to_a_stack_to_bet_with(amount, chips):
    house = house_with(min_bet="5", max_bet="500")
    handed = playing_chips(house, amount * 100, house.chips.values)
    assert [(value // 100, count) for value, count in handed] == chips
