import pytest
from django.template.loader import render_to_string
from django.utils import translation

from tables.felt.printing import Printing
from tables.houserules.presets import preset
from tests.fixtures import FOUR_SIDE_BETS, PREMIUMS, house_with
from tests.pages import text_of

from .printed import FULLEST


def test_the_dealers_arc_says_that_22_pushes():
    assert Printing.of(house_with()).dealer == "Dealer stands on all 17s"
    pushing = house_with(dealer_22="push", dealer_hits_soft_17=True)
    assert Printing.of(pushing).dealer == "Dealer hits soft 17 · 22 pushes"


def test_a_title_that_its_circle_cannot_hold_has_a_letter():
    tables = Printing.of(house_with(**FOUR_SIDE_BETS)).side_bets
    assert [table.letter or table.title for table in tables] == ["Pairs", "A", "B", "C"]


def test_odds_that_are_never_paid_are_not_printed():
    house = house_with(**PREMIUMS, six_under="9:1", twenty_one="5:2")
    assert [name for name, _ in Printing.of(house).premiums] == [
        "Five Under",
        "7-7-7",
        "Twenty-One",
    ]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_cloth_has_the_pay_tables_that_fit_and_the_card_has_all(language):
    with translation.override(language):
        usual, fullest = map(Printing.of, (preset("side-bets").house, house_with(**FULLEST)))
    assert not (usual.has_more_than_the_cloth or usual.crowds_the_placard)
    assert [table.is_on_cloth for table in fullest.side_bets] == [False, False, False, True]
    card = render_to_string("felt/pay_tables.html", {"printing": fullest})
    assert card.count("&lt;b&gt;100%&lt;/b&gt;") == 3 * 12 + 1
    assert text_of(card).count(fullest.limits) == 4
