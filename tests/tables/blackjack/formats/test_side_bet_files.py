"""A house's own side bets, and its totals to double on, in a rules file."""

import pytest

from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats.rules_file import parse_rules
from tables.blackjack.side_bets.published import PUBLISHED
from tables.houserules.export import to_toml
from tables.wording.problems import explain_in_file

CLEAN = """\
double_on = [8, 9]

[side_bets.twenty]
title = "Any twenty"
cards = "two"
lines = [
  { name = "Queens, {both} hearts", pays = "1000:1", ranks = "QQ", suit = "H", dealer_blackjack = true },
  { name = "Queens of hearts", pays = "125:1", ranks = "QQ", suit = "H" },
  { name = "Identical twenty", pays = "19:1", total = 20, of_a_kind = 2, same_suit = true },
  { name = "Suited twenty", pays = "9:1", total = 20, same_suit = true },
  { name = "Any twenty", pays = "4:1", total = [20, 20] },
]
"""  # noqa: E501


def test_a_bet_is_read_and_exported():
    house = parse_rules(CLEAN).house()
    lines = house.rules.side_bets["twenty"].lines
    assert tuple(line._replace(title="") for line in lines) == PUBLISHED["twenty"].lines
    assert parse_rules(to_toml("Any", house)).house() == house


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        *(("[8, 9]", totals) for totals in ['"8-9"', '"８〜９"', '"9、8"', '["8", "9"]']),
        *(("[20, 20]", total) for total in ["20", '"20"', '"20 to 20"']),
        *(('"QQ"', ranks) for ranks in ['"q q"', '"Ｑ・Ｑ"']),
        *(('"H"', suit) for suit in ['"Hearts"', '"♥"', '"ハート"']),
        ("side_bets.twenty", "Side_Bets.Twenty"),
    ],
)
def test_however_it_was_typed(clean, typed):
    assert parse_rules(CLEAN.replace(clean, typed)).house() == parse_rules(CLEAN).house()


@pytest.mark.parametrize(("typed", "read"), [("11", (11,)), ('"9 to 11"', "9-11")])
def test_one_total_or_a_usual_range(typed, read):
    assert parse_rules(f"double_on = {typed}").rules.double_on == read


@pytest.mark.parametrize(
    ("clean", "typed", "words"),
    [
        ("[8, 9]", '"8-99"', "double_on: 99 is not a whole number from 4 to 20."),
        (", total = [20, 20]", "", "twenty, pay line 5: This line has no condition."),
        ("of_a_kind", "jackpot", "pay line 3: The key 'jackpot' is unknown."),
        ("title =", "name =", "The nearest key is 'title'."),
        ('pays = "9:1"', 'odds = "9:1"', "The nearest key is 'pays'."),
        ('cards = "two"', "min = 1", "belongs under the heading [side_bet_limits.…]."),
        ('"1000:1"', '"20000:1"', "twenty, pay line 1, pays: At a live table"),
        ('"1000:1"', "1000:1", "line 7: The value in 'pays = 1000:1' cannot be read."),
        ('"QQ"', "QQ", "line 7: The value in 'ranks = QQ' cannot be read."),
        ("[20, 20]", "19-20", "line 11: The value in 'total = 19-20' cannot be read."),
        ('"H" },', '"H" }', "line 9: A comma is missing before '{ name = \"Identical"),
        ('"Suited twenty",', '"Suited twenty",\n', "between { and } on one line."),
        ("side_bets.twenty", "side_bets.二十", "line 3: '二十' cannot name a side bet."),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(clean, typed, words):
    with pytest.raises(BlackjackError) as caught:
        parse_rules(CLEAN.replace(clean, typed)).house()
    assert words in explain_in_file(caught.value)
