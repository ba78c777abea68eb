"""What a felt holds unless it is asked for more, and when its things come and go."""

from django.utils import translation

from tables.blackjack import dealer
from tables.blackjack.cards import parse_cards
from tables.blackjack.moves import Act, Action, Bet
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import CLOSE_BETS
from tables.blackjack.view import public_view
from tables.felt.felt import ShownSpot
from tables.felt.fragments import fragment
from tables.felt.of_round import dealers_felt, felt_of
from tables.felt.timeline import Timed, in_runs
from tests.fixtures import house_with

HOUSE = house_with()
CARDS = parse_cards("6S TH 5D 7C 9H")
DEALT = dealer.play(dealer.start(HOUSE.rules, Shoe(CARDS)), Bet(3, 2500), CLOSE_BETS)
DOUBLED = dealer.play(DEALT, Act(3, Action.DOUBLE))


def test_totals_results_and_calls_are_there_only_when_asked_for():
    def told(felt):
        [hand] = felt.spots[0].hands
        return [len(each) for each in (felt.dealer.totals, hand.totals, hand.results, felt.calls)]

    assert not any(told(felt_of(HOUSE, public_view(DOUBLED))))
    assert all(told(felt_of(HOUSE, public_view(DOUBLED), is_told=True)))


def test_the_dealer_learns_what_a_peek_found_but_not_the_card():
    felt = dealers_felt(HOUSE, DEALT)
    assert (felt.dealer.lying, felt.peeked) == ([CARDS[1], None], False)
    assert felt_of(HOUSE, public_view(DEALT), is_told=True).peeked is None


def test_a_double_stands_beside_its_bet_unless_the_felt_is_compact():
    def stacks(**options):
        return felt_of(HOUSE, public_view(DOUBLED), **options).spots[0].stakes[0].stacks

    assert stacks() == (HOUSE.chips.stack(2500),) * 2
    assert stacks(is_compact=True) == (HOUSE.chips.stack(5000),)


def test_a_table_has_the_spots_that_it_is_given():
    felt = dealers_felt(HOUSE, DEALT).on_table(range(1, 6))
    assert [len(spot.hands) for spot in felt.spots] == [0, 0, 1, 0, 0]


def test_a_thing_that_stays_is_there_once():
    assert in_runs("aaba") == [Timed("a", 0, 2), Timed("b", 2, 3), Timed("a", 3)]


def test_a_remembered_spot_is_escaped_and_in_the_readers_language():
    def drawn(language):
        with translation.override(language):
            spot = ShownSpot(1, name="<b>Ada", is_resting=True)
            return fragment("felt/spot.html", spot=spot)

    assert "<bdi>&lt;b&gt;Ada</bdi><i>out</i>" in drawn("en")
    assert "<i>out</i>" not in drawn("ja")
