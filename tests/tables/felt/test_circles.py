from tables.blackjack.rules import SPOTS
from tables.blackjack.side_bets.bets import MOST_SIDE_BETS
from tables.felt.felt import place_class, places_for
from tests.fixtures import FOUR_SIDE_BETS, house_with
from tests.processes import ROOT


def test_every_side_bet_has_a_circle_of_its_own_on_the_felt():
    rules = house_with(**FOUR_SIDE_BETS).rules
    circles = {place_class(bet, rules) for bet in rules.side_bets}
    assert len(circles) == MOST_SIDE_BETS
    assert all(f".{each}" in (ROOT / "static/felt/side-bets.css").read_text() for each in circles)


def test_the_spots_of_any_table_lie_in_order_and_evenly_about_the_middle():
    for count in SPOTS:
        used = [places_for(count)[spot] for spot in SPOTS[:count]]
        assert used == sorted(set(used)) == [8 - place for place in reversed(used)]
