import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from casino import data_folder
from casino.data_folder import load_secret_key, open_data_folder
from casino.errors import CannotRun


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
