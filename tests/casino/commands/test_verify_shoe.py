import io
import json
import sys
from types import SimpleNamespace

import pytest

from casino.cli import main
from tables.blackjack.formats.shoe_record import write_record
from tests.processes import CUTCARD, run
from tests.tables.shoes.dealing import dealt_shoe

SHOE = dealt_shoe(bytes(range(32)), spots=1, before_deal=[1], after_deal=[2], decks=1)
TEXT = write_record(SHOE)


def changed(**fields):
    return json.dumps(json.loads(TEXT) | fields)


@pytest.fixture
def verify(tmp_path, capsys):
    def verify(content, *options):
        path = tmp_path / "shoe.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(["verify-shoe", str(path), *options]), *capsys.readouterr()

    return verify


def test_a_pass_without_a_hash_says_how_little_it_proves(verify):
    status, out, _ = verify(TEXT)
    assert status == 0
    assert out.startswith("The record agrees with itself.\n")
    assert "proves little" in out
    assert "before the cut card" not in out
    assert "Round 1  Called off before the deal.\nRound 2  QC 7H 2D 4H  Void: called off.\n" in out


@pytest.mark.parametrize(
    "noted", [SHOE.hash.upper(), f" {SHOE.hash[:32]}\n{SHOE.hash[32:]}", "６" + SHOE.hash[1:]]
)
def test_the_noted_hash_however_it_was_copied(verify, noted):
    status, out, _ = verify(TEXT, "--hash", noted)
    assert (status, out.splitlines()[0]) == (0, "The record matches the hash that you noted.")


@pytest.mark.parametrize(("noted", "status"), [("0" * 64, 1), (SHOE.hash[:12], 2), ("", 2)])
def test_another_hash_fails_and_a_part_of_one_is_refused(verify, noted, status):
    assert verify(TEXT, "--hash", noted)[0] == status


def test_a_tampered_record_fails_at_its_first_place(verify):
    status, out, _ = verify(TEXT.replace("QC 7H 2D", "QC 2D 7H"))
    assert status == 1
    assert out.splitlines()[:2] == [
        "The check failed.",
        "Card 2 of round 2 is 2D, but the seed puts 7H there, at place 3 of the shoe.",
    ]


def test_a_record_that_ends_early_says_so(verify):
    status, out, _ = verify(changed(rounds=[], drawn=0))
    assert (status, "ends before the cut card" in out) == (0, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_however_it_was_saved(verify, encoding):
    text = TEXT.replace(SHOE.seed, SHOE.seed.upper()).replace(SHOE.hash, SHOE.hash.upper())
    assert verify(text.replace("\n", "\r\n").encode(encoding)) == verify(TEXT)


UNREADABLE = {
    "not valid JSON": ["", TEXT[:-20], "[" * 10**5],
    "not text in a known encoding": [b"\x89PNG\xff\x00"],
    "is not UTF-16 text": [TEXT.encode("utf-16")[:99]],
    "not a shoe record": ["[]", '{"cards": "AS"}'],
    "has version 3": [changed(version=3, extra=1)],
    "version: '1' is not a whole number": [changed(version="1")],
    "over 512 KB": [TEXT + " " * 512 * 1024],
    "is given twice": [TEXT.replace('"burn"', '"seed": "", "burn"')],
    "'drawn' is missing": [TEXT.replace(f'"drawn": {SHOE.drawn},', "")],
    "seed: 'zz' is not 64": [changed(seed="zz")],
    "from 1 to 8": [changed(decks=10**200), changed(decks=1.5), changed(decks=float("nan"))],
    "entry 2 of the rounds, card 1: '\\x1b' is not a card": [TEXT.replace('"QC', '"\\u001b')],
}


@pytest.mark.parametrize("words", UNREADABLE)
def test_an_unreadable_file(verify, words):
    for content in UNREADABLE[words]:
        status, out, error = verify(content)
        assert (status, out) == (2, "")
        assert words in error


def test_a_missing_file(tmp_path, capsys):
    assert main(["verify-shoe", str(tmp_path / "gone")]) == 2
    assert "No such file" in capsys.readouterr().err


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(TEXT.encode())))
    assert main(["verify-shoe", "-"]) == 0


def test_it_needs_no_data_folder(tmp_path):
    (tmp_path / "shoe.json").write_text(TEXT)
    command = [*CUTCARD, "verify-shoe", str(tmp_path / "shoe.json"), "--language", "ja"]
    result = run(command, tmp_path / "data")
    assert (result.returncode, result.stderr) == (0, "")
    assert not (tmp_path / "data").exists()
