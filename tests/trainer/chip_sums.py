"""Plain arithmetic on what the chip skills store, and questions made to order."""

from decimal import Decimal

import pytest

from tests.fixtures import house_with
from tests.trainer.houses import HOUSES, chip_set
from trainer.drills.skill import Question

# Beside the usual houses: chips that do not divide one another, and very high stakes.
CHIP_HOUSES = HOUSES | {
    "twenties": house_with(
        smallest_chip="1", min_bet="20", max_bet="500", chips=chip_set(1, 2, 5, 20, 25, 100)
    ),
    "two-chips": house_with(smallest_chip="5", max_bet="100", chips=chip_set(5, 25)),
    "high": house_with(
        smallest_chip="250", min_bet="5000", max_bet="100000", chips=chip_set(250, 1000, 25000)
    ),
}
every_house = pytest.mark.parametrize("house", CHIP_HOUSES.values(), ids=CHIP_HOUSES)


def worth(written, unit="chip"):
    return sum(Decimal(each[unit]) * each["count"] for each in written)


def units(amounts):
    return [Decimal(amount) / 100 for amount in amounts]


def are_house_chips(house, written):
    own = units(house.chips.values)
    return all(Decimal(pile["chip"]) in own and pile["count"] > 0 for pile in written)


def chips(*piles):
    return [{"chip": str(value), "count": count} for value, count in piles]


def mistake_for(skill, kind, given, key, answer):
    mistake = skill.diagnose(HOUSES["classic"], Question(kind, given, key), answer)
    return mistake and mistake.code
