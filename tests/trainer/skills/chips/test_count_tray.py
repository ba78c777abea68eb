from decimal import Decimal
from itertools import pairwise

import pytest

from tables.blackjack.house.chips import STANDARD_CHIPS, Pile
from tests.trainer.chip_sums import are_house_chips, chips, every_house, mistake_for, worth
from tests.trainer.houses import questions_of
from trainer.drills.exhibits.cage import Tray
from trainer.drills.skills.chips.count_tray import CountTray

SKILL = CountTray()


@every_house
def test_the_key_is_the_sum_of_the_rows_and_every_chip_is_drawn(house):
    for question in questions_of(SKILL, house, each=8):
        rows = question.given["rows"]
        assert are_house_chips(house, rows) and len(rows) <= 8
        assert Decimal(question.key) == worth(rows)
        posed = SKILL.pose(house, question.kind, question.given)
        assert not posed.form.tray
        drawn = [(len(row.chips), len(row.spacers)) for row in posed.exhibits[0].rows]
        assert drawn == [(row["count"], row["count"] // 20) for row in rows]


@pytest.mark.parametrize(("value", "breaks"), [(500, [20, 25, 30]), (2500, [20, 24, 28])])
def test_loose_chips_are_set_apart_in_cut_piles(value, breaks):
    [row] = Tray([Pile(value, 31)], STANDARD_CHIPS).rows
    pairs = enumerate(pairwise(row.chips), 1)
    assert [count for count, (one, then) in pairs if then.y + then.thickness < one.y] == breaks


@pytest.mark.parametrize(
    ("answer", "code"), [("700", "loose_left_out"), ("1285", "stack_miscounted"), ("786", None)]
)
def test_mistakes_are_named(answer, code):
    given = {"rows": chips((25, 22), (5, 47))}
    assert mistake_for(SKILL, "two_colours", given, "785", answer) == code
