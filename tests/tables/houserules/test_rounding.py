from fractions import Fraction

import pytest

from tables.blackjack.rules import Rules
from tables.houserules.analysis.analyses import analysis_of_rules, edge_with_refund
from tables.houserules.analysis.rounding import worst_stakes
from tables.houserules.models import RuleVersion
from tests.fixtures import house_with

from .pages import main_text

WHOLE_CHIPS = {"smallest_chip": "1", "chips": [{"value": "1", "color": "#ffffff"}]}


def worst(**settings):
    return worst_stakes(house_with(**{"rounding": "up", **WHOLE_CHIPS, **settings}))


def edge(**settings):
    return analysis_of_rules(Rules.from_mapping(settings)).house_edge_percent


@pytest.mark.parametrize("min_bet", ["4", "5"])
def test_the_worst_bet_is_analysed_at_the_odds_that_it_is_paid(min_bet):
    [found] = worst(min_bet=min_bet, surrender="none")
    assert found.stake == 500
    assert found.edge.exact == pytest.approx(edge(blackjack_pays="8:5", surrender="none"))


@pytest.mark.parametrize("settings", [{"min_bet": "6", "bet_step": "2"}, {"rounding": "down"}])
def test_nothing_is_said_where_nothing_is_rounded_up(settings):
    assert worst(**settings) == []


def test_a_refund_of_half_is_the_usual_edge_and_more_costs_the_house():
    assert edge_with_refund(Rules(), Fraction(1, 2)) == pytest.approx(edge())
    [found] = worst()
    # About 4.5% of hands surrender even for half, and each gains a tenth of the bet.
    assert found.edge.exact < edge(blackjack_pays="8:5") - 0.4


def test_a_free_surrender_outweighs_a_blackjack_at_evens():
    [found] = worst(min_bet="1", blackjack_pays="1:1")
    assert found.stake == 100
    assert found.edge.exact < -10


def test_a_double_for_less_can_round_a_premium_up():
    exact = {"min_bet": "2", "bet_step": "2", "six_seven_eight": "3:2"}
    assert worst(**exact) == []
    [found] = worst(**exact, double_for_less=True)
    assert found.edge.exact == pytest.approx(edge(six_seven_eight="5:3", double_for_less=True))


def test_a_side_bet_is_analysed_within_its_own_limits():
    pairs = {"min_bet": "6", "bet_step": "2", "side_bets": {"pairs": {"any": "25:2"}}}
    [found] = worst(**pairs, side_bet_limits={"pairs": {"min": "1", "max": "9"}})
    # 23 of the other 311 cards pair the first, and a stake of 1 gets 14 back.
    assert found.edge.exact == pytest.approx(100 * (1 - 14 * 23 / 311))
    assert "on Pairs, who gains 3.537% of a stake of 1." in found.warning
    assert worst(**pairs, side_bet_limits={"pairs": {"min": "2", "max": "2"}}) == []


def test_rules_that_favour_the_player_only_by_rounding_need_confirming(editor):
    typed = {"smallest_chip": "1", "chips-1-value": "", "chips-3-value": "", "rounding": "up"}
    assert "Rounding up gives the players the edge" in main_text(editor.figures(typed))
    refused = editor.press(editor.review(typed), "publish")
    assert "of a bet of 5 with best play" in main_text(refused)
    assert RuleVersion.objects.count() == 1

    review = editor.review(typed, min_bet="100")
    assert "Rounding up lowers the house edge to 0.28" in main_text(review)
    assert "on a bet of 101." in main_text(review)
    assert "saved as version 2" in main_text(editor.press(review, "publish"))


def test_a_bet_that_the_house_built_is_named_by_its_title():
    bet = {"title": "<Twins> 100%", "cards": "two", "lines": [{"pays": "25:2", "of_a_kind": 2}]}
    limits = {"hand": {"min": "1", "max": "9"}}
    [found] = worst(min_bet="6", bet_step="2", side_bets={"hand": bet}, side_bet_limits=limits)
    assert "on <Twins> 100%, who gains 3.537% of a stake of 1." in found.warning
