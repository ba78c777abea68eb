from decimal import Decimal

import pytest

from tests.trainer.chip_sums import are_house_chips, chips, every_house, mistake_for, worth
from tests.trainer.houses import HOUSES, questions_of
from trainer.drills.course import Course
from trainer.drills.skills.chips.read_stack import ReadStack

SKILL = ReadStack()


@every_house
def test_the_key_is_the_sum_of_the_chips_and_is_only_typed(house):
    for question in questions_of(SKILL, house):
        piles = question.given["chips"]
        assert are_house_chips(house, piles)
        assert Decimal(question.key) == worth(piles)
        assert not SKILL.pose(house, question.kind, question.given).form.tray
        values = [Decimal(pile["chip"]) for pile in piles]
        assert (values != sorted(values, reverse=True)) == (question.kind == "dirty_stack")
        if question.kind.endswith("_stack"):
            assert sum(pile["count"] for pile in piles) <= 20


@pytest.mark.parametrize(
    ("kind", "piles", "key", "answer", "code"),
    [
        ("whole_piles", [(25, 12)], "300", "375", "fours_as_fives"),
        ("odd_chips", [(5, 12)], "60", "65", "chip_over"),
        ("odd_chips", [(5, 12)], "60", "35", "pile_miscounted"),
        ("full_stacks", [(5, 43)], "215", "115", "stack_miscounted"),
        ("two_colours", [(25, 2), (5, 3)], "65", "50", "colour_left_out"),
        ("dirty_stack", [(5, 3), (25, 1), (5, 2)], "50", "30", "hidden_chip"),
        # One 25 or a pile of 5s: the answer does not tell which.
        ("two_colours", [(25, 2), (5, 7)], "85", "60", None),
    ],
)
def test_mistakes_are_named(kind, piles, key, answer, code):
    assert mistake_for(SKILL, kind, {"chips": chips(*piles)}, key, answer) == code


def test_yen_has_no_fractional_chips():
    assert Course(HOUSES["japan"]).kind(SKILL, "small_chips") is None
