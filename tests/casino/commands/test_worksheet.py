import json
import re
import subprocess
import sys
from fractions import Fraction

import pytest

from casino.cli import BROKEN_PIPE, main
from tests.processes import CUTCARD, PATIENCE, ROOT, environment, run
from trainer.drills.course import all_skills


@pytest.fixture
def worksheet(capsys, tmp_path):
    """Gives the status, the output and the errors. With --json the output is parsed."""

    def worksheet(options, rules=None):
        arguments = ["worksheet", *options.split()]
        if rules is not None:
            (tmp_path / "rules.toml").write_text(rules)
            arguments += ["--rules", str(tmp_path / "rules.toml")]
        status = main(arguments)
        out, err = capsys.readouterr()
        return status, list(map(json.loads, out.splitlines())) if "--json" in options else out, err

    return worksheet


@pytest.mark.parametrize(
    ("rules", "odds", "chip"),
    [
        (None, "3/2", "0.5"),
        ("", "3/2", "0.5"),
        ('blackjack_pays = "6:5"\nsmallest_chip = 1', "6/5", "1"),
        ("smallest_chip = 100", "3/2", "100"),
        ("min_bet = 10\nmax_bet = 10", "3/2", "0.5"),
        # No live table could deal these.
        ('blackjack_pays = "20001:2"', "20001/2", "0.5"),
        ("smallest_chip = 5\nmin_bet = 7\nmax_bet = 99999999999999", "3/2", "5"),
    ],
)
def test_blackjack_winnings_by_plain_arithmetic(worksheet, rules, odds, chip):
    status, lines, err = worksheet("blackjack-payout --count 30 --seed 4 --json", rules)
    assert (status, len(lines), err) == (0, 30, "")
    for line in lines:
        assert isinstance(line["bet"], str) and isinstance(line["answer"], str)
        bet, smallest = Fraction(line["bet"]), Fraction(chip)
        assert bet == sum(Fraction(pile["chip"]) * pile["count"] for pile in line["given"]["chips"])
        assert Fraction(line["answer"]) == bet * Fraction(odds) // smallest * smallest


def test_the_text_has_the_questions_and_then_their_key(worksheet):
    _, lines, _ = worksheet("dealer-draws --count 5 --seed 9 --json")
    _, text, _ = worksheet("dealer-draws --count 5 --seed 9")
    questions, key = text.split("Answer key\n")
    assert "Seed: 9" in questions and questions.count("(A) Hit") == 5
    assert key.splitlines() == [f"{line['number']}. {line['answer_text']}" for line in lines]
    assert "解答\n 1. " in worksheet("dealer-draws --language ja")[1]


def test_a_chosen_seed_is_told_apart_from_the_json_and_gives_the_sheet_again(worksheet):
    _, lines, err = worksheet("blackjack-payout --level 2 --json")
    assert [line["level"] for line in lines] == [2] * 20
    seed = err.removeprefix("Seed: ")
    assert worksheet(f"blackjack-payout --level 2 --json --seed {seed}")[1] == lines
    assert worksheet("blackjack-payout --level 2 --json --seed other")[1] != lines


def test_every_listed_skill_gives_a_sheet(worksheet):
    names = [line.split()[0] for line in worksheet("--list")[1].splitlines()]
    assert names == [name for name in all_skills() if name != "house-questions"]
    for name in names:
        status, lines, _ = worksheet(f"{name} --count 2 --seed 1 --json")
        assert (status, [line["skill"] for line in lines]) == (0, [name] * 2)


def test_the_key_to_a_colour_up_names_chips_that_make_it(worksheet):
    for line in worksheet("colour-up --count 6 --seed 1 --json")[1]:
        piles = re.findall(r"(\d+) chips? of ([\d.]+)", line["answer_text"].replace(",0", "0"))
        assert sum(int(count) * Fraction(chip) for count, chip in piles) == Fraction(line["answer"])


def test_the_list_follows_the_rules(worksheet):
    names = {line["skill"] for line in worksheet("--list --json", 'surrender = "none"')[1]}
    assert "blackjack-payout" in names and not names & {"surrender", "side-bets"}


def test_sample_rules_are_stated(worksheet):
    assert "sample rules added\n  Five Under pays 1:1" in worksheet("premium-hands --count 1")[1]
    assert "sample rules" in worksheet("side-bets --count 1 --seed 1 --json")[2]


@pytest.mark.parametrize(
    ("options", "rules", "message"),
    [
        ("blackjak-payouts", None, "The nearest is blackjack-payout"),
        ("side-bets", "", "no use for side-bets"),
        ("house-questions", None, "worksheet page"),
        ("blackjack-payout --level 0", None, "only these levels: 1, 2, 3, 4"),
        ("blackjack-payout", "decks = 9", "decks"),
        ("blackjack-payout", "smallest_chip = 5\nmin_bet = 6\nmax_bet = 7", "max_bet"),
        ("--list --rules missing.toml", None, "Cannot read missing.toml"),
    ],
)
def test_refusals(worksheet, options, rules, message):
    status, out, err = worksheet(options, rules)
    assert (status, out) == (2, "") and message in err


@pytest.mark.parametrize("options", ["", "calls --list", "calls --count 0", "calls --seed \a"])
def test_bad_arguments(worksheet, options):
    with pytest.raises(SystemExit, match="2"):
        worksheet(options)


def test_another_process_gives_the_same_sheet_without_data_or_numpy(worksheet, tmp_path):
    options = "calls --count 8 --seed 5"
    command = [sys.executable, "-X", "importtime", "-m", "casino", "worksheet", *options.split()]
    done = run(command, tmp_path / "data")
    assert done.stdout == worksheet(options)[1]
    assert "numpy" not in done.stderr and not (tmp_path / "data").exists()


def test_a_long_sheet_streams_and_stops_when_its_reader_leaves(tmp_path):
    command = [*CUTCARD, "worksheet", "blackjack-payout", "--count", "100000", "--json"]
    with subprocess.Popen(
        command, cwd=ROOT, env=environment(tmp_path), stdout=subprocess.PIPE
    ) as process:
        assert json.loads(process.stdout.readline())["number"] == 1
        process.stdout.close()
        assert process.wait(PATIENCE) == BROKEN_PIPE
