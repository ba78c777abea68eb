"""A disk with no room, which a limit on the size of a process's files stands in for."""

import errno
import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError

from casino.accounts.session_renewal import renew
from casino.server import disk
from tests.accounts import SIGN_UP, sign_up
from tests.migrated import start_migrated
from tests.processes import CUTCARD, ON_SQLITE, PATIENCE, ROOT, SERVE, environment, serving
from tests.releases import BACKUP, RELEASES, unpack

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has prlimit")
resource = pytest.importorskip("resource")


def run_with_room_for(size, *arguments, data):
    return subprocess.run(
        [*CUTCARD, *arguments],
        cwd=ROOT,
        env=environment(data, ON_SQLITE | {"PYTHONDONTWRITEBYTECODE": "1"}),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )


def assert_plain(ended, words):
    (line,) = ended.stderr.splitlines()
    assert ended.returncode == 1 and line.startswith("cutcard: ") and words in line


@pytest.mark.slow
def test_the_server_says_so_and_recovers(tmp_path):
    env = ON_SQLITE | {"PYTHONDONTWRITEBYTECODE": "1"}
    with (
        serving(SERVE, start_migrated(tmp_path), env=env) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as client,
    ):

        def try_to_sign_up():
            client.get(SIGN_UP)
            return sign_up(client, headers={"X-CSRFToken": client.cookies["csrftoken"]})

        assert client.get("/healthz").json()["disk"] == "ok"
        no_room = (1000, resource.RLIM_INFINITY)
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, no_room)
        health = client.get("/healthz")
        assert (health.status_code, health.json()["disk"]) == (503, "failing")
        refused = try_to_sign_up()
        assert refused.status_code == 507 and "disk is full" in refused.text
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        assert try_to_sign_up().status_code == 302
        assert "Traceback" not in server.stop()[1]


def test_a_session_that_cannot_be_saved_is_not_a_bad_request(sign_in, alice, monkeypatch):
    def refuse(*args, **kwargs):
        try:
            with closing(sqlite3.connect(":memory:")) as database:
                database.executescript("PRAGMA max_page_count=1; CREATE TABLE t (c)")
        except sqlite3.Error as error:
            raise OperationalError from error

    client = sign_in(alice)
    monkeypatch.setattr(Session, "save", refuse)
    monkeypatch.setattr("casino.accounts.session_renewal.SECONDS_BETWEEN_RENEWALS", 0)
    monkeypatch.setattr(disk, "_refused_at", disk._refused_at)
    assert client.get("/tables/").status_code == 200
    # As when a view changes the session, and leaves it to Django to save.
    monkeypatch.setattr("casino.accounts.session_renewal._renew_if_possible", renew)
    assert client.get("/tables/").status_code == 507
    assert disk.has_refused_lately()


def test_another_fault_is_not_blamed_on_the_disk():
    assert disk.is_for_want_of_room(OSError(errno.ENOSPC, ""))
    assert not disk.is_for_want_of_room(OSError(errno.EACCES, ""))


def test_a_backup_leaves_no_file(tmp_path):
    data = unpack(RELEASES[0], tmp_path)
    before = set(tmp_path.rglob("*"))
    ended = run_with_room_for(33_000, "backup", tmp_path / "b.jsonl.gz", data=data)
    assert_plain(ended, "Cannot write")
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.slow
@pytest.mark.parametrize(("size", "words"), [(0, "secret key"), (100_000, "Make room")])
def test_a_restore_leaves_no_file(tmp_path, size, words):
    assert_plain(run_with_room_for(size, "restore", RELEASES[0] / BACKUP, data=tmp_path), words)
    assert {path.suffix for path in tmp_path.iterdir()} <= {".lock"}


@pytest.mark.slow
def test_a_server_that_cannot_start(tmp_path):
    assert_plain(run_with_room_for(100_000, "serve", "--port", "0", data=tmp_path), "Make room")
