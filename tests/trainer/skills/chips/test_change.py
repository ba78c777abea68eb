from decimal import Decimal

import pytest

from tests.trainer.chip_sums import are_house_chips, chips, every_house, mistake_for, units, worth
from tests.trainer.houses import HOUSES, questions_of
from trainer.drills.course import Course
from trainer.drills.skills.chips.change import Change

SKILL = Change()


@every_house
def test_the_key_is_the_chips_less_the_bet_and_only_smaller_chips_are_offered(house):
    for question in questions_of(SKILL, house):
        piles, bet = question.given["chips"], Decimal(question.given["bet"])
        key, lowest = Decimal(question.key), min(Decimal(pile["chip"]) for pile in piles)
        assert are_house_chips(house, piles)
        assert key == worth(piles) - bet > 0
        assert not bet or (int(bet * 100) in house.bets and key < lowest)
        tray = units(SKILL.pose(house, question.kind, question.given).form.tray)
        assert tray == sorted(tray) and tray[-1] < lowest and key % tray[0] == 0
        handed = SKILL.explain(house, question.kind, question.given).steps[-1].piles
        form = SKILL.pose(house, question.kind, question.given).form
        assert handed == form.fewest(int(Decimal(question.key) * 100)) and not form.may_type
        assert sum(value * count for value, count in handed) == key * 100
        assert set(units(value for value, _ in handed)) <= set(tray)


@pytest.mark.parametrize(
    ("answer", "code"), [("100", "bet_not_taken"), ("35", "bet_returned"), ("60", None)]
)
def test_mistakes_are_named(answer, code):
    given = {"chips": chips((100, 1)), "bet": "35"}
    assert mistake_for(SKILL, "round_bet", given, "65", answer) == code


def test_a_house_with_one_chip_makes_no_change():
    assert not Course(HOUSES["bare"]).kinds(SKILL)
