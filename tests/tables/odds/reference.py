import json

from tables.blackjack.rules import Rules
from tables.odds.analysis import analyse
from tests.processes import ROOT

REFERENCE = json.loads((ROOT / "tests/cases/odds.json").read_text())
HOUSES = json.loads((ROOT / "tests/cases/house-odds.json").read_text())
MIXED = json.loads((ROOT / "tests/cases/odds_mixed.json").read_text())
UP_CARDS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]


def analysed(**settings):
    return analyse(Rules.from_mapping(settings))


def name_of(case):
    return " ".join(f"{key}={value}" for key, value in case["rules"].items()) or "default"


def cells_of(chart):
    return {
        (table, row, up): play
        for table, rows in chart.items()
        for row, plays in rows.items()
        for up, play in zip(UP_CARDS, plays.split(), strict=True)
    }


def assert_chart_is(chart, case):
    cells, expected = cells_of(chart), cells_of(case["chart"])
    for *cell, alternative in case["close"]:
        if cells[tuple(cell)] == alternative:
            expected[tuple(cell)] = alternative
    assert cells == expected
