import random
import tomllib
from decimal import Decimal

import pytest

from tables.blackjack.errors import Problem
from tables.blackjack.money import format_amount, parse_amount
from tables.blackjack.rules import GAME_SETTINGS, Rules

from .random_play import random_rules
from .written_rounds import error_of


@pytest.mark.parametrize("key", GAME_SETTINGS.kinds)
def test_a_setting_with_a_senseless_value_is_refused_by_name(key):
    for value in "maybe", -1, [], Decimal("NaN"), -(16**5000):
        assert error_of(Rules.from_mapping, {key: value}).where == (key,)


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("decks", [0, 9, "6", True, 6.5, None]),
        ("max_split_hands", [0, 5]),
        ("insurance", [1, "true", None]),
        ("blackjack_pays", ["0:1", "3:0", "1.5:1", "3/2", "3:2:1", "-3:2", "3:2\n", 1.5]),
        ("five_under", [True, False, ""]),
        ("smallest_chip", ["0", "0.001", True, None]),
        ("hole_card", ["Peek", None]),
    ],
)
def test_a_value_just_out_of_range_is_refused_by_name(key, values):
    for value in values:
        assert error_of(Rules.from_mapping, {key: value}).where == (key,)


@pytest.mark.parametrize(
    ("settings", "where", "key"),
    [
        ({"deck": 6}, (), "'deck'"),
        ({"side_bets": {"lucky": {}}}, ("side_bets",), "'lucky'"),
        ({"side_bets": {"pairs": {"flush": "9:1"}}}, ("side_bets", "pairs"), "'flush'"),
    ],
)
def test_an_unknown_key_is_refused_by_name(settings, where, key):
    error = error_of(Rules.from_mapping, settings)
    assert (error.problem, error.where, error.params) == (Problem.UNKNOWN_KEY, where, {"key": key})


def test_the_limits_may_meet_but_not_cross():
    assert Rules.from_mapping({"min_bet": 5, "max_bet": 5}).max_bet == 500
    assert error_of(Rules.from_mapping, {"min_bet": 6, "max_bet": 5}).where == ("min_bet",)


def test_a_setting_that_cannot_apply_is_accepted():
    toml = 'decks = 1\nsmallest_chip = 0.1\n[side_bets.pairs]\nsuited = "25:1"'
    rules = Rules.from_mapping(tomllib.loads(toml))
    assert (rules.smallest_chip, str(rules.side_bets["pairs"].pay_table["suited"])) == (10, "25:1")


def test_rules_survive_being_written_down():
    rng = random.Random(1)
    for _ in range(50):
        rules = random_rules(rng, min_bet="7.5", max_bet=1000)
        assert Rules.from_mapping(rules.to_mapping()) == rules


@pytest.mark.parametrize(
    ("value", "amount"),
    [("7.5", 750), ("7.05", 705), (7, 700), (0.29, 29), (Decimal("1E+2"), 10_000), ("-0.5", -50)],
)
def test_an_amount_is_read_exactly(value, amount):
    assert parse_amount(value) == amount


@pytest.mark.parametrize(
    "value", ["", "1.234", "1,000", "1e2", "５", "5\n", True, None, 1e999, Decimal("1E-999999999")]
)
def test_what_is_not_an_amount_is_refused(value):
    assert error_of(parse_amount, value).problem == Problem.NOT_AN_AMOUNT


def test_an_amount_of_thousands_of_digits_is_too_large():
    for value in "9" * 5000, 16**5000:
        assert error_of(parse_amount, value).problem == Problem.AMOUNT_TOO_LARGE


def test_an_amount_is_written_as_its_shortest_decimal():
    written = [format_amount(amount) for amount in (0, 5, -50, 750, 10_000)]
    assert written == ["0", "0.05", "-0.5", "7.5", "100"]
