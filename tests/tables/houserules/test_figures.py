import re
from decimal import Decimal

import pytest

from tables.houserules.models import Draft, RuleVersion

from .pages import NEW, Editor, edit_url, main_text

FIVE_UNDER = {"five_under-on": True}


def marked(response):
    return {
        (block.title, hand): " ".join(f"{c.other}>{c.play}" for c in cells if c.differs)
        for block in response.context["figures"].chart.blocks
        for hand, cells in block.rows.items()
        if any(cell.differs for cell in cells)
    }


def test_the_edge_is_beside_the_published_one_and_nothing_is_saved(editor):
    text = main_text(editor.figures(blackjack_pays="6:5", even_money=False, name=""))
    assert re.search(r"House edge 1\.6[89]\d% Published 0\.33\d% Difference \+1\.3[56]\d", text)
    assert "Insurance 7.395%" in text
    assert "On the felt Blackjack pays 6:5" in text
    assert (RuleVersion.objects.count(), Draft.objects.count()) == (1, 0)


def test_a_new_set_is_measured_against_the_default(boss):
    text = main_text(Editor(boss, NEW).figures())
    assert "Difference 0.000" in text
    assert "0 plays differ from the default rules" in text
    assert "warning" not in text


def test_the_departures_add_up_as_shown(editor):
    text = main_text(editor.figures(hole_card="none", blackjack_takes="original", decks=2, burn=3))
    table = text.partition("comes from")[2].partition("Each change")[0].replace("−", "-")
    default, decks, hole_card, takes, total = map(Decimal, re.findall(r"[-+]?\d\.\d{3}", table))
    assert default + decks + hole_card + takes == total
    assert takes < 0 < hole_card


def test_only_changed_plays_are_marked(editor):
    response = editor.figures(dealer_hits_soft_17=True)
    assert marked(response)["Hard totals", "11"] == "H>Dh"
    assert ("Hard totals", "12") not in marked(response)
    assert "(instead of H)" in main_text(response)


def test_rows_by_cards_are_marked_when_they_come_and_when_they_go(boss, editor, make_rule_set):
    row = "Hard totals of 4 cards", "13"
    assert "S>H" in marked(editor.figures(FIVE_UNDER))[row]

    premium = Editor(boss, edit_url(make_rule_set("Premium", five_under="1:1")))
    assert marked(premium.figures()) == {}
    assert "H>S" in marked(premium.figures({"five_under-on": False}))[row]


def test_a_premium_exception_has_its_row(editor):
    response = editor.figures({"six_seven_eight-on": True})
    assert "S>H" in marked(response)["Exceptions for 6-7-8 and 7-7-7", "6-7"]


def test_the_hourly_win_follows_the_edge_as_shown(editor):
    response = editor.figures(average_bet="２，０００", hands_per_hour="50")
    edge = response.context["figures"].edge.percent
    assert f"For the house +{edge * 1000:.0f} " in main_text(response)
    assert "For the house −" in main_text(editor.figures(FIVE_UNDER))


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    "pace", [{"average_bet": "-5"}, {"average_bet": "x"}, {"hands_per_hour": "1.5"}]
)
def test_a_faulty_pace_costs_only_the_hourly_win(editor, pace):
    text = main_text(editor.figures(pace))
    assert "Enter " in text
    assert "For the house" not in text
    assert "House edge 0.33" in text
    assert "saved as version 2" in main_text(editor.save(pace, burn=2))


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (FIVE_UNDER, "These rules favour the player"),
        ({"pairs-on": True, "side_bets-pairs-any": "30:1"}, "table of Pairs favours the player"),
        ({"blackjack_takes": "original"}, "has no effect"),
        ({"blackjack_pays": "6:5"}, "the chips cannot pay"),
    ],
)
def test_warnings(editor, typed, words):
    assert words not in main_text(editor.figures(bet_step="1"))
    assert words in main_text(editor.figures(typed, bet_step="1"))


def test_a_half_typed_form_says_what_is_wrong_and_gives_no_figures(editor):
    text = main_text(editor.figures(blackjack_pays="6:"))
    assert "The figures are out of date. Blackjack pays — '6:' is not odds" in text
    assert "House edge" not in text
