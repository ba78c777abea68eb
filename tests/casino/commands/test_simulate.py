import json
import os
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from casino.cli import INTERRUPTED, main
from tables.blackjack.rules import Rules
from tables.odds.solution import Solution
from tests.processes import CUTCARD, PATIENCE, ROOT, environment, run


@pytest.fixture
def rules_file(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text("decks = 1\n")
    return path


@pytest.fixture
def simulate(rules_file, capsys):
    def simulate(options):
        status = main(["simulate", str(rules_file), "--workers", "1", *options.split()])
        printed = capsys.readouterr()
        assert (status, printed.err) == (0, "")
        return json.loads(printed.out) if "--json" in options else printed.out

    return simulate


def test_the_words_and_the_json_tell_the_same(simulate):
    words, result = (simulate(f"--rounds 1000 --seed 7 {form}") for form in ("", "--json"))
    low, high = result["interval_percent"]
    edge = result["house_edge_percent"]
    assert edge == pytest.approx(-100 * float(result["net"]) / float(result["bet"]) / 1000)
    assert low < edge < high
    exact = 100 * Solution.of(Rules(decks=1)).house_edge()
    assert result["exact_house_edge_percent"] == pytest.approx(exact)
    assert words.replace("−", "-").splitlines() == [
        "Rounds: 1,000",
        f"Shoes: {result['shoes']} (burn 1, penetration 75%)",
        "Seed: 7",
        f"Measured house edge: {edge:.3f}%",
        f"95% confidence interval: {low:.3f}% to {high:.3f}%",
        f"Exact house edge, from a fresh shoe: {exact:.3f}%",
        f"Standard deviation of a round: {result['standard_deviation']:.3f} bets",
    ]


def test_the_printed_seed_repeats_a_run(simulate):
    first, second = (simulate("--rounds 50 --json") for _ in range(2))
    assert first["seed"] != second["seed"]
    assert simulate(f"--rounds 50 --json --seed {first['seed']}") == first


def test_the_files_cut_card_or_a_fresh_shoe(simulate, rules_file):
    usual = simulate("--rounds 100 --seed 0 --json")
    rules_file.write_text("decks = 1\nburn = 3\npenetration = 30\n")
    shallow = simulate("--rounds 100 --seed 0 --json")
    fresh = simulate("--rounds 100 --seed 0 --json --fresh-shoe")
    assert (shallow["cut_card"], fresh["cut_card"]) == ({"burn": 3, "penetration": 30}, None)
    assert usual["shoes"] < shallow["shoes"] < fresh["shoes"] == 100


def test_a_continuous_shuffler_deals_each_round_from_a_fresh_shoe(simulate, rules_file):
    rules_file.write_text("")
    fresh = simulate("--rounds 100 --seed 0 --json --fresh-shoe")
    rules_file.write_text('shuffler = "continuous"\nbettors_per_spot = 3\nspots = 1\n')
    assert simulate("--rounds 100 --seed 0 --json") == fresh


def test_one_round_has_no_interval(simulate):
    assert "needs 100 shoes" in simulate("--rounds 1")
    result = simulate("--rounds 1 --json")
    assert (result["interval_percent"], result["standard_deviation"]) == (None, None)


@pytest.mark.parametrize(
    "options",
    ["--rounds 0", "--rounds 1e6", "--rounds 9 --seed -1", "--rounds 9 --workers 0"],
)
def test_a_bad_number(options, rules_file, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["simulate", str(rules_file), *options.split()])
    *_, option, value = options.split()
    assert f"{option}: '{value}' is not a whole number from" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "Cannot read"), ("decks = 9", "decks"), ("\n[decks", "line 2")]
)
def test_a_bad_file(content, cause, tmp_path, capsys):
    path = tmp_path / "bad.toml"
    if content:
        path.write_text(content)
    assert main(["simulate", str(path), "--rounds", "9"]) == 2
    printed = capsys.readouterr()
    assert (printed.out, str(path) in printed.err, cause in printed.err) == ("", True, True)


def test_it_needs_no_data_folder_and_draws_no_bar_in_a_pipe(rules_file, tmp_path):
    result = run([*CUTCARD, "simulate", str(rules_file), "--rounds", "600"], tmp_path / "data")
    assert (result.returncode, result.stderr) == (0, "")
    assert "Rounds: 600" in result.stdout
    assert not (tmp_path / "data").exists()


def test_numpy_is_not_imported_before_the_command_runs(tmp_path):
    script = "import sys, casino.commands.simulate; print('numpy' in sys.modules)"
    assert run([sys.executable, "-c", script], tmp_path).stdout == "False\n"


def read_from(terminal):
    """Empty once every process that had the terminal has ended."""
    assert select.select([terminal], [], [], PATIENCE)[0]
    with suppress(OSError):
        return os.read(terminal, 4096).decode(errors="replace")
    return ""


@contextmanager
def playing_on_a_terminal(rules_file):
    terminal, its_end = os.openpty()
    with subprocess.Popen(
        [*CUTCARD, "simulate", str(rules_file), "--rounds", "50000", "--workers", "2"],
        cwd=ROOT,
        env=environment(rules_file.parent) | {"TERM": "xterm"},
        stdout=subprocess.PIPE,
        stderr=its_end,
        process_group=0,
    ) as process:
        os.close(its_end)
        try:
            shown = ""
            while not re.search(r"Playing rounds.* [1-9][0-9]?%", shown):
                more = read_from(terminal)
                assert more, shown
                shown += more
            yield process, lambda: "".join(iter(lambda: read_from(terminal), ""))
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            os.close(terminal)


@pytest.mark.slow
def test_ctrl_c_ends_it_and_its_workers(rules_file):
    with playing_on_a_terminal(rules_file) as (process, read_until_all_end):
        os.killpg(process.pid, signal.SIGINT)
        shown = read_until_all_end()
        assert (process.wait(), process.stdout.read()) == (INTERRUPTED, b"")
    assert shown.endswith("cutcard: Interrupted.\r\n")
    assert "Traceback" not in shown


@pytest.mark.slow
def test_the_workers_do_not_outlive_a_kill(rules_file):
    with playing_on_a_terminal(rules_file) as (process, read_until_all_end):
        process.kill()
        assert "Traceback" not in read_until_all_end()
