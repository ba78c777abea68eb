import sqlite3
from contextlib import closing

import pytest

from casino.sqlite import base


@pytest.fixture
def wrapper(tmp_path, monkeypatch, django_db_blocker):
    """On a file of its own with three rows, as if a server were running."""
    monkeypatch.setattr(base, "_idle", {})
    settings = {"NAME": tmp_path / "file", "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL"}}
    settings |= {"TIME_ZONE": None, "AUTOCOMMIT": True}
    wrapper = base.DatabaseWrapper(settings | {"CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": False})
    with django_db_blocker.unblock():
        wrapper.cursor().execute("CREATE TABLE n AS SELECT 1 UNION SELECT 2 UNION SELECT 3")
        yield wrapper
        wrapper.connection.close()


def rows_in(wrapper):
    return wrapper.cursor().execute("SELECT count(*) FROM n").fetchone()[0]


def test_a_connection_is_used_again_and_sees_what_was_written_meanwhile(wrapper):
    first, half_read = wrapper.connection, wrapper.cursor()
    half_read.execute("SELECT * FROM n").fetchone()
    wrapper.close()
    with closing(sqlite3.connect(wrapper.settings_dict["NAME"])) as other, other:
        other.execute("INSERT INTO n VALUES (4)")
    assert rows_in(wrapper) == 4
    assert wrapper.connection is first


def test_an_open_transaction_is_not_passed_on(wrapper):
    first = wrapper.connection
    wrapper.cursor().execute("BEGIN")
    wrapper.cursor().execute("DELETE FROM n")
    wrapper.close()
    assert rows_in(wrapper) == 3
    assert wrapper.connection is not first


def test_nothing_is_kept_outside_a_server(wrapper, monkeypatch):
    monkeypatch.setattr(base, "_idle", None)
    first = wrapper.connection
    wrapper.close()
    assert rows_in(wrapper) == 3
    assert wrapper.connection is not first
