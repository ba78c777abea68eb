import sqlite3
import sys
from contextlib import closing

import pytest
from django.contrib.auth import authenticate
from django.utils import timezone

from casino.accounts.models import Role
from casino.cli import main
from casino.data_folder import sole_server
from casino.demo import school
from casino.demo.folder import DATABASE, require_empty
from tables import defaults
from tables.reports.audit import faults
from tests.processes import run
from trainer.models import Attempt
from trainer.school.models import Certificate, Sitting

# The real command, with a class that is quick to make.
SMALL_DEMO = """
import sys
from casino import cli
from casino.commands import demo

def setup(setup=demo.setup_django):
    setup()
    from casino.demo import school
    school.build = lambda: [school._sign_in("Player", school._user("demo-player", "Demo"))]

demo.setup_django = setup
sys.exit(cli.main(["demo"]))
"""


@pytest.fixture(autouse=True)
def _on_sqlite(monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_class_has_a_past_and_its_sign_ins_work(db, monkeypatch, rf):
    few = [each._replace(core=0, others=2) for each in school.ABILITIES[:5]]
    monkeypatch.setattr(school, "ABILITIES", few)
    monkeypatch.setattr(school, "EXAMINED", [0])
    defaults.install()
    sign_ins = school.build()
    users = [authenticate(rf.get("/"), username=s.username, password=s.password) for s in sign_ins]
    assert {user.role for user in users} == set(Role)
    assert Certificate.objects.get().enrolment.sign_offs.get().saved_by.role == Role.ASSESSOR
    assert (timezone.now() - Attempt.objects.earliest("asked_at").asked_at).days > 14
    assert Sitting.objects.get().is_passed
    assert Certificate.objects.get().status == "valid"
    assert list(faults()) == []


@pytest.mark.slow
def test_it_fills_a_folder_once(tmp_path, monkeypatch, capsys):
    made = run([sys.executable, "-c", SMALL_DEMO], tmp_path)
    assert "demo-player" in made.stdout, made.stderr
    before = contents(tmp_path)
    monkeypatch.setenv("CUTCARD_DATA", str(tmp_path))
    assert main(["demo"]) == 1
    assert "already holds data" in capsys.readouterr().err
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["notes.txt", DATABASE])
def test_it_leaves_what_it_does_not_know(tmp_path, monkeypatch, name):
    (tmp_path / name).write_bytes(b"Somebody's own" * 100)
    before = contents(tmp_path)
    monkeypatch.setenv("CUTCARD_DATA", str(tmp_path))
    assert main(["demo"]) == 1
    assert contents(tmp_path) == before


def test_an_unused_database_will_do_unless_a_server_has_it(tmp_path, monkeypatch, capsys):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as connection:
        connection.execute("CREATE TABLE accounts_user (id)")
    require_empty(tmp_path)
    monkeypatch.setenv("CUTCARD_DATA", str(tmp_path))
    with sole_server(tmp_path):
        assert main(["demo"]) == 1
    assert "already running" in capsys.readouterr().err


def test_it_will_not_make_a_database_that_the_server_would_ignore(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CUTCARD_DATA", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", "postgresql:///casino")
    assert main(["demo"]) == 1
    assert "unset DATABASE_URL" in capsys.readouterr().err
    assert contents(tmp_path) == {}
