"""Which chips a dealer pays in, worked by hand."""

from random import Random

import pytest

from tables.blackjack.house.chips import Pile
from tables.blackjack.house.paying import is_fit_to_bet_with, is_paid_properly, payment_for
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import parse_amount
from tests.fixtures import house_with

METHODS = ("colour", "fewest", "either")


def piles(written):
    """ "25 5*4" is one 25 and four 5s."""
    parts = (part.partition("*") for part in written.split())
    return tuple(Pile(parse_amount(value), int(count or 1)) for value, _star, count in parts)


def house_paying(method):
    return house_with(procedure={"pay_method": method})


@pytest.mark.parametrize(
    ("bet", "amount", "in_colour", "in_fewest"),
    [
        ("25 5", "45", "25 5*4", "25 5*4"),
        ("5*6", "45", "5*9", "25 5*4"),
        ("5*7", "35", "5*7", "25 5*2"),
        ("25*3", "112.50", "25*4 5*2 2.50", "100 5*2 2.50"),
        ("25 5*4", "67.50", "25 5*8 2.50", "25*2 5*3 2.50"),
        ("5*5", "30", "5*6", "25 5"),
        ("5*3", "30", "5*6", "25 5"),
        ("5*2", "110", "100 5*2", "100 5*2"),
    ],
)
def test_the_way_that_is_taught(bet, amount, in_colour, in_fewest):
    taught = [
        payment_for(house_paying(method), piles(bet), parse_amount(amount)).chips
        for method in METHODS
    ]
    assert taught == [piles(in_colour), piles(in_fewest), piles(in_colour)]


@pytest.mark.parametrize(
    ("bet", "paid", "proper_under"),
    [
        ("25 5", "1*45", ""),
        ("25 5", "5*9", ""),
        ("25 5", "25 5*4", "colour fewest either"),
        ("25 5", "25 5*3 2.50*2", "colour either"),
        ("5*6", "5*9", "colour either"),
        ("5*6", "25 5*4", "fewest either"),
        ("5*10", "25 5*10", "colour either"),
        ("5*10", "25*2 5*5", "either"),
        ("5*10", "25 5*4 1*5", ""),
        ("5", "5 2.50", "colour fewest either"),
        ("5", "5 1*2 0.50", "colour either"),
        ("5", "2.50*3", ""),
        ("5*7", "5*7 1*7", "colour either"),
        ("5*7", "5*8 1*2", "colour either"),
        ("5", "5*11", "colour either"),
        ("5", "25*2 5", "colour fewest either"),
        ("1", "1*30", ""),
    ],
)
def test_the_chips_that_a_dealer_would_use(bet, paid, proper_under):
    proper = [m for m in METHODS if is_paid_properly(house_paying(m), piles(bet), piles(paid))]
    assert proper == proper_under.split()


@pytest.mark.parametrize("method", METHODS)
def test_what_is_taught_is_the_amount_and_is_never_a_mistake(method):
    house, rng = house_paying(method), Random(method)
    for _try in range(300):
        bet = [
            Pile(v, rng.randint(1, 25)) for v in rng.sample(house.chips.values, rng.randint(1, 3))
        ]
        profit, stake = rng.choice([(1, 1), (3, 2), (6, 5), (2, 1), (1, 2), (7, 5), (11, 1)])
        amount = stake_of(bet) * profit // stake // 50 * 50 or 50
        chips = payment_for(house, bet, amount).chips
        assert stake_of(chips) == amount
        assert is_paid_properly(house, bet, chips), (bet, chips)


def test_a_buy_in_may_hold_one_stack_of_small_change():
    house = house_with(min_bet="5")
    assert is_fit_to_bet_with(house, piles("5*16 1*20"))
    assert not is_fit_to_bet_with(house, piles("1*100"))
