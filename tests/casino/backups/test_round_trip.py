import json
import os
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from casino.backups import file_format, values
from casino.backups.file_format import TableStart
from casino.data_folder import sole_server
from tables.models import Round
from tests.casino.backups.stored import contents, execute
from tests.processes import CUTCARD, MANAGE, ON_SQLITE, environment, run
from tests.releases import BACKUP, RELEASES

pytestmark = pytest.mark.slow

is_on_postgresql = bool(os.environ.get("DATABASE_URL"))
ODD_TEXT = "NUL\0, tab\t, \\N, \r\n, %s, 🂡"
ODD_JSON = json.dumps({"zz": [None, 0.1, 2**70], "a\0": ODD_TEXT, "b": "\\u0000"})


def cutcard(data, *arguments, env=None):
    result = run([*CUTCARD, *arguments], data, env)
    assert result.returncode == 0, result.stderr
    return result.stdout


def refusal(data, *arguments, env=None):
    result = run([*CUTCARD, *arguments], data, env)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


def without_key_order(tables):
    def parsed(value):
        is_json = isinstance(value, str) and value.startswith(("{", "["))
        return json.loads(value) if is_json else value

    return {table: [list(map(parsed, row)) for row in rows] for table, rows in tables.items()}


def rewritten(path, change=lambda items: items, **header):
    source = RELEASES[0] / BACKUP
    with path.open("wb") as file:
        changed = replace(file_format.check(source), **header)
        file_format.write(file, changed, change(file_format.items(source)))
    return path


def test_every_row_survives_and_no_writer_is_waited_for(school, tmp_path):
    """From SQLite to the run's database, and from PostgreSQL back again."""
    assert run([*MANAGE, "migrate"], school, ON_SQLITE).returncode == 0
    execute(school, "UPDATE school_signoff SET remarks = ?", ODD_TEXT)
    execute(school, "UPDATE trainer_attempt SET given = ? WHERE id = 1", ODD_JSON)
    execute(school, "UPDATE trainer_kindstanding SET card = IIF(id = 1, 'null', NULL)")
    execute(school, "UPDATE accounts_user SET date_joined = '2026-03-29 01:02:03.000004'")
    execute(school, "UPDATE sqlite_sequence SET seq = 5000 WHERE name = 'tables_round'")
    execute(school, "INSERT INTO sqlite_sequence VALUES ('houserules_draft', 7)")
    execute(school, "DELETE FROM sqlite_sequence WHERE name = 'houserules_draft' AND seq != 7")
    execute(school, "DELETE FROM houserules_versionanalysis")
    analysis = "(id, version_id, results, strategy) VALUES (1, 1, '{}', ?)"
    execute(school, f"INSERT INTO houserules_versionanalysis {analysis}", bytes(range(256)))
    before, file, moved = contents(school), tmp_path / "backup", tmp_path / "moved"

    with closing(sqlite3.connect(school / "cutcard.sqlite3")) as writer:
        writer.execute("UPDATE wallets_wallet SET balance = 1")
        cutcard(school, "backup", file, env=ON_SQLITE)
    assert file.stat().st_mode & 0o777 == 0o600
    cutcard(moved, "restore", file)
    assert "is not empty (accounts: 5)" in refusal(moved, "restore", file)
    if is_on_postgresql:
        cutcard(moved, "backup", "--overwrite", file)
        moved = tmp_path / "back"
        cutcard(moved, "restore", file, env=ON_SQLITE)
        assert without_key_order(contents(moved)) == without_key_order(before)
    else:
        assert contents(moved) == before
    assert (moved / "secret-key").read_text() == (school / "secret-key").read_text()


def test_a_restore_that_fails_keeps_nothing_and_can_be_run_again(tmp_path):
    def without_users(items):
        for item in items:
            if isinstance(item, TableStart):
                is_kept = item.table != "accounts_user"
            if is_kept or isinstance(item, TableStart):
                yield item

    data, good = tmp_path / "data", RELEASES[0] / BACKUP
    start = "from casino.server.database import prepare_database; prepare_database()"
    assert run([*MANAGE, "shell", "-c", start], data).returncode == 0
    key = (data / "secret-key").read_text()

    with sole_server(data):
        assert "server is already running" in refusal(data, "restore", good)
    if is_on_postgresql:
        import psycopg

        with psycopg.connect(environment(data)["DATABASE_URL"], application_name="cutcard"):
            assert "A server is running" in refusal(data, "restore", good)
    later = rewritten(tmp_path / "later", migrations=["tables.9999_later"])
    assert "later release" in refusal(data, "restore", later)
    assert "foreign key" in refusal(data, "restore", rewritten(tmp_path / "bad", without_users))
    assert (data / "secret-key").read_text() == key

    said = cutcard(data, "restore", good, env={"CUTCARD_SECRET_KEY": "another key " * 5})
    assert "CUTCARD_SECRET_KEY is not the backup's key" in said
    assert [path.read_text() for path in data.glob("secret-key-before-restore-*")] == [key]


@pytest.mark.skipif(not is_on_postgresql, reason="needs DATABASE_URL")
def test_json_that_postgresql_would_refuse_is_made_storable():
    store = values.for_database(Round._meta.get_field("inputs"))
    given = ["\0", "\\u0000", "\\\0", "🂡", "\ud83c", "\udca1\ud83c"]
    wanted = ["\ufdd0", "\\u0000", "\\\ufdd0", "🂡", "\ufffd", "\ufffd\ufffd"]
    assert json.loads(store(json.dumps(given))) == wanted
