import json
import sys

import pytest

from casino.cli import main
from tests.processes import CUTCARD, run
from tests.tables.odds.reference import REFERENCE, assert_chart_is

PREMIUMS = """
five_under = "1:1"
six_seven_eight = "2:1"
triple_seven = "3:1"
max_split_hands = 2

[side_bets.pairs]
any = "11:1"
"""


@pytest.fixture
def files(tmp_path):
    def files(*contents):
        paths = [tmp_path / f"rules{number}.toml" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            if content is not None:
                path.write_text(content)
        return [str(path) for path in paths]

    return files


@pytest.fixture
def odds(capsys):
    def odds(*arguments):
        return main(["odds", *arguments]), capsys.readouterr().out

    return odds


def test_files_are_analysed_in_order_without_a_data_folder(files, tmp_path):
    done = run([*CUTCARD, "odds", *files("", PREMIUMS), "--json"], tmp_path / "data")
    assert (done.returncode, done.stderr, (tmp_path / "data").exists()) == (0, "", False)
    empty, premiums = map(json.loads, done.stdout.splitlines())
    assert list(empty) == ["house_edge_percent", "side_bets", "chart", "seconds"]
    assert empty["house_edge_percent"] == pytest.approx(0.33027, abs=0.002)
    assert (empty["side_bets"], empty["seconds"] > 0) == ({}, True)
    assert_chart_is(empty["chart"], REFERENCE["charts"][0])
    assert premiums["house_edge_percent"] == pytest.approx(-1.36543, abs=0.002)
    assert premiums["side_bets"] == {"pairs": pytest.approx(11.25402, abs=0.0001)}


def test_a_bad_file_is_named_and_stops_nothing(odds, files):
    paths = files("decks = 9", None, "decks =", "")
    status, output = odds(*paths, "--json")
    *refused, last = map(json.loads, output.splitlines())
    assert (status, "chart" in last) == (1, True)
    assert [list(result) for result in refused] == [["error"]] * 3
    assert refused[0]["error"] == f"{paths[0]}: decks: 9 is not a whole number from 1 to 8."
    assert refused[1]["error"].startswith(f"Cannot read {paths[1]}")
    assert refused[2]["error"].startswith(f"{paths[2]}: line 1")


def test_the_report_shows_the_edges_the_chart_and_the_rows_for_premiums(odds, files):
    status, output = odds(*files(PREMIUMS))
    lines = [" ".join(line.split()) for line in output.splitlines()]
    assert (status, lines[1:4]) == (
        0,
        ["House edge: −1.3654%, in the player’s favour", "Insurance: 7.3955%", "Pairs: 11.2540%"],
    )
    assert lines[lines.index("Hard totals") + 1] == "2 3 4 5 6 7 8 9 10 A"
    assert "8-8 P P P P P P P P P P" in lines
    assert "21 H H H H H H H H H H" in lines[lines.index("Soft totals of 4 cards") :]
    assert lines[lines.index("Exceptions for premium hands") + 2].startswith("6-7 ")


def test_the_report_leaves_out_what_the_rules_lack(odds, files):
    _, output = odds(*files("insurance = false"))
    assert "House edge: 0.3303%\n" in output
    assert [word for word in ("Insurance", "cards", "Exceptions") if word in output] == []


def test_a_file_name_sends_no_control_codes_to_the_terminal(odds, tmp_path):
    path = tmp_path / "\x1b[2J.toml"
    missing = odds(str(path))
    path.touch()
    found = odds(str(path))
    assert [(status, "\x1b" in text) for status, text in (missing, found)] == [
        (1, False),
        (0, False),
    ]


def test_numpy_is_left_for_the_command_to_import(tmp_path):
    check = "import sys, casino.commands.odds; sys.exit('numpy' in sys.modules)"
    assert run([sys.executable, "-c", check], tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("rules", "advice"),
    [
        ("", ["Never take insurance.", "Never take even money."]),
        ('blackjack_pays = "6:5"', ["Never take insurance.", "Always take even money."]),
        ('blackjack_pays = "6:5"\neven_money = false', ["Never take insurance."]),
        # With six decks the two are worth the same at 309:214, just under 13:9.
        ('blackjack_pays = "36:25"\ninsurance = false', ["Always take even money."]),
        ('blackjack_pays = "13:9"\ninsurance = false', ["Never take even money."]),
        ("insurance = false\neven_money = false", []),
    ],
)
def test_the_report_advises_on_the_offers_that_the_rules_make(odds, files, rules, advice):
    _, output = odds(*files(rules))
    assert [line.strip() for line in output.splitlines() if " take " in line] == advice


def test_a_bet_that_the_house_built_has_its_title_and_in_json_its_name(odds, files):
    bet = 'title = "Insurance"\ncards = "two"\nlines = [{ pays = "11:1", of_a_kind = 2 }]\n'
    paths = files(f"[side_bets.insurance]\n{bet}")
    assert "  Insurance: 7.3955%\n  Insurance (insurance): 11.2540%\n" in odds(*paths)[1]
    edges = json.loads(odds(*paths, "--json")[1])["side_bets"]
    assert edges == {"insurance": pytest.approx(11.25402, abs=0.0001)}
