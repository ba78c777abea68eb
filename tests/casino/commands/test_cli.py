import sys

import pytest

from casino.cli import main
from casino.commands import serve
from tests.processes import CUTCARD, run


def test_help_needs_neither_the_settings_nor_the_data_folder(tmp_path):
    result = run([sys.executable, "-v", "-m", "casino", "--help"], tmp_path / "data")
    assert "Run the casino." in result.stdout
    assert "'casino.commands.serve'" in result.stderr
    assert "'casino.settings'" not in result.stderr
    assert not (tmp_path / "data").exists()


def test_translation_needs_no_data_folder(tmp_path):
    script = (
        "from casino.commands import setup_translation; setup_translation('ja');"
        "from django.utils.translation import gettext; print(gettext('display name').isascii())"
    )
    assert run([sys.executable, "-c", script], tmp_path / "data").stdout == "False\n"
    assert not (tmp_path / "data").exists()


def test_no_command_shows_the_usage(tmp_path):
    result = run(CUTCARD, tmp_path)
    assert result.returncode == 2
    assert result.stderr.startswith("usage: cutcard")


@pytest.mark.parametrize("port", ["-1", "65536", "http", "80.5", ""])
def test_a_bad_port(port, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", "--port", port])
    assert "is not a port" in capsys.readouterr().err


def test_ctrl_c_in_the_middle_of_a_command(monkeypatch, capsys):
    def interrupted(args):
        raise KeyboardInterrupt

    monkeypatch.setattr(serve, "run", interrupted)
    assert main(["serve"]) == 130
    assert capsys.readouterr().err == "cutcard: Interrupted.\n"
