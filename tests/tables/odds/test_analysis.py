import json
from dataclasses import asdict

import pytest

from tables.blackjack.rules import Rules
from tables.odds import closed_splits, dealer, outlook, play, split_hands, splits
from tables.odds.stock import Stock

from .reference import analysed

PREMIUMS = {"five_under": "1:1", "six_seven_eight": "2:1", "triple_seven": "3:1"}
# Each differs from the one before in a setting that some remembered answer depends on.
EDITS = [
    {"decks": 2},
    {"double_after_split": False},
    {"max_split_hands": 3},
    {"resplit_aces": True},
    {"hit_split_aces": True},
    {"hole_card": "none"},
    {"blackjack_takes": "original"},
    {"six_seven_eight": "2:1"},
    {"six_seven_eight": "9:1"},
    {"premiums_on": "original"},
    {"double_on": "10-11"},
    {"dealer_hits_soft_17": True},
    {"dealer_22": "push"},
    {"blackjack_takes": "one_bet"},
    {"hole_card": "peek", "peek_under": "ace"},
    {"double_cards": 3},
]


def forget_everything():
    for module in closed_splits, dealer, outlook, play, split_hands, splits:
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()


def assert_same(analysis, other):
    assert analysis.house_edge_percent == pytest.approx(other.house_edge_percent, abs=1e-10)
    assert (analysis.chart, analysis.by_cards) == (other.chart, other.by_cards)


@pytest.mark.parametrize(
    ("base", "idle"),
    [
        ({}, {"min_bet": "5", "max_bet": "500", "smallest_chip": "5", "rounding": "up"}),
        ({}, {"double_for_less": True, "insurance": False, "even_money": False}),
        ({}, {"side_bets": {"pairs": {"any": "11:1"}}}),
        ({}, {"blackjack_takes": "original", "premiums_on": "original", "split_by": "rank"}),
        ({}, {"spots": 1, "bettors_per_spot": 3, "insurance_limit": "full", "must_hit_11": True}),
        ({"hole_card": "none"}, {"peek_under": "ace"}),
        ({"five_under": "1:1"}, {"six_under": "9:1", "seven_under": "9:1"}),
        ({"surrender": "none"}, {"surrender_against_ace": False}),
        ({"max_split_hands": 2}, {"resplit_aces": True}),
        ({"max_split_hands": 1}, {"hit_split_aces": True, "double_after_split": False}),
    ],
)
def test_a_setting_with_no_bearing_changes_nothing(base, idle):
    assert_same(analysed(**base, **idle), analysed(**base))


def test_a_hole_card_that_is_never_looked_at_is_as_good_as_none():
    assert_same(analysed(peek_under="never"), analysed(hole_card="none"))


def test_an_average_shoe_stands_well_for_the_many_that_a_split_can_leave(monkeypatch):
    settings = {"hole_card": "none", "blackjack_takes": "busted_plus_one", "five_under": "1:1"}
    rules = Rules.from_mapping(settings | {"decks": 1, "max_split_hands": 2, "twenty_one": "1:1"})
    pooled = closed_splits.closing_chances(rules, Stock.of_decks(1)).of_every_hand
    monkeypatch.setattr(closed_splits, "_MOST_PAIRINGS", 10**9)
    exact = closed_splits.closing_chances.__wrapped__(rules, Stock.of_decks(1)).of_every_hand
    assert 0 < abs(pooled - exact).max() < 0.0005


def test_results_do_not_depend_on_what_was_analysed_before():
    settings, series = {}, []
    for edit in EDITS:
        settings = settings | edit
        series.append((settings, analysed(**settings)))
    assert len({round(analysis.house_edge_percent, 8) for _, analysis in series}) == len(EDITS)
    forget_everything()
    for settings, analysis in reversed(series):
        assert_same(analysed(**settings), analysis)


def test_an_edit_that_leaves_the_hands_alone_asks_nothing_of_the_dealer(monkeypatch):
    usual = analysed().house_edge_percent
    monkeypatch.delattr(dealer.Dealer, "_work_out")
    assert analysed(blackjack_pays="6:5", surrender="none").house_edge_percent > usual


@pytest.mark.parametrize("odds", [f"{'9' * 18}:1", f"1:{'9' * 18}"])
@pytest.mark.filterwarnings("error")
def test_extreme_odds_on_one_deck_give_finite_results(odds):
    analysis = analysed(
        decks=1,
        blackjack_pays=odds,
        resplit_aces=True,
        hit_split_aces=True,
        side_bets={"three_card": {"flush": odds}},
        **dict.fromkeys(PREMIUMS, odds),
    )
    json.dumps(asdict(analysis), allow_nan=False)
    assert (analysis.house_edge_percent < 0) == odds.startswith("9")
