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
    ranks_of,
    spot_given,
    table_of,
    won,
)
from trainer.dealing.notation import read_piles
from trainer.drills.skills.payouts.even_money import EvenMoney

SKILL = EvenMoney()


@every_house
def test_keys_by_plain_arithmetic(house):
    for question in questions_of(SKILL, house, each=5):
        prompt, [hand], dealer = table_of(SKILL, house, question)
        bet = allowed_bet(house, question.given["chips"])
        is_ten = question.kind == "taken_against_ten"
        assert is_blackjack(ranks_of(hand)) and dealer[0] in ("TJQK" if is_ten else "A")
        assert house.rules.even_money_against_ten or not is_ten
        if "takes even money" in prompt:
            assert len(dealer) == 1
            net = bet
        else:
            assert len(dealer) == 2
            net = 0 if is_blackjack(dealer) else won(house, bet, house.rules.blackjack_pays)
        assert Fraction(question.key) == asked_for(prompt, [bet], [net])


def test_a_house_without_even_money_is_not_asked():
    assert not kinds_asked(SKILL, HOUSES["six-to-five"])


@pytest.mark.parametrize(
    ("kind", "hole", "answer", "mistake"),
    [
        ("taken_mixed", "9C", "112.5", "even_money_as_blackjack"),
        ("taken_mixed", "9C", "150", "stake_included"),
        ("taken_returned", "9C", "75", "stake_left_out"),
        ("declined_mixed", "9C", "75", "paid_evens"),
        ("push_returned", "KC", "187.5", "push_paid"),
        ("push_returned", "KC", "150", "push_paid"),
    ],
)
def test_mistakes(kind, hole, answer, mistake):
    given = spot_given(f"AS AH KD {hole}", {"25": 3}, even_money=kind.startswith("taken"))
    assert mistake_in(SKILL, house_with(), kind, given, answer) == mistake


def test_where_bets_are_whole_no_stake_is_made_up_with_coins():
    house = house_with(bet_step="1")
    stakes = [read_piles(question.given["chips"]) for question in questions_of(SKILL, house, 30)]
    assert {pile.value for stake in stakes for pile in stake} >= {100, 500}
    assert all(pile.amount % 100 == 0 and pile.value > 50 for stake in stakes for pile in stake)
