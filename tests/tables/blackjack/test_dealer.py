"""The dealer's own hand, the game with no hole card, and the order of the steps."""

import pytest

from tables.blackjack import dealer
from tables.blackjack.moves import Act, Action, Answer, Bet, Offer
from tables.blackjack.steps import CLOSE_BETS, DEALER, Announce, Collect, Deal, OpenOffer, Peek

from .written_rounds import dealt, opened, result

NO_HOLE = {"hole_card": "none"}
ORIGINAL = {"hole_card": "none", "blackjack_takes": "original"}


@pytest.mark.parametrize(
    ("cards", "final"),
    [("T 7", "T 7"), ("A 7", "A 7"), ("2 A 4 2", "2 A 4 2"), ("6 A T", "6 A T")],
    ids=["hard 17", "soft 18", "soft 17 of three cards", "soft 17 turned hard"],
)
def test_a_dealer_who_hits_soft_17_hits_no_other_17(cards, final):
    up, rest = cards.split(" ", 1)
    told = result(f"T {up} T {rest} 5", "stand", dealer_hits_soft_17=True)
    assert told == f"win 100 v {final}"


def test_blackjack_takes_has_no_effect_with_a_hole_card():
    assert result("5 T 6 A", blackjack_takes="original") == "lose -100 v T A"


def test_with_no_hole_card_a_blackjack_is_paid_at_once_against_a_nine():
    assert result("A 9 K", **NO_HOLE) == "blackjack 150 v 9"


def test_the_dealer_takes_only_a_second_card_against_a_waiting_blackjack():
    assert result("A T K 2", **NO_HOLE) == "blackjack 150 v T 2"


def test_the_dealer_takes_no_second_card_when_nothing_is_staked():
    assert result("T A 6 K", "hit", **NO_HOLE) == "bust -100 v A"


def test_a_late_surrender_waits_only_against_an_ace_or_ten():
    assert result("T T 6 2", "surrender", **NO_HOLE) == "surrender -50 v T 2"
    assert result("T 9 6", "surrender", **NO_HOLE) == "surrender -50 v 9"


def test_a_waiting_surrender_loses_the_original_bet_to_a_blackjack():
    assert result("T T 6 A", "surrender", **ORIGINAL) == "lose -100 v T A"


def test_a_dealer_blackjack_beats_21_in_three_cards_and_takes_every_split_hand():
    assert result("5 T 6 T A", "hit", **NO_HOLE) == "lose -100 v T A"
    assert result("A T A K K A", "split", **NO_HOLE) == "lose lose -200 v T A"


def test_a_bust_first_hand_is_the_original_bet_that_a_blackjack_takes():
    assert result("8 T 8 T T T A", "split, hit, stand", **ORIGINAL) == "bust push -100 v T A"


def test_a_bust_second_hand_is_lost_as_well_as_the_original_bet():
    assert result("8 T 8 T T T A", "split, stand, hit", **ORIGINAL) == "lose bust -200 v T A"


def test_a_doubled_second_hand_is_returned_whole():
    assert result("8 T 8 T 3 9 A", "split, stand, double", **ORIGINAL) == "lose push -100 v T A"


def test_only_a_blackjack_spares_the_double():
    assert result("5 T 6 2 T", "double", **ORIGINAL) == "lose -200 v T T"


def test_a_premium_stands_against_a_later_dealer_blackjack():
    told = result("7 A 7 7 K", "hit", {"insurance": "50"}, triple_seven="3:1", **NO_HOLE)
    assert told == "triple_seven 400 v A K"


def steps(round, kind):
    return [move for move in round.log if isinstance(move, kind)]


def test_cards_go_from_the_left_and_only_the_hole_card_is_face_down():
    deals = [(deal.spot, deal.face_down) for deal in steps(dealt("T T 9 T T 9", spots=2), Deal)]
    assert deals == [(1, False), (2, False), (0, False), (1, False), (2, False), (0, True)]


@pytest.mark.parametrize(("up", "peeks"), [("A", 1), ("K", 1), ("T", 1), ("9", 0)])
def test_the_dealer_peeks_under_an_ace_or_ten(up, peeks):
    assert len(steps(dealt(f"T {up} 6 7", insurance=False), Peek)) == peeks


def test_offers_come_in_order():
    declined = [Answer(1, Offer.EARLY_SURRENDER, False), Answer(2, Offer.EVEN_MONEY, False)]
    round = dealt("T A A 6 K 7", *declined, spots=2, surrender="early")
    offers = [step.offer for step in steps(round, OpenOffer)]
    assert offers == ["early_surrender", "even_money", "insurance"]
    assert [choice.spot for choice in round.choices] == [1, 2]


def test_hands_are_settled_and_collected_from_the_right():
    moves = [Act(1, Action.STAND), Act(2, Action.SPLIT), *[Act(2, Action.STAND)] * 2]
    round = dealt("T 8 9 T 8 9 T T", *moves, spots=2)
    assert [(step.spot, step.hand) for step in round.settlements] == [(2, 1), (2, 0), (1, 0)]
    assert [step.spot for step in steps(round, Collect)] == [2, 1, DEALER]


def test_each_total_is_announced():
    round = dealt("A 9 2 7 T 2", Act(1, Action.HIT), Act(1, Action.STAND))
    totals = [(step.spot, *step.total) for step in steps(round, Announce)]
    assert totals == [(1, 3, 13), (1, 13, 13), (DEALER, 16, 16), (DEALER, 18, 18)]


def test_side_bets_then_insurance_then_hands_are_each_settled_from_the_right():
    table = opened("T T A 9 9 K", side_bets={"pairs": {"any": "11:1"}})
    bets = [Bet(spot, 1_000, {"pairs": 100}) for spot in (1, 2)]
    insured = [Answer(spot, Offer.INSURANCE, True) for spot in (1, 2)]
    round = dealer.play(table, *bets, CLOSE_BETS, *insured)
    assert [(step.wager, step.spot) for step in round.settlements] == [
        (wager, spot) for wager in ("pairs", "insurance", "hand") for spot in (2, 1)
    ]
