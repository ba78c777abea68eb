from decimal import Decimal

import pytest

from tests.trainer.chip_sums import are_house_chips, chips, every_house, mistake_for, worth
from tests.trainer.houses import HOUSES, questions_of
from trainer.dealing.cash import read_cash, spread_cash
from trainer.drills.course import Course
from trainer.drills.skills.chips.buy_in import BuyIn

SKILL = BuyIn()


@every_house
def test_the_key_is_the_cash_less_the_chips_already_cut(house):
    assert Course(house).levels(SKILL) == [1, 2, 3]
    for question in questions_of(SKILL, house):
        cash, cut = worth(question.given["cash"], "note"), question.given["cut"]
        assert cash * 100 >= house.limits.least
        assert are_house_chips(house, cut)
        assert Decimal(question.key) == cash - worth(cut) > 0
        form = SKILL.pose(house, question.kind, question.given).form
        assert Decimal(question.key) * 100 % form.tray[0] == 0
        handed = SKILL.explain(house, question.kind, question.given).steps[-1].piles
        assert handed == form.fewest(int(Decimal(question.key) * 100)) and not form.may_type
        assert sum(value * count for value, count in handed) == Decimal(question.key) * 100


@pytest.mark.parametrize(
    ("house", "notes"),
    [("japan", {"1000", "5000", "10000"}), ("everything", {"5", "10", "20", "50", "100"})],
)
def test_the_notes_suit_the_currency(house, notes):
    asked = questions_of(SKILL, HOUSES[house])
    assert {each["note"] for question in asked for each in question.given["cash"]} == notes


def test_every_note_is_drawn_in_rows_of_five():
    cash = read_cash([{"note": "100", "count": 12}, {"note": "20", "count": 1}])
    rows = spread_cash(HOUSES["classic"], cash).rows
    drawn = [(row.numeral, len(row.lefts)) for row in rows]
    assert drawn == [("100", 5), ("100", 5), ("100", 2), ("20", 1)]


def test_one_high_chip_is_not_held_up_as_the_clean_way_to_buy_in():
    given = {"cash": [{"note": "100", "count": 1}], "cut": []}
    form = SKILL.pose(HOUSES["classic"], "one_value", given).form
    assert form.fewest(10_000) == ((500, 20),)


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        ("760", "paid_twice"),
        ("810", "note_over"),
        ("690", "note_short"),
        ("650", "notes_left_out"),
        ("210", "row_miscounted"),
        ("711", None),
    ],
)
def test_mistakes_are_named(answer, code):
    cash = [{"note": "100", "count": 7}, {"note": "20", "count": 3}]
    given = {"cash": cash, "cut": chips((5, 10))}
    assert mistake_for(SKILL, "part_cut", given, "710", answer) == code
