"""Which chips a dealer pays in, worked by hand."""

from random import Random

import pytest

from tables.blackjack.house.chips import Pile
from tables.blackjack.house.paying import (
    Part,
    buy_in_chips,
    is_fit_to_bet_with,
    is_made_properly,
    is_paid_properly,
    payment_for,
)
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Odds, parse_amount
from tables.blackjack.payouts import winnings
from tests.fixtures import house_with

METHODS = ("colour", "fewest", "either")


def piles(written):
    """ "25 5*4" is one 25 and four 5s."""
    parts = (part.partition("*") for part in written.split())
    return tuple(Pile(parse_amount(value), int(count or 1)) for value, _star, count in parts)


def house_paying(method, chips="0.50 1 2.50 5 25 100 500 1000", least="5", **settings):
    values = chips.split()
    return house_with(
        procedure={"pay_method": method},
        chips=[{"value": value, "color": "#336699"} for value in values],
        smallest_chip=values[0],
        min_bet=least,
        max_bet=values[-1],
        **settings,
    )


def proper_under(bet, paid, double="", **settings):
    stacks = piles(bet), piles(paid), piles(double)
    return " ".join(m for m in METHODS if is_paid_properly(house_paying(m, **settings), *stacks))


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
        ("25 2.50*2", "45", "25 5*3 2.50*2", "25 5*4"),
    ],
)
def test_the_way_that_is_taught(bet, amount, in_colour, in_fewest):
    taught = [
        payment_for(house_paying(method), piles(bet), parse_amount(amount)).chips
        for method in METHODS
    ]
    assert taught == [piles(in_colour), piles(in_fewest), piles(in_colour)]


@pytest.mark.parametrize(
    ("bet", "paid", "methods"),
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
        ("5*6", "5*6 1*12 0.50*6", ""),
        # Small change on a bet need not be matched.
        ("5 2.50", "5*2 1", "colour fewest either"),
        ("2.50", "5", "colour fewest either"),
        ("25 1*3", "25 5*3 1*2", "colour fewest either"),
        ("25 1*3", "25 5*2 1*7", "colour either"),
        # Colour by colour, where the total is rounded.
        ("25 5 2.50", "25 5*3 2.50*3 1", "colour either"),
        # Sized in to the letter, though that is not taught.
        ("5*7", "5*21", "colour either"),
        ("5*20 1*4", "5*40 1*8", "colour either"),
        # Long odds.
        ("5*2", "25*4 5*2", "colour either"),
        ("5*2", "25*10", "colour either"),
        ("5", "100 5*5", "colour either"),
        ("25 5", "100*2 25*5 5", "colour either"),
        ("25", "100*2 25*2 5*5", ""),
        ("5*3", "5*33", ""),
    ],
)
def test_the_chips_that_a_dealer_would_use(bet, paid, methods):
    assert proper_under(bet, paid) == methods


@pytest.mark.parametrize(
    ("chips", "bet", "paid", "methods"),
    [
        ("500 1000 5000 10000", "5000", "5000 1000*2 500", "colour fewest either"),
        ("500 1000 5000 10000", "5000", "5000 500*5", ""),
        ("500 1000 5000 10000", "10000", "5000*3", ""),
        ("500 1000 2500 5000", "5000 1000", "5000 1000*4", "colour either"),
        ("1 5 25 100", "5*3", "5*4 1*2", "colour fewest either"),
        ("1 5 25 100", "5*3", "5*3 1*7", ""),
        ("1 5 20 25 100", "20*2", "25 5*3", "either"),
        ("5", "5*30", "5*45", "colour fewest either"),
    ],
)
def test_other_sets_of_chips(chips, bet, paid, methods):
    least = "1000" if chips.startswith("500") else "5"
    assert proper_under(bet, paid, chips=chips, least=least) == methods


@pytest.mark.parametrize(
    ("bet", "double", "paid", "methods"),
    [
        ("5*3", "5*3", "5*6", "colour fewest either"),
        ("5*3", "5*3", "25 5", "fewest either"),
        ("5*6", "5*6", "25*2 5*2", "fewest either"),
        ("5*6", "5*6", "5*12", "colour either"),
        ("25", "5*2", "5*7", ""),
    ],
)
def test_a_double_may_be_paid_apart_or_with_its_bet(bet, double, paid, methods):
    assert proper_under(bet, paid, double) == methods


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("total", "is_proper"),
    [("5*15", True), ("25*3", True), ("25 5*10", True), ("5*14 1*5", False)],
)
def test_a_sum_with_the_stake_in_it_may_be_made_in_any_dealers_way(method, total, is_proper):
    parts = [Part(piles("5*6"), parse_amount(amount), is_bound=False) for amount in ("30", "45")]
    assert is_made_properly(house_paying(method), parts, piles(total)) == is_proper


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("chips", "least", "rounding"),
    [
        ("0.50 1 2.50 5 25 100 500 1000", "5", "down"),
        ("0.50 1 2.50 5 25 100 500 1000", "100", "up"),
        ("1 2 5 20 25 100", "20", "down"),
        ("1 100 500 1000 2500 5000 10000", "1000", "down"),
        ("0.01 0.05", "0.05", "up"),
        ("5", "5", "up"),
    ],
)
def test_what_is_taught_is_the_amount_and_is_never_a_mistake(method, chips, least, rounding):
    house, rng = house_paying(method, chips, least, rounding=rounding), Random(method)
    values = house.chips.values
    for _try in range(60):
        colours = rng.sample(values, rng.randint(1, min(3, len(values))))
        bet = tuple(Pile(value, rng.randint(1, 25)) for value in colours)
        double = rng.choice([(), bet, bet[:1]])
        odds = Odds(*rng.choice([(1, 1), (3, 2), (6, 5), (2, 1), (1, 2), (4, 3), (3, 1), (999, 1)]))
        amount = winnings(house.rules, stake_of(bet + double), odds) or values[0]
        taught = payment_for(house, bet + double, amount).chips
        assert stake_of(taught) == amount
        assert is_paid_properly(house, bet, taught, double), (bet, double, taught)


def test_a_buy_in_may_hold_one_stack_of_small_change():
    house = house_with(min_bet="5")
    assert is_fit_to_bet_with(house, piles("5*16 1*20"))
    assert not is_fit_to_bet_with(house, piles("1*100"))
    assert not is_fit_to_bet_with(house, piles("5*200"))
    assert is_fit_to_bet_with(house_paying("either", "5"), piles("5*200"))


def test_a_buy_in_is_taught_in_chips_to_bet_with():
    assert buy_in_chips(house_with(min_bet="5"), 20_000) == piles("100 5*20")
    assert buy_in_chips(house_paying("either", "1 5 100", "5"), 1_000_000) == piles("100*100")
