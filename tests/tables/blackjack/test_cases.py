import pytest

from tables.blackjack.errors import BlackjackError
from tables.blackjack.formats import written

from .written_rounds import CASES, HOUSE_CASES, comparable


@pytest.mark.parametrize("case", CASES + HOUSE_CASES, ids=lambda case: case["name"])
def test_a_reference_round_has_its_known_result(case):
    try:
        result = written.result_of(written.settle(case))
    except BlackjackError as error:
        result = {"error": error.problem}
    assert comparable(result) == comparable(case["expect"])
