import pytest

from tables.houserules.settings.fields import OddsField, WholeNumberField


@pytest.mark.parametrize(
    ("typed", "tidied"), [("３　対　２", "3:2"), ("3･2", "3:2"), ("5²:1", "5²:1"), (None, "")]
)
def test_odds_are_tidied_as_in_a_rules_file(typed, tidied):
    assert OddsField().to_python(typed) == tidied


@pytest.mark.parametrize(("typed", "tidied"), [(" ７５％", 75), ("5²", "5²"), (0, 0), (None, "")])
def test_whole_numbers_are_tidied(typed, tidied):
    assert WholeNumberField().to_python(typed) == tidied
