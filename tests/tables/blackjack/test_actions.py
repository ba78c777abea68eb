"""Doubles, splits, surrender and premium hands."""

import pytest

from tables.blackjack.errors import Problem
from tables.blackjack.moves import Act, Action
from tables.blackjack.options import Bar, bar_on

from .written_rounds import dealt, refusal, result

HIT, SPLIT = Act(1, Action.HIT), Act(1, Action.SPLIT)
PREMIUMS = {"five_under": "1:1", "six_seven_eight": "2:1", "triple_seven": "3:1"}
NO_OFFER_AGAINST_AN_ACE = {"surrender_against_ace": False, "insurance": False}


def options(cards, *moves, **rules):
    return " ".join(a for choice in dealt(cards, *moves, **rules).choices for a in choice.options)


@pytest.mark.parametrize(
    ("double_on", "hands"),
    [("any", "35 45 46 56 57 A8 A9"), ("9-11", "45 46 56"), ("10-11", "46 56")],
)
def test_double_on_counts_hard_totals(double_on, hands):
    doubled = [
        hand
        for hand in ["35", "45", "46", "56", "57", "A8", "A9"]
        if "double" in options(f"{hand[0]} 6 {hand[1]} T", double_on=double_on)
    ]
    assert doubled == hands.split()


def test_a_double_gets_exactly_one_card():
    assert result("2 9 3 9 2", "double") == "lose -200 v 9 9"


def test_a_bust_double_loses_its_whole_stake():
    assert result("T 9 3 9 K", "double") == "bust -200 v 9 9"


def test_a_double_may_always_name_the_full_bet():
    assert result("5 9 6 9 T", "double 100") == "win 200 v 9 9"


@pytest.mark.parametrize(
    ("amount", "for_less", "problem"),
    [
        ("50", False, Problem.EXACT_STAKE),
        ("100.5", True, Problem.ABOVE_MAXIMUM),
        ("0", True, Problem.NOT_POSITIVE),
        ("0.75", True, Problem.OFF_CHIP_SIZE),
    ],
)
def test_a_double_for_another_amount_is_refused(amount, for_less, problem):
    assert refusal("5 9 6 9 T", f"double {amount}", double_for_less=for_less) == problem


def test_double_after_split_can_be_turned_off():
    assert options("8 6 8 T 3", SPLIT) == "hit stand double"
    assert options("8 6 8 T 3", SPLIT, double_after_split=False) == "hit stand"


def test_equal_ranks_are_a_pair_by_rank():
    assert "split" in options("K 6 K T", split_by="rank")


@pytest.mark.parametrize("most", [1, 2, 3, 4])
def test_a_spot_splits_up_to_max_split_hands(most):
    cards = "8 6 8 T 8 8 8"
    assert "split" not in options(cards, *[SPLIT] * (most - 1), max_split_hands=most)


def test_a_hand_already_bust_still_counts_towards_the_split_limit():
    assert options("8 6 8 T T T 8", SPLIT, HIT, max_split_hands=2) == "hit stand double"


def test_split_aces_are_not_split_again():
    assert result("A 9 A 9 A A", "split") == "lose lose -200 v 9 9"


def test_split_aces_that_may_split_again_choose_split_or_stand():
    assert options("A 9 A 9 A", SPLIT, resplit_aces=True) == "stand split"
    assert options("A 9 A 9 A A", SPLIT, resplit_aces=True, max_split_hands=2) == ""


def test_split_aces_that_may_hit_play_like_any_split_hand():
    assert options("A 9 A 9 A", SPLIT, hit_split_aces=True) == "hit stand double"


def test_a_split_ten_that_draws_an_ace_has_no_blackjack():
    assert result("T 5 T 6 A A T", "split") == "push push 0 v 5 6 T"


def test_surrender_can_be_turned_off():
    assert options("T 9 6 9", surrender="none") == "hit stand double"


def test_surrender_barred_against_an_ace_is_still_allowed_against_a_ten():
    rules = {"surrender_against_ace": False}
    assert refusal("T A 6 9", "surrender", **rules) == Problem.ACTION_NOT_ALLOWED
    assert result("T T 6 9", "surrender", **rules) == "surrender -50 v T 9"


