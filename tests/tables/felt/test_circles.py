import pytest

from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.felt.felt import place_class
from tests.processes import ROOT


@pytest.mark.parametrize("bet", SIDE_BETS)
def test_every_side_bet_has_a_circle_on_the_felt(bet):
    assert f".{place_class(bet)}" in (ROOT / "static/felt/side-bets.css").read_text()
