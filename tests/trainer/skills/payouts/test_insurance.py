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
    piles,
    smallest,
    worth,
)
from trainer.drills.skills.payouts.insurance import Insurance

SKILL = Insurance()


@every_house
def test_keys_by_plain_arithmetic(house):
    for question in questions_of(SKILL, house):
        given, key = question.given, Fraction(question.key)
        bet, dealer = allowed_bet(house, given["chips"]), given["dealer"][::3]
        half = bet / 2 // smallest(house) * smallest(house)
        most = bet if house.rules.insurance_limit == "full" else half
        prompt = SKILL.pose(house, question.kind, given).prompt
        assert dealer[0] == "A"
        if "the most" in prompt:
            assert key == most > 0
            assert (most < bet / 2) == (question.kind == "most_rounded")
        else:
            stake = worth(given["insurance"])
            assert is_blackjack(dealer) and 0 < stake <= most
            assert stake < most or question.kind != "pays_for_less"
            assert key == asked_for(prompt, [stake], [2 * stake])


def test_a_house_without_insurance_is_not_asked():
    assert not kinds_asked(SKILL, HOUSES["bare"])


@pytest.mark.parametrize(
    ("kind", "answer", "mistake"),
    [
        ("most_rounded", "102.5", "insured_whole_bet"),
        ("most_rounded", "51.5", "insurance_rounded_up"),
        ("most_rounded", "51.25", "not_rounded"),
        ("most_rounded", "63.5", "chip_miscounted"),
        ("pays_for_less", "35", "insurance_odds"),
        ("pays_for_less", "52.5", "insurance_odds"),
        ("pays_for_less", "105", "stake_included"),
        ("pays_for_less", "102", "full_insurance_paid"),
        ("pays_for_less", "205", "insurance_paid_on_bet"),
        # Both paying 1:1 and leaving the stake out would give this.
        ("returned", "70", None),
        ("returned", "1", None),
    ],
)
def test_mistakes(kind, answer, mistake):
    given = {"chips": piles({"25": 4, "2.5": 1})}
    if not kind.startswith("most"):
        given["insurance"] = piles({"25": 1, "5": 2})
    assert mistake_in(SKILL, house_with(rounding="up"), kind, given, answer) == mistake


def test_half_the_bet_is_a_named_mistake_where_the_whole_may_be_insured():
    given = {"dealer": "AS", "chips": piles({"25": 2})}
    assert (
        mistake_in(SKILL, HOUSES["unusual"], "most_one_colour", given, "25") == "insured_half_only"
    )
