from decimal import Decimal

import pytest

from tables.blackjack.rules import Rules
from tables.houserules.analysis.analyses import analysis_of_rules
from tables.houserules.analysis.departures import breakdown
from tables.houserules.analysis.edges import Edge
from tables.houserules.presets import all_presets, preset
from tests.fixtures import house_with


def lines(house):
    return {each.label: each.points for each in breakdown(house).departures}


def edge(**settings):
    return Edge(analysis_of_rules(Rules.from_mapping(settings)).house_edge_percent).percent


def test_the_lines_of_every_preset_add_up():
    for each in all_presets():
        found = breakdown(each.house)
        points = sum(line.points for line in found.departures)
        assert found.default.percent + points == found.total.percent


def test_japan_is_credited_only_with_what_it_has():
    found = lines(preset("japan").house)
    barred = {"surrender_against_ace": False}
    assert found["Kind of surrender"] == edge(surrender="early", **barred) - edge(**barred)
    assert found["A dealer blackjack takes"] < Decimal("-0.05")


@pytest.mark.parametrize(
    ("label", "settings"),
    [
        ("Aces may be split again", {"max_split_hands": 1, "resplit_aces": True}),
        ("Double after a split", {"max_split_hands": 1, "double_after_split": False}),
        ("Surrender against an ace", {"surrender": "none", "surrender_against_ace": False}),
        ("Hands that earn a premium", {"premiums_on": "original"}),
        ("Peek at the hole card", {"hole_card": "none", "peek_under": "ace"}),
        ("Six Under", {"five_under": "1:1", "six_under": "3:1"}),
        ("Even money against a ten too", {"even_money_against_ten": True}),
    ],
)
def test_a_setting_with_no_effect_reads_zero(label, settings):
    assert lines(house_with(**settings))[label] == 0


def test_what_a_blackjack_takes_is_measured_once_a_round_can_be_unchecked():
    found = lines(house_with(peek_under="ace", blackjack_takes="one_bet", dealer_22="push"))
    assert found["A dealer’s 22"] == edge(dealer_22="push") - edge()
    assert found["A dealer blackjack takes"] < 0 < found["Peek at the hole card"]


def test_a_premium_is_measured_with_its_limit():
    settings = {"five_under": "1:1", "premiums_on": "original"}
    [line] = breakdown(house_with(**settings)).departures
    assert line.points == edge(**settings) - edge()
    assert line.proviso.value == "Only a hand neither split nor doubled"
