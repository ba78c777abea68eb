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
