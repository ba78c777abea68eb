import pytest

from tables.blackjack.errors import Problem
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Bet, StakeRange

from ..written_rounds import error_of

SIDE_BETS = {"pairs": {"any": "11:1"}, "three_card": {"flush": "9:1"}}
SIDE_LIMITS = {"pairs": {"min": "1", "max": "25"}}


def house(**settings):
    return House.from_mapping({"min_bet": "5", "max_bet": "500"} | settings)


def chips(*values):
    return [{"value": value, "color": "#AA0000"} for value in values]


def test_a_house_survives_being_written_down():
    own = {"side_bet_limits": SIDE_LIMITS, "chips": chips(5, 0.5), "burn": 3, "penetration": 50}
    first = house(decks=2, side_bets=SIDE_BETS, **own)
    assert House.from_mapping(first.to_mapping()) == first
    assert first.chips.values == (50, 500)


def test_the_shoe_has_the_decks_burn_and_penetration_of_the_house():
    shoe = house(decks=2, burn=3, penetration=50).shoe(bytes(32))
    assert (len(shoe.cards), shoe.to_burn, shoe.cut) == (104, 3, 52)


def test_a_side_bet_has_its_own_limits_or_else_the_tables():
    limited = house(side_bets=SIDE_BETS, side_bet_limits=SIDE_LIMITS)
    assert limited.side_bet_limits == {
        "pairs": StakeRange(100, 2_500),
        "three_card": StakeRange(500, 50_000),
    }
    limited.check_bet(Bet(1, 500, {"pairs": 2_500}))
    for stake, problem in (50, Problem.BELOW_MINIMUM), (2_550, Problem.ABOVE_MAXIMUM):
        error = error_of(limited.check_bet, Bet(1, 500, {"pairs": stake}))
        assert (error.problem, error.where) == (problem, ("side_bets", "pairs"))


@pytest.mark.parametrize(
    ("settings", "problem", "where"),
    [
        ({"max_bet": None}, Problem.MISSING_KEY, ""),
        ({"colour": "red"}, Problem.UNKNOWN_KEY, ""),
        ({"min_bet": "5.25"}, Problem.OFF_CHIP_SIZE, "min_bet"),
        ({"max_bet": 10**9 + 1}, Problem.ABOVE_MAXIMUM, "max_bet"),
        ({"burn": 6}, Problem.OUT_OF_RANGE, "burn"),
        ({"penetration": 96}, Problem.OUT_OF_RANGE, "penetration"),
        ({"five_under": "10001:1"}, Problem.ODDS_TOO_LONG, "five_under"),
        (
            {"side_bets": {"pairs": {"any": "1:10001"}}},
            Problem.ODDS_TOO_LONG,
            "side_bets pairs any",
        ),
        ({"chips": []}, Problem.CHIP_COUNT, "chips"),
        ({"chips": chips(*range(1, 14))}, Problem.CHIP_COUNT, "chips"),
        ({"chips": chips("0.5", "0.50")}, Problem.REPEATED_CHIP, "chips"),
        ({"chips": chips(1, 5)}, Problem.SMALLEST_CHIP_MISSING, "chips"),
        ({"chips": chips("0.5", "0.75")}, Problem.OFF_CHIP_SIZE, "chips"),
        ({"chips": [{"value": 1, "color": "red"}]}, Problem.NOT_A_COLOR, "chips 1 color"),
        (
            {"side_bet_limits": {"pairs": {"min": 9, "max": 1}}},
            Problem.LIMITS_CROSSED,
            "side_bet_limits pairs min",
        ),
    ],
)
def test_a_house_that_cannot_run_a_table_is_refused_by_name(settings, problem, where):
    error = error_of(house, **settings)
    assert (error.problem, " ".join(map(str, error.where))) == (problem, where)
