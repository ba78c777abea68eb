import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from casino import backends, data_folder
from casino.data_folder import load_secret_key, open_data_folder
from casino.errors import CannotRun
from tests.processes import CUTCARD, ON_SQLITE, SERVE, run, serving
from tests.waiting import until


def test_the_default_is_the_users_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CUTCARD_DATA", "")
    monkeypatch.setattr(data_folder, "user_data_path", lambda name, **_: tmp_path / name)
    assert open_data_folder() == tmp_path / "cutcard"
    assert stat.S_IMODE((tmp_path / "cutcard").stat().st_mode) == 0o700


def test_a_folder_that_cannot_be_written_to(tmp_path, monkeypatch):
    # Permission bits would not stop root.
    def refuse(**kwargs):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setenv("CUTCARD_DATA", str(tmp_path))
    monkeypatch.setattr("tempfile.TemporaryFile", refuse)
    with pytest.raises(CannotRun, match=r"Permission denied\. Set CUTCARD_DATA"):
        open_data_folder()


def test_simultaneous_first_starts_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(load_secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_each_folder_has_its_own_key(tmp_path_factory):
    assert len({load_secret_key(tmp_path_factory.mktemp("data")) for _ in range(2)}) == 2


def test_an_empty_key_is_refused(tmp_path):
    (tmp_path / "secret-key").write_text("\n")
    with pytest.raises(CannotRun, match="is empty"):
        load_secret_key(tmp_path)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="this run is on PostgreSQL")
def test_sqlite_is_set_up_for_many_writers(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert cursor.execute("PRAGMA busy_timeout").fetchone() == (20_000,)
    assert connection.transaction_mode == "IMMEDIATE"


@pytest.mark.slow
def test_every_secret_is_private_in_a_folder_that_others_can_read(tmp_path):
    def open_to_others():
        files = (path for path in tmp_path.iterdir() if path.is_file() and path.suffix != ".lock")
        return {path.name for path in files if path.stat().st_mode & 0o077}

    tmp_path.chmod(0o755)
    (tmp_path / "notes.txt").touch(mode=0o644)
    with serving(SERVE, tmp_path, env=ON_SQLITE):
        until((tmp_path / "cutcard.sqlite3-wal").exists)
        assert open_to_others() == {"notes.txt"}
        # As 0.1.0, or a copy by hand, left them.
        (tmp_path / "before-upgrade-to-0.1.0-on-2026-01-01.sqlite3").touch()
        for path in tmp_path.iterdir():
            path.chmod(path.stat().st_mode | 0o044)
        assert (
            run([*CUTCARD, "backup", tmp_path / "b.jsonl.gz"], tmp_path, ON_SQLITE).returncode == 0
        )
        assert open_to_others() == {"notes.txt"}


def test_sqlite_syncs_past_the_drives_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "")
    with closing(sqlite3.connect(tmp_path / "any.sqlite3")) as database:
        database.executescript(backends.database(tmp_path)["OPTIONS"]["init_command"])
        for pragma in "fullfsync", "checkpoint_fullfsync":
            assert database.execute(f"PRAGMA {pragma}").fetchone() == (1,)
