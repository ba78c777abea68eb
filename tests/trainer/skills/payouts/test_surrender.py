from fractions import Fraction

import pytest

from tests.fixtures import house_with
from tests.trainer.houses import HOUSES, questions_of
from tests.trainer.payouts import (
    AWKWARD,
    allowed_bet,
    asked_for,
    every_house,
    is_blackjack,
    kinds_asked,
    mistake_in,
    spot_given,
    table_of,
    won,
)
from trainer.drills.skills.payouts.surrender import Surrender

SKILL = Surrender()


@every_house
def test_keys_by_plain_arithmetic(house):
    rules = house.rules
    for question in questions_of(SKILL, house, each=6):
        prompt, [hand], dealer = table_of(SKILL, house, question)
        bet = allowed_bet(house, question.given["chips"])
        assert len(hand.cards) == 2
        assert dealer[0] != "A" or rules.surrender_against_ace
        if rules.surrender == "late" and rules.hole_card == "none" and dealer[0] in "ATJQK":
            assert len(dealer) == 2
        overridden = rules.surrender == "late" and is_blackjack(dealer)
        back = 0 if overridden else won(house, bet, "1:2")
        assert Fraction(question.key) == asked_for(prompt, [bet], [back - bet]) > 0


def test_only_what_the_rules_allow_is_asked():
    assert not kinds_asked(SKILL, HOUSES["european"])
    assert "blackjack_taken" not in kinds_asked(SKILL, HOUSES["classic"])
    assert "blackjack_taken" in kinds_asked(SKILL, AWKWARD)


@pytest.mark.parametrize(
    ("settings", "kind", "cards", "answer", "mistake"),
    [
        ({}, "rounded", "TS 9H 6D 8C", "77.5", "not_halved"),
        ({}, "rounded", "TS 9H 6D 8C", "39", "rounded_wrong_way"),
        ({}, "rounded", "TS 9H 6D 8C", "38.75", "not_rounded"),
        ({}, "rounded", "TS 9H 6D 8C", "26", "chip_miscounted"),
        ({}, "rounded_taken", "TS 9H 6D 8C", "38.5", "halves_swapped"),
        ({"hole_card": "none"}, "blackjack_taken", "TS KH 6D AC", "39", "late_surrender_allowed"),
    ],
)
def test_mistakes(settings, kind, cards, answer, mistake):
    given = spot_given(cards, {"25": 3, "2.5": 1}, actions=["surrender"])
    assert mistake_in(SKILL, house_with(**settings), kind, given, answer) == mistake


def test_taking_all_of_an_early_surrender_is_named():
    given = spot_given("TS KH 6D AC", {"25": 3}, early_surrender=True)
    mistake = mistake_in(SKILL, house_with(surrender="early"), "blackjack_taken", given, "75")
    assert mistake == "early_surrender_overridden"
