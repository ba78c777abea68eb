"""What makes a written round one that could not have happened."""

import json

import pytest

from tables.blackjack.errors import Problem
from tables.blackjack.formats import written

from ..written_rounds import error_of, refusal, result

SPOT = {"bet": "10", "actions": ["stand"]}


def read(line):
    return written.settle(written.parse_line(line))


def line(**changes):
    return json.dumps({"cards": "TS 9H TD 9C", "spots": [SPOT]} | changes)


def with_spot(**changes):
    return line(spots=[SPOT | changes])


@pytest.mark.parametrize(
    ("text", "problem", "where"),
    [
        ("{", Problem.NOT_JSON, ""),
        ("[" * 60_000, Problem.NOT_JSON, ""),
        ("[]", Problem.NOT_A_TABLE, ""),
        ('{"cards": "", "cards": ""}', Problem.REPEATED_KEY, ""),
        ('{"cards": ""}', Problem.MISSING_KEY, ""),
        (line(rules={"decks": 9}), Problem.OUT_OF_RANGE, "rules decks"),
        (line(cards="TS 10H"), Problem.NOT_A_CARD, "cards 2"),
        (line(cards=["TS"]), Problem.NOT_TEXT, "cards"),
        (line(cards="TS 9H TD"), Problem.TOO_FEW_CARDS, "cards"),
        (line(cards="TS 9H TD 2C"), Problem.TOO_FEW_CARDS, "cards"),
        (line(spots=[]), Problem.SPOT_COUNT, "spots"),
        (line(spots=[SPOT] * 8), Problem.SPOT_COUNT, "spots"),
        (line(spots=[SPOT, {}]), Problem.MISSING_KEY, "spots 2"),
        (with_spot(tip="1"), Problem.UNKNOWN_KEY, "spots 1"),
        (with_spot(bet=float("nan")), Problem.NOT_AN_AMOUNT, "spots 1 bet"),
        (line().replace('"10"', "9" * 5000), Problem.AMOUNT_TOO_LARGE, "spots 1 bet"),
        (line().replace('"10"', "1e999999999"), Problem.NOT_AN_AMOUNT, "spots 1 bet"),
        (with_spot(even_money="yes"), Problem.NOT_A_FLAG, "spots 1 even_money"),
        (with_spot(actions="stand"), Problem.NOT_A_LIST, "spots 1 actions"),
        (with_spot(actions=["hit 5"]), Problem.NOT_ONE_OF, "spots 1 actions 1"),
        (with_spot(actions=[]), Problem.ACTION_MISSING, "spots 1"),
        (with_spot(actions=["stand", "hit"]), Problem.ACTION_LEFT_OVER, "spots 1 actions 2"),
        (with_spot(side_bets={"pairs": "5"}), Problem.NO_SUCH_SIDE_BET, "spots 1"),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_says_what_and_where(text, problem, where):
    error = error_of(read, text)
    assert (error.problem, " ".join(map(str, error.where))) == (problem, where)


def test_only_the_copies_drawn_count_against_the_decks():
    assert refusal("TS 9H TS 9C", "stand", decks=1) == Problem.TOO_MANY_COPIES
    assert result("TS 9H TS 9C", "stand", decks=2) == "win 100 v 9 9"
    assert result("TS 9H TD 9C TS", "stand", decks=1) == "win 100 v 9 9"


def test_a_number_is_read_without_passing_through_a_float():
    text = line(rules={"smallest_chip": 0.01}).replace('"10"', "123456789012345678.91")
    assert written.result_of(read(text))["spots"][0]["net"] == "123456789012345678.91"


def test_an_offer_written_as_false_is_declined_even_if_never_made():
    assert read(with_spot(even_money=False, early_surrender=False)).spot(1).net == 1_000
