from fractions import Fraction

import pytest

from tests.fixtures import house_with
from tests.trainer.houses import HOUSES, questions_of
from tests.trainer.payouts import (
    allowed_bet,
    asked_for,
    every_house,
    is_blackjack,
    kinds_asked,
    mistake_in,
    ordinary_net,
    ranks_of,
    spot_given,
    table_of,
    taken_by_blackjack,
    total,
    worth,
)
from trainer.drills.skills.payouts.doubles_splits import DoublesSplits

SKILL = DoublesSplits()


@every_house
def test_keys_by_plain_arithmetic(house):
    rules = house.rules
    for question in questions_of(SKILL, house, each=4):
        prompt, hands, dealer = table_of(SKILL, house, question)
        bet = allowed_bet(house, question.given["chips"])
        double = worth(question.given.get("double", []))
        assert len(hands) <= rules.max_split_hands
        assert sum(hand.is_doubled for hand in hands) == bool(double)
        assert (0 < double < bet) == (question.kind == "double_for_less") and double <= bet
        assert total(dealer) >= 17 or all(total(ranks_of(hand)) > 21 for hand in hands)
        stakes = [bet + double * hand.is_doubled for hand in hands]
        held = list(map(ranks_of, hands))
        nets = [ordinary_net(hand, dealer, s, house) for hand, s in zip(held, stakes, strict=True)]
        if is_blackjack(dealer):
            checked = {"ace_or_ten": "ATJQK", "ace": "A", "never": ""}[rules.peek_under]
            assert rules.hole_card == "none" or dealer[0] not in checked
            nets = [-taken_by_blackjack(house, bet, stakes, held)]
        assert Fraction(question.key) == asked_for(prompt, stakes, nets) > 0


def test_only_what_the_rules_allow_is_asked():
    every_kind = {kind.name for kind in SKILL.kinds} - {"dealer_22", "bust_and_blackjack"}
    assert kinds_asked(SKILL, HOUSES["japan"]) == every_kind
    assert kinds_asked(SKILL, HOUSES["bare"]) == {"double_wins", "double_returned"}
    left_out = every_kind - kinds_asked(SKILL, HOUSES["classic"])
    assert left_out == {"double_for_less", "dealer_blackjack"}


@pytest.mark.parametrize(
    ("kind", "cards", "actions", "answer", "mistake"),
    [
        ("double_wins", "6S TH 5D 8C 9S", "double", "75", "half_of_double_paid"),
        ("double_wins", "6S TH 5D 8C 9S", "double", "300", "stake_included"),
        ("double_wins", "6S TH 5D 8C 9S", "double", "200", "chip_miscounted"),
        ("double_returned", "6S TH 5D 8C 9S", "double", "150", "stake_left_out"),
        ("double_returned", "6S TH 5D 8C 7S", "double", "300", "push_paid"),
        ("double_for_less", "6S TH 5D 8C 9S", "double 25", "150", "full_double_paid"),
        ("split_21", "AS TH AD 8C KS 9S", "split", "187.5", "split_21_as_blackjack"),
        ("split_21", "AS TH AD 8C KS QS", "split", "225", "split_21_as_blackjack"),
        ("split_push", "AS TH AD 8C 7S 9S", "split", "150", "push_paid"),
        ("split_mixed", "AS TH AD 8C 6S 9S", "split", "225", "loser_returned"),
        ("split_mixed", "AS TH AD 8C 6S 9S", "split", "300", "loser_paid"),
        ("split_mixed", "8S TH 8D 6C 7S KS 9S KD", "split,hit,stand", "300", "bust_paid"),
        # Paying the push and returning the loser come to the same.
        ("split_mixed", "AS TH AD 8C 6S 7S", "split", "150", None),
    ],
)
def test_mistakes(kind, cards, actions, answer, mistake):
    double = {"double": {"25": 3}, "double 25": {"25": 1}}.get(actions)
    given = spot_given(cards, {"25": 3}, double, actions=actions.split(","))
    assert mistake_in(SKILL, house_with(double_for_less=True), kind, given, answer) == mistake


@pytest.mark.parametrize(
    ("takes", "answer", "mistake"),
    [("original", "150", "took_every_stake"), ("all", "75", "took_original_only")],
)
def test_mistakes_against_a_blackjack(takes, answer, mistake):
    house = house_with(hole_card="none", blackjack_takes=takes)
    given = spot_given("6S TH 5D 9S AC", {"25": 3}, {"25": 3}, actions=["double"])
    assert mistake_in(SKILL, house, "dealer_blackjack", given, answer) == mistake


@pytest.mark.parametrize(
    ("house", "answer", "mistake"),
    [("unusual", "30", "took_every_stake"), ("small", "15", "took_original_only")],
)
def test_mistakes_with_a_bust_and_a_dealer_blackjack(house, answer, mistake):
    actions = ["split", "hit", "stand"]
    given = spot_given("8S TD 8H AD 7C KS 9H", {"5": 3}, actions=actions)
    assert mistake_in(SKILL, HOUSES[house], "bust_and_blackjack", given, answer) == mistake