def test_the_half_returned_on_a_surrender_rounds_up_where_the_house_says_so():
    rules = {"smallest_chip": "1", "rounding": "up"}
    assert result("T 9 6 9", "surrender", {"bet": "5"}, **rules) == "surrender -2 v 9 9"


def test_rounding_up_leaves_an_exact_payout_alone():
    assert result("A 9 K 9", rounding="up") == "blackjack 150 v 9 9"


def test_five_cards_of_exactly_21_are_five_under():
    assert result("2 T 3 T 4 5 7", "hit, hit, hit", five_under="3:2") == "five_under 150 v T T"


def test_each_premium_has_its_own_setting():
    assert result("6 T 7 T 8", "hit", triple_seven="3:1") == "win 100 v T T"
    assert result("7 T 7 T 7", "hit", six_seven_eight="2:1") == "win 100 v T T"


def test_a_premium_is_rounded():
    rules = {"triple_seven": "5:3", "smallest_chip": "1"}
    assert result("7 T 7 T 7", "hit", **rules) == "triple_seven 166 v T T"


def test_a_split_hand_earns_a_premium_unless_the_original_hand_is_needed():
    round = "7 T 7 T 7 7 T", "split, hit, stand"
    assert result(*round, **PREMIUMS) == "triple_seven lose 200 v T T"
    assert result(*round, **PREMIUMS, premiums_on="original") == "win lose 0 v T T"


def test_an_original_hand_earns_a_premium_where_only_that_does():
    assert result("7 T 7 T 7", "hit", **PREMIUMS, premiums_on="original").startswith("triple")


def test_a_soft_21_is_asked_only_while_it_can_earn_five_under():
    assert options("A 9 5 9 5", HIT, **PREMIUMS) == "hit stand"
    assert options("A 9 5 9 5", HIT) == ""
    assert options("T 9 5 9 6", HIT, **PREMIUMS) == ""
    assert options("A 9 5 9 5", Act(1, Action.DOUBLE), **PREMIUMS) == ""


def test_a_split_soft_21_is_asked_only_if_it_may_hit_and_earn_premiums():
    assert options("T 9 T 9 A A", SPLIT, **PREMIUMS) == "hit stand"
    assert options("T 9 T 9 A A", SPLIT, **PREMIUMS, premiums_on="original") == ""
    assert options("A 9 A 9 T T", SPLIT, **PREMIUMS) == ""


@pytest.mark.parametrize(
    ("cards", "moves", "rules", "action", "bar"),
    [
        ("A 9 A 9 A", [SPLIT], {"resplit_aces": True}, "hit", Bar.ONE_CARD_FOR_SPLIT_ACES),
        ("A 9 5 9 5", [HIT], PREMIUMS, "double", Bar.ON_21),
        ("2 9 3 9 5", [HIT], {}, "double", Bar.TOO_MANY_CARDS),
        ("8 9 8 9 3", [SPLIT], {"double_after_split": False}, "double", Bar.AFTER_A_SPLIT),
        ("A 9 8 9", [], {"double_on": "9-11"}, "double", Bar.WRONG_TOTAL),
        ("8 9 8 9", [], {"max_split_hands": 1}, "split", Bar.NO_SPLITTING),
        ("8 9 7 9", [], {}, "split", Bar.NOT_A_PAIR),
        ("K 9 Q 9", [], {"split_by": "rank"}, "split", Bar.RANKS_DIFFER),
        ("8 9 8 9 8", [SPLIT], {"max_split_hands": 2}, "split", Bar.MOST_HANDS),
        ("A 9 A 9 A", [SPLIT], {"hit_split_aces": True}, "split", Bar.ACES_SPLIT_ONCE),
        ("T 9 6 9", [], {"surrender": "none"}, "surrender", Bar.NO_SURRENDER),
        ("2 9 3 9 5", [HIT], {}, "surrender", Bar.NOT_THE_FIRST_ACTION),
        ("T A 6 9", [], NO_OFFER_AGAINST_AN_ACE, "surrender", Bar.AGAINST_AN_ACE),
    ],
)
def test_an_action_that_is_left_out_has_a_reason(cards, moves, rules, action, bar):
    round = dealt(cards, *moves, **rules)
    (choice,), spot = round.choices, round.spot(1)
    assert action not in choice.options
    assert bar_on(round, spot, spot.hands[0], Action(action)) is bar
