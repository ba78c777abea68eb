import json
import os
import subprocess
import sys

from casino.cli import main


def test_json_needs_no_data_folder_and_survives_a_narrow_console(tmp_path):
    (tmp_path / "list.xlsx").write_bytes("氏名;ID\n山田 太郎;007\n".encode("cp932"))
    done = subprocess.run(
        [sys.executable, "-m", "casino", "roster", tmp_path / "list.xlsx", "--check", "--json"],
        env=os.environ | {"CUTCARD_DATA": str(tmp_path / "data"), "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    assert json.loads(done.stdout) == [{"name": "山田 太郎", "username": "007", "email": ""}]
    assert not (tmp_path / "data").exists()


def test_a_refusal_prints_nobody(tmp_path, capsys):
    (tmp_path / "list.csv").write_text("Name,ID\nAnn,1\n,2\n")
    assert main(["roster", str(tmp_path / "list.csv"), "--check", "--json"]) == 2
    assert capsys.readouterr() == ("", "cutcard: Row 3: The name is missing.\n")


def test_columns_that_were_not_used_are_named(tmp_path, capsys):
    (tmp_path / "list.csv").write_text("Name,Locker,,Team,\nAnn,1,x,A,\n")
    assert main(["roster", str(tmp_path / "list.csv"), "--json"]) == 0
    told = capsys.readouterr()
    assert json.loads(told.out)[0]["username"] == "ann"
    assert told.err == "cutcard: Columns that were not used: Locker, Column 3, Team\n"


def test_a_guessed_encoding_is_named_and_another_can_be_chosen(tmp_path, capsys):
    (tmp_path / "list.csv").write_bytes("Name\nNúñez\n".encode("cp1252"))
    command = ["roster", str(tmp_path / "list.csv"), "--json"]
    assert main(command) == 0
    told = capsys.readouterr()
    assert "was read as Windows-125" in told.err
    assert f"in these words: {json.loads(told.out)[0]['name']}\n" in told.err
    assert "With --encoding cp1250 it reads: Núńez\n" in told.err
    assert main([*command, "--encoding", "windows-1252"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["name"] == "Núñez"
    assert main([*command, "--encoding", "utf-8"]) == 2
    assert "line 2: This line is not UTF-8 text" in capsys.readouterr().err


def test_a_guess_is_named_when_the_rows_cannot_be_read(tmp_path, capsys):
    (tmp_path / "list.csv").write_bytes('Name,ID\n"José,1\n'.encode("cp1252"))
    assert main(["roster", str(tmp_path / "list.csv")]) == 2
    assert "was read as Windows-125" in capsys.readouterr().err
