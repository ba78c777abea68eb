import os
import subprocess

import pytest

from tests.casino.backups.stored import contents, execute
from tests.processes import (
    CUTCARD,
    MANAGE,
    ON_SQLITE,
    PATIENCE,
    ROOT,
    SERVE,
    environment,
    run,
    serving,
)
from tests.releases import BACKUP, RELEASES

pytestmark = pytest.mark.slow

START = "from casino.server.database import prepare_database; prepare_database()"
PREPARE = [*MANAGE, "shell", "-v", "0", "-c", START]
needs_postgresql = pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="needs PostgreSQL")


def copies(folder):
    return sorted(path.name for path in folder.glob("before-upgrade-*"))


# It is all on SQLite, so `make test-postgres` need not spend minutes on it again.
@pytest.mark.long
def test_an_older_database_is_copied_once_and_upgraded_whole_or_not_at_all(school, tmp_path):
    execute(school, "UPDATE sqlite_sequence SET seq = 70 WHERE name = 'tables_table'")
    # Undoing migrations makes the database of an older release.
    assert run([*MANAGE, "migrate", "tables", "0001"], school, ON_SQLITE).returncode == 0
    (by_manage_py,) = copies(school)
    (school / by_manage_py).unlink()
    execute(school, "CREATE TABLE classtables_absence (id)")
    older = contents(school)

    # Nothing can be written in the draft's place.
    (school / "before-upgrade-copy.partial").mkdir()
    assert "was not upgraded" in run(SERVE, school, ON_SQLITE).stderr
    (school / "before-upgrade-copy.partial").rmdir()

    # A migration fails after others have run, since its table's name is taken.
    for _ in range(2):
        failed = run(SERVE, school, ON_SQLITE)
        assert "Cannot prepare the database" in failed.stderr
        (copy,) = copies(school)
        assert copy in failed.stderr
        assert contents(school) == contents(school, copy) == older

    execute(school, "DROP TABLE classtables_absence")
    file, restored = tmp_path / "backup", tmp_path / "restored"
    assert run([*CUTCARD, "backup", file], school, ON_SQLITE).returncode == 0
    assert run(PREPARE, school, ON_SQLITE).returncode == 0
    assert len(copies(school)) == 2
    assert contents(school, copy) == older
    assert "classtables_absence" in contents(school)
    assert ("tables_table", 70) in contents(school)["sqlite_sequence"]

    # The older database's backup ends up the same.
    assert run([*CUTCARD, "restore", file], restored, ON_SQLITE).returncode == 0
    assert contents(restored) == contents(school)


def test_a_database_of_a_later_release_is_left_alone(school):
    execute(school, "INSERT INTO django_migrations VALUES (999, 'tables', '9999_x', '2099-01-01')")
    before = contents(school)
    for command in (SERVE, [*MANAGE, "migrate"]):
        assert "belongs to a later release" in run(command, school, ON_SQLITE).stderr
    assert (contents(school), copies(school)) == (before, [])


@needs_postgresql
def test_servers_that_start_together_migrate_and_install_the_defaults_once(tmp_path):
    import psycopg

    env = environment(tmp_path)
    starts = [subprocess.Popen(PREPARE, cwd=ROOT, env=env) for _ in range(3)]
    assert [start.wait(PATIENCE) for start in starts] == [0, 0, 0]
    with psycopg.connect(env["DATABASE_URL"]) as database:
        assert database.execute("SELECT COUNT(*) FROM tables_table").fetchone() == (3,)


@needs_postgresql
def test_a_database_that_cannot_be_reached_is_one_line_with_no_password(tmp_path):
    # A folder of the test's own, in which no PostgreSQL has its socket.
    url = f"postgresql://cutcard:hunter2@/casino?host={tmp_path}"
    failed = run([*CUTCARD, "restore", RELEASES[0] / BACKUP], tmp_path, {"DATABASE_URL": url})
    assert failed.stderr.startswith("cutcard: Cannot connect to the database casino on ")
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert "hunter2" not in failed.stderr


@needs_postgresql
def test_a_database_that_cannot_hold_japanese_is_refused(tmp_path):
    import psycopg

    url = environment(tmp_path)["DATABASE_URL"]
    name = f"{url.rpartition('/')[2]}_ascii"
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(f"CREATE DATABASE {name} ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0")
        try:
            for command in SERVE, [*CUTCARD, "restore", RELEASES[0] / BACKUP]:
                failed = run(command, tmp_path, {"DATABASE_URL": f"{url}_ascii"})
                assert failed.returncode == 1
                assert "has the encoding SQL_ASCII, and Cutcard needs UTF8" in failed.stderr
        finally:
            database.execute(f"DROP DATABASE {name} WITH (FORCE)")


@needs_postgresql
def test_a_backup_never_holds_a_key_that_is_not_the_servers(tmp_path):
    home, elsewhere = tmp_path / "home", tmp_path / "elsewhere"
    env = {"DATABASE_URL": environment(home)["DATABASE_URL"]}
    backup = [*CUTCARD, "backup", tmp_path / "backup"]
    with serving(SERVE, home):
        for command in ["audit"], ["manage", "clearsessions"]:
            assert run([*CUTCARD, *command], elsewhere, env).returncode == 0
        assert "There is no casino's secret key" in run(backup, elsewhere, env).stderr
        refused = run(backup, elsewhere, env | {"CUTCARD_SECRET_KEY": "another" * 8})
        assert "The running server has another secret key" in refused.stderr
        assert not (tmp_path / "backup").exists()
        assert run(backup, home).returncode == 0
