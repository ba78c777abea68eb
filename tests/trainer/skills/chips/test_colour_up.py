from decimal import Decimal

import pytest

from tests.trainer.chip_sums import are_house_chips, chips, every_house, mistake_for, units, worth
from tests.trainer.houses import HOUSES, questions_of
from trainer.drills.course import Course
from trainer.drills.skills.chips.colour_up import ColourUp

SKILL = ColourUp()


@every_house
def test_the_same_value_goes_back_in_fewer_chips_from_the_tray(house):
    for question in questions_of(SKILL, house):
        piles = question.given["chips"]
        assert are_house_chips(house, piles)
        assert Decimal(question.key) == worth(piles)
        tray = SKILL.pose(house, question.kind, question.given).form.tray
        handed = SKILL.explain(house, question.kind, question.given).steps[-1].piles
        assert list(tray) == sorted(tray) and {value for value, _ in handed} <= set(tray)
        assert sum(value * count for value, count in handed) == worth(piles) * 100
        assert sum(count for _, count in handed) < sum(pile["count"] for pile in piles)


@pytest.mark.parametrize(
    ("count", "tray"), [(20, [25, 100, 500, 1000]), (22, [5, 25, 100, 500, 1000])]
)
def test_the_tray_has_the_players_own_chip_only_for_a_remainder(count, tray):
    form = SKILL.pose(HOUSES["classic"], "even", {"chips": chips((5, count))}).form
    assert units(form.tray) == tray


@pytest.mark.parametrize(("answer", "code"), [("100", "remainder_kept"), ("110", "chip_short")])
def test_mistakes_are_named(answer, code):
    assert mistake_for(SKILL, "remainder", {"chips": chips((5, 23))}, "115", answer) == code


def test_a_house_with_one_chip_has_no_colour_up():
    assert not Course(HOUSES["bare"]).kinds(SKILL)


@every_house
def test_it_is_built_in_chips_and_a_brought_colour_is_offered_only_where_needed(house):
    for question in questions_of(SKILL, house):
        form = SKILL.pose(house, question.kind, question.given).form
        handed = SKILL.explain(house, question.kind, question.given).steps[-1].piles
        brought = {Decimal(pile["chip"]) * 100 for pile in question.given["chips"]}
        assert brought & set(form.tray) <= {value for value, _ in handed}
        assert not form.may_type
