from collections import Counter
from decimal import Decimal

import pytest

from tests.trainer.chip_sums import are_house_chips, every_house, mistake_for, worth
from tests.trainer.houses import HOUSES, questions_of
from trainer.drills.skills.chips.check_fill import CheckFill

SKILL = CheckFill()


@every_house
def test_a_fill_has_one_fault_at_most_and_the_key_names_it(house):
    for question in questions_of(SKILL, house):
        brought, slip, total = (question.given[part] for part in ("chips", "slip", "total"))
        assert are_house_chips(house, brought + slip) and Decimal(total) > 0
        faults = [line["chip"] for pile, line in zip(brought, slip, strict=True) if pile != line]
        faults += ["sum"] * (worth(slip) != Decimal(total))
        assert (faults or ["right"]) == [question.key]


def test_no_finding_is_a_safe_guess():
    keys = Counter(question.key for question in questions_of(SKILL, HOUSES["classic"], each=50))
    assert 45 < keys["right"] < 105 and 45 < keys["sum"] < 105


@pytest.mark.parametrize(
    ("key", "answer", "code"),
    [
        ("right", "25", "false_alarm"),
        ("sum", "right", "sum_unchecked"),
        ("25", "right", "signed_unchecked"),
        ("25", "sum", "sum_blamed"),
        ("25", "5", "line_blamed"),
    ],
)
def test_mistakes_are_named(key, answer, code):
    assert mistake_for(SKILL, "three_lines", {}, key, answer) == code
