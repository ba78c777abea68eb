import codecs
import io
import json
import re
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path

import pytest
from django.utils import translation

from casino.cli import BROKEN_PIPE, main
from casino.text_lines import LONGEST_LINE, as_text, read_lines
from tests.processes import CUTCARD, PATIENCE, ROOT, environment, run
from tests.tables.blackjack.written_rounds import CASES, CASES_FILE, comparable

WIN = '{"name": "勝ち", "cards": "TS 9H TD 9C", "spots": [{"bet": "100", "actions": ["stand"]}]}'
LOSS = WIN.replace("TD", "2D")


class Trickle(io.RawIOBase):
    """A pipe that gives these pieces one by one."""

    def __init__(self, pieces):
        self.pieces = iter(pieces)

    def readable(self):
        return True

    def readinto(self, buffer):
        piece = next(self.pieces, b"")
        buffer[: len(piece)] = piece
        return len(piece)


@pytest.fixture
def replay(tmp_path, capsys):
    def replay(content, *options):
        path = tmp_path / "rounds.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["replay", str(path), *options])
        return status, capsys.readouterr().out

    return replay


@pytest.fixture
def nets(replay):
    def nets(content, *options):
        status, output = replay(content, "--json", *options)
        results = [json.loads(line) for line in output.splitlines()]
        assert status == any("error" in result for result in results)
        return [result.get("error") or result["spots"][0]["net"] for result in results]

    return nets


def test_the_reference_rounds_are_settled_in_order_without_a_data_folder(tmp_path):
    done = run([*CUTCARD, "replay", str(CASES_FILE), "--json"], tmp_path / "data")
    results = [comparable(json.loads(line)) for line in done.stdout.splitlines()]
    assert results == [comparable(case["expect"]) for case in CASES]
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (1, "", [])


def test_blank_lines_are_counted_but_not_answered_and_an_error_stops_nothing(nets):
    first, error, last = nets(f"{WIN}\n\n \t\n{{\n{LOSS}\n")
    assert (first, last) == ("100", "-100")
    assert error.startswith("line 4: This line is not valid JSON")


def test_an_empty_file_has_no_results(nets):
    assert nets("") == nets(codecs.BOM_UTF8) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "marked"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved_and_however_it_arrives(encoding, mark, newline):
    content = f"{mark}{WIN}{newline}{LOSS}".encode(encoding)
    for stream in io.BytesIO(content), io.BufferedReader(Trickle(bytes([b]) for b in content)):
        assert list(read_lines(as_text(stream))) == [WIN, LOSS]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_files_joined_end_to_end_are_read(nets, encoding):
    assert nets(f"{WIN}\r\n".encode(encoding) + LOSS.encode(encoding)) == ["100", "-100"]


def test_only_a_line_ending_ends_a_line(nets):
    assert nets(WIN.replace("勝ち", "a\u2028b\x85c")) == ["100"]


@pytest.mark.parametrize(
    ("encoding", "bad"),
    [
        ("utf-8", b"\xff"),
        ("utf-8", b"\xe5\x8b"),
        ("utf-16-le", b"\0\xd8"),
        ("utf-16-le", b"\0\xdc"),
    ],
)
def test_bad_bytes_spoil_only_their_line(nets, encoding, bad):
    content = f"{WIN}\n".encode(encoding) + bad + f"\n{LOSS}\n".encode(encoding) + bad[:1]
    first, second, third, fourth = nets(content, "--encoding", encoding)
    assert (first, third) == ("100", "-100")
    assert second.startswith("line 2: This line is not UTF-")
    assert fourth.startswith("line 4: This line is not UTF-")


def test_a_file_in_shift_jis_keeps_its_names(replay):
    assert (
        "Line 1: ダブルダウンで勝ち"
        in replay(WIN.replace("勝", "ダブルダウンで勝").encode("cp932"))[1]
    )


def test_a_pipe_that_begins_in_ascii_may_go_on_in_utf_8():
    stream = io.BufferedReader(Trickle([b"{}\n", WIN.encode()]))
    assert list(read_lines(as_text(stream))) == ["{}", WIN]


def test_the_limit_of_a_line_is_in_characters(nets):
    longest = WIN.replace("勝", "勝" * (1 + LONGEST_LINE - len(WIN)))
    assert nets(f"{longest}\r\n{longest} \r\n{LOSS}") == [
        "100",
        "line 2: This line is longer than 65536 characters.",
        "-100",
    ]


