import random

import numpy as np
import pytest

from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.rules import Rules
from tables.odds import chart as charts
from tables.odds.analysis import Analysis
from tables.odds.hands import all_hands
from tables.odds.solution import Solution
from tables.odds.terms import Role
from tests.setting_values import CHOICES
from tests.tables.blackjack.random_play import random_rules

from .reference import UP_CARDS, analysed, cells_of

ALWAYS_HIT = " ".join("H" * len(UP_CARDS))


def changed_cells(**settings):
    usual, cells = cells_of(analysed().chart), cells_of(analysed(**settings).chart)
    return {cell: play for cell, play in cells.items() if play != usual[cell]}


def test_hitting_soft_17_makes_the_well_known_changes():
    assert changed_cells(dealer_hits_soft_17=True) == {
        ("hard", "11", "A"): "Dh",
        ("hard", "15", "A"): "Rh",
        ("hard", "17", "A"): "Rs",
        ("soft", "18", "2"): "Ds",
        ("soft", "19", "6"): "Ds",
        ("pairs", "8", "A"): "Rp",
    }


@pytest.mark.parametrize(
    ("settings", "letter"),
    [({"max_split_hands": 1}, "P"), ({"surrender": "none"}, "R")],
)
def test_a_chart_names_no_action_that_the_rules_lack(settings, letter):
    assert [play for play in cells_of(analysed(**settings).chart).values() if letter in play] == []


def test_doubles_keep_to_their_totals():
    cells = cells_of(analysed(double_on="10-11").chart)
    doubled = {(table, row) for (table, row, _), play in cells.items() if "D" in play}
    assert doubled == {("hard", "10"), ("hard", "11"), ("pairs", "5")}


def test_without_premiums_there_are_no_further_rows():
    analysis = analysed()
    assert (analysis.by_cards, analysis.exceptions) == ({}, {})


def test_four_cards_that_cannot_bust_hit_for_five_under():
    rows = analysed(five_under="1:1").by_cards["4"]
    assert rows["soft"] == dict.fromkeys(["18", "19", "20", "21"], ALWAYS_HIT)
    # Eight ranks in thirteen win outright, which beats standing against anything.
    assert rows["hard"]["13"] == ALWAYS_HIT
    assert "20" not in rows["hard"]


def test_a_rich_five_under_is_chased_from_any_total():
    by_cards = analysed(five_under="100:1").by_cards
    assert by_cards["4"]["hard"]["20"] == by_cards["3"]["soft"]["21"] == ALWAYS_HIT


def test_rows_by_cards_are_only_those_that_differ_from_the_chart():
    analysis = analysed(five_under="1:1")
    assert set(analysis.by_cards) == {"3", "4"}
    for chart in analysis.by_cards.values():
        assert [total for total in chart["hard"] if int(total) < 12] == []


def test_a_rich_six_seven_eight_is_drawn_to_without_changing_the_totals():
    analysis = analysed(six_seven_eight="50:1", premiums_on="original")
    assert analysis.exceptions == dict.fromkeys(["6-7", "6-8", "7-8"], ALWAYS_HIT)
    for total in "13", "14", "15":
        assert analysis.chart["hard"][total].startswith("S S S S S H")


def test_a_premium_that_a_doubled_hand_earns_is_doubled_for():
    assert set(analysed(six_seven_eight="50:1").exceptions["6-7"].split()) == {"Dh"}


def test_sevens_are_an_exception_only_where_their_premium_changes_the_play():
    rich = analysed(triple_seven="50:1", premiums_on="original")
    assert rich.exceptions == {"7-7": ALWAYS_HIT}
    assert rich.chart["pairs"]["7"] == ALWAYS_HIT
    assert analysed(triple_seven="1:1").exceptions == {}


def test_a_hand_that_one_deck_cannot_deal_makes_no_row():
    rows = analysed(decks=1, five_under="1:1").by_cards["4"]
    assert "8" not in rows["hard"]
    assert list(rows["soft"]) == ["18", "19", "20", "21"]


def test_one_deck_fills_every_cell_of_two_cards():
    """So the two-card chart and its exceptions need no play for an impossible hand."""
    solution = Solution.of(Rules(decks=1))
    assert (solution.deal_chances()[..., None] * solution.outlook.live[all_hands().dealt] > 0).all()


@pytest.mark.sample(3)
@pytest.mark.parametrize("decks", range(1, 9))
def test_no_row_stands_on_a_hand_that_a_card_cannot_harm(decks):
    dice = random.Random(decks)
    for _ in range(4):
        settings = {key: dice.choice(words) for key, words in CHOICES.items()}
        for key in "dealer_hits_soft_17", "double_after_split", "surrender_against_ace":
            settings[key] = dice.random() < 0.5
        for key in "six_seven_eight", "triple_seven":
            settings[key] = dice.choice([None, "2:1", "50:1"])
        settings["five_under"] = dice.choice(["1:1", "3:2", "10:1"])
        analysis = analysed(decks=decks, max_split_hands=dice.randint(1, 2), **settings)
        rows = {f"{card}-{card}": analysis.chart["pairs"][card] for card in "A2345"}
        for cards, chart in {"2": analysis.chart, **analysis.by_cards}.items():
            for kind, highest in ("hard", 11), ("soft", 17):
                for total, row in chart.get(kind, {}).items():
                    if int(total) <= highest:
                        rows[f"{kind} {total} of {cards}"] = row
        assert {hand: row for hand, row in rows.items() if "S" in row.upper()} == {}, settings


@pytest.mark.parametrize(("premium", "last"), [("six_under", 5), ("seven_under", 6)])
def test_a_hand_that_is_one_card_short_and_cannot_bust_hits(premium, last):
    analysis = analysed(**{premium: "1:1"})
    assert max(analysis.by_cards) == str(last)
    assert analysis.row_by_cards(last, "soft", "21") == ALWAYS_HIT


def test_a_longer_hand_doubles_only_on_as_many_cards_as_the_rules_allow():
    three, any_number = analysed(double_cards=3), analysed(double_cards="any")
    assert three.row_by_cards(3, "hard", "11").startswith("Dh Dh Dh")
    assert three.row_by_cards(4, "hard", "11") == ALWAYS_HIT
    assert any_number.row_by_cards(5, "hard", "11").startswith("Dh Dh Dh")


@pytest.mark.sample(2)
@pytest.mark.parametrize("seed", range(20))
def test_a_row_never_differs_from_a_play_that_all_of_its_hands_make(seed):
    rules = random_rules(random.Random(seed), side_bets={}, max_split_hands=1)
    solution, hands = Solution.of(rules), all_hands()
    analysis, play = Analysis.of(solution), solution.plays[Role.ORIGINAL]
    letters = np.where(play.doubles, "D", np.where(play.hits, "H", "S"))[:, charts.UP_CARDS]
    is_dealt = solution.outlook.live[:, charts.UP_CARDS] > 0
    is_asked = np.isfinite(play.hit[:, 0])
    for size in range(3, (rules.premium_for_length or PREMIUMS["seven_under"]).size):
        for kind in "hard", "soft":
            for total in analysis.chart[kind]:
                held = is_asked & (hands.size == size) & (hands.best == int(total))
                held &= hands.is_soft == (kind == "soft")
                for up, cell in enumerate(analysis.row_by_cards(size, kind, total).split()):
                    made = set(letters[held & is_dealt[:, up], up])
                    if len(made) == 1 and (rules.premium_for_length or "D" in made | {cell[0]}):
                        assert made == {cell[0]}, (size, kind, total, up)
