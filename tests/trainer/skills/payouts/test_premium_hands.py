from fractions import Fraction

import pytest

from tables.blackjack import premiums
from tests.fixtures import PREMIUMS, house_with
from tests.trainer.houses import HOUSES, questions_of
from tests.trainer.payouts import (
    allowed_bet,
    asked_for,
    every_house,
    kinds_asked,
    mistake_in,
    ordinary_net,
    ranks_of,
    spot_given,
    table_of,
    total,
    won,
)
from trainer.drills.skills.payouts.premium_hands import PremiumHands

SKILL = PremiumHands()


def premium_odds(rules, ranks):
    made = [
        {5: rules.five_under, 6: rules.six_under, 7: rules.seven_under}.get(len(ranks)),
        {"678": rules.six_seven_eight, "777": rules.triple_seven}.get("".join(sorted(ranks))),
        total(ranks) == 21 and rules.twenty_one,
    ]
    paid = [odds for odds in made if odds and total(ranks) <= 21]
    return max(paid, key=lambda odds: Fraction(odds.profit, odds.stake), default=None)


@every_house
def test_keys_by_plain_arithmetic(house):
    for question in questions_of(SKILL, house, each=5):
        prompt, hands, dealer = table_of(SKILL, house, question)
        bet = allowed_bet(house, question.given["chips"])
        stakes, nets = [bet * (1 + hand.is_doubled) for hand in hands], []
        for hand, stake in zip(hands, stakes, strict=True):
            odds = premium_odds(house.rules, ranks_of(hand))
            is_original = len(hands) == 1 and not hand.is_doubled
            if odds and (is_original or house.rules.premiums_on == "any"):
                nets.append(won(house, stake, odds))
            else:
                assert total(dealer) >= 17
                nets.append(ordinary_net(ranks_of(hand), dealer, stake))
        assert Fraction(question.key) == asked_for(prompt, stakes, nets) > 0


def test_only_the_premiums_of_the_house_are_asked():
    assert not kinds_asked(SKILL, HOUSES["classic"])
    left_out = {kind.name for kind in SKILL.kinds} - kinds_asked(
        SKILL, HOUSES["three-card-premiums"]
    )
    assert left_out == premiums.PREMIUMS.keys() - {"six_seven_eight", "triple_seven"}


@pytest.mark.parametrize(
    ("premiums_on", "cards", "action", "answer", "mistake"),
    [
        ("any", "7S TH 7D 8C 7H", "hit", "35", "premium_overlooked"),
        ("any", "7S TH 7D 8C 7H", "hit", "70", "wrong_premium"),
        ("any", "7S TH 7D 8C 7H", "hit", "140", "stake_included"),
        ("any", "5S TH 7D 8C 9H", "hit", "105", "no_premium"),
        ("any", "7S TH 7D 8C 7H", "double", "105", "half_of_double_paid"),
        ("original", "7S TH 7D 8C 7H", "double", "210", "premium_barred"),
    ],
)
def test_mistakes(premiums_on, cards, action, answer, mistake):
    bet = {"25": 1, "5": 2}
    given = spot_given(cards, bet, bet if action == "double" else None, actions=[action])
    house = house_with(**PREMIUMS, premiums_on=premiums_on)
    assert mistake_in(SKILL, house, "mixed", given, answer) == mistake