def test_a_huge_line_is_never_held_in_memory():
    stream = io.BufferedReader(Trickle([*[b"x" * 4096] * 5000, b"\nnext"]))
    tracemalloc.start()
    try:
        error, line = read_lines(as_text(stream))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (error.problem, line) == ("line_too_long", "next")
    assert peak < 1_000_000


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_no_value_in_any_place_gives_a_traceback(replay, options):
    values = ["NaN", "-Infinity", "1e99999999999999999999", "9" * 5000, '"\\ud800"', '"%s\\u0000"']
    values += ["null", "true", "{}", "[[]]", "[" * 900 + "]" * 900, '{"a":' * 9000]
    places = ['"TS 9H TD 9C"', '"100"', '"stand"', '["stand"]', '"bet"', WIN]
    lines = [WIN.replace(place, value) for place in places for value in values]
    status, output = replay("\n".join(lines), *options)
    assert (status, len([line for line in output.splitlines() if line])) == (1, len(lines))


def test_a_story_has_a_heading_and_ends_with_each_net(replay):
    spots = [{"bet": "5"}, {"bet": "1000", "actions": ["stand"]}]
    name = "two\x1b[2J\ud800spots"
    status, output = replay(
        json.dumps({"name": name, "cards": "AS TH 9C KD 7D 9S", "spots": spots})
    )
    heading, *_, first, second, gap = output.splitlines()
    assert (status, heading, gap) == (0, "Line 1: two [2J spots", "")
    assert first == "  Spot 1: A♠ K♦ (Blackjack). Net +7.50."
    assert second == "  Spot 2: 10♥ 7♦ (Lose). Net −1,000."


def test_the_language_reaches_the_story_but_not_the_json_result(replay, monkeypatch):
    def tell(log, rules):
        return [translation.get_language()]

    monkeypatch.setattr("casino.commands.replay.tell", tell)
    assert "    ja\n" in replay(WIN, "--language", "ja")[1]
    assert replay(WIN, "--json", "--language", "ja") == replay(WIN, "--json")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_without_the_signs_gets_letters_and_a_hyphen(replay, monkeypatch, encoding):
    console = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdout", console)
    assert replay(LOSS)[0] == 0
    assert b"Spot 1: 10S 2D (Lose). Net -100." in console.buffer.getvalue()


@pytest.mark.parametrize("name", ["missing.jsonl", "."])
def test_an_unreadable_file_is_named(tmp_path, capsys, name):
    assert main(["replay", str(tmp_path / name), "--json"]) == 2
    output = capsys.readouterr()
    assert output.out == ""
    assert output.err.startswith(f"cutcard: Cannot read {tmp_path / name}: ")


@pytest.mark.parametrize("stream", ["stdin", "stdout"])
def test_a_closed_standard_stream_is_reported(monkeypatch, stream):
    monkeypatch.setattr(sys, stream, None)
    assert main(["replay", "-"]) == 2


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_reported(monkeypatch, capsys):
    with Path("/dev/full").open("w") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        assert main(["replay", str(CASES_FILE)]) == 2
    assert capsys.readouterr().err.startswith("cutcard: Cannot write the results: ")


def test_standard_input_is_answered_line_by_line_until_the_reader_leaves(tmp_path):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [*CUTCARD, "replay", "-", "--json"]
    with subprocess.Popen(command, cwd=ROOT, env=environment(tmp_path), **pipes) as process:
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        try:
            for line, answer in ("x", b'"error"'), (WIN, b'"net": "100"'):
                process.stdin.write(f"{line}\n".encode())
                process.stdin.flush()
                assert answer in process.stdout.readline()
            process.stdout.close()
            process.stdin.write(f"{WIN}\n".encode())
            process.stdin.close()
            assert (process.stderr.read(), process.wait()) == (b"", BROKEN_PIPE)
        finally:
            watchdog.cancel()


def test_the_examples_in_the_manual_print_what_it_shows(replay):
    page = (ROOT / "docs" / "replay.md").read_text(encoding="utf-8")
    rounds = re.search(r"```json\n(.*?)```", page, re.DOTALL)[1]
    examples = re.findall(r"\$ cutcard replay rounds.jsonl(.*?)\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 2
    for options, shown in examples:
        assert replay(rounds, *options.split())[1].strip() == shown.strip()
