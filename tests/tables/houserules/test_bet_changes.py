"""How a change to a house's own side bet reads in the review and the history."""

import pytest

from tables.houserules.changes import changes, side_by_side
from tests.fixtures import house_with

SUITED = {"pays": "9:1", "total": 20, "same_suit": True}
PLAIN = {"pays": "4:1", "total": 20}
QUEENS = {"name": "Ladies", "pays": "125:1", "ranks": "QQ"}


def house(*lines, limits=None, **bet):
    bet = {"title": "Lucky", "cards": "two", "lines": list(lines or (SUITED, PLAIN)), **bet}
    return house_with(side_bets={"hand": bet}, side_bet_limits={"hand": limits} if limits else {})


def test_a_bet_is_added_and_removed():
    assert changes(house_with(), house(QUEENS, PLAIN)) == [
        "The side bet “Lucky” was added",
        "Lucky, Cards that it looks at: The spot’s first two cards",
        "Lucky, Limits: 5–500",
        "Lucky, “Ladies (Q-Q)”: 125:1",
        "Lucky, “Total 20”: 4:1",
    ]
    assert changes(house(), house_with()) == ["The side bet “Lucky” was removed"]


@pytest.mark.parametrize(
    ("after", "told"),
    [
        (house(QUEENS, SUITED, PLAIN), "Lucky: the line “Ladies (Q-Q)” was added, at 125:1"),
        (house(PLAIN), "Lucky: the line “Total 20, all in one suit” was removed"),
        (house(PLAIN, SUITED), "Lucky: the lines are in a new order"),
        (house(SUITED, PLAIN | {"pays": "3:1"}), "Lucky, “Total 20”: changed from “4:1” to “3:1”"),
        (
            house(SUITED, PLAIN | {"total": [19, 20]}),
            "Lucky, the line at 4:1: changed from “Total 20” to “Total 19–20”",
        ),
        (
            house(SUITED, PLAIN | {"name": "Plain"}),
            "Lucky, the name of “Total 20”: changed from “None” to “Plain”",
        ),
        (house(title="幸運"), "Title of a side bet: changed from “Lucky” to “幸運”"),
        (house(limits={"min": 1, "max": 50}), "Lucky, Limits: changed from “5–500” to “1–50”"),
        (
            house(cards="dealer"),
            "Lucky, Cards that it looks at: changed from “The spot’s first two cards” to "
            "“The dealer’s finished hand”",
        ),
    ],
)
def test_one_change_is_one_line(after, told):
    assert changes(house(), after) == [told]
    assert changes(after, after) == []


def test_a_comparison_pairs_lines_by_their_conditions():
    pairs = side_by_side(house(), house(QUEENS, SUITED, PLAIN | {"pays": "3:1"}))
    assert [tuple(pair) for pair in pairs if pair.differs] == [
        ("Lucky, “Total 20”", "4:1", "3:1"),
        ("Lucky, “Q-Q”", "Off", "Ladies (125:1)"),
    ]
