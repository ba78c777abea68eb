import sys
from pathlib import Path

import pytest

from casino import backends
from casino.accounts.models import User
from casino.errors import CannotRun
from tables.lib.storage import reading
from tests import services
from tests.processes import run
from tests.races import on_postgresql

DATABASE = "postgresql://cutcard:s3cret@db.test:5433/casino"
REDIS = "redis://:s3cret@layer.test:6379/0"
# It runs as a process, so that the pool is its own and its exit can be seen.
THROUGH_A_RESTART = """
import os, time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from casino.commands import setup_django
from tests import services

def ask(gate=None):
    try:
        connection.cursor().execute("SELECT 1")
        gate and gate.wait()
        return "ok"
    except OperationalError as error:
        return "refused" if "refused" in str(error) else str(error)
    finally:
        connection.close()

def fill_the_pool():
    with ThreadPoolExecutor(8) as threads:
        print(*set(threads.map(ask, [Barrier(8)] * 8)))

with services.postgres() as server:
    os.environ["DATABASE_URL"] = server.url
    setup_django()
    from django.db import OperationalError, connection
    fill_the_pool()
    server.stop()
    print(ask(), ask())
    server.start()
    fill_the_pool()
    server.stop("immediate")
    server.start()
    print(ask())
    connection.cursor()
"""


@pytest.fixture
def given(monkeypatch):
    def given(database="", redis="", **others):
        for name, value in {"DATABASE_URL": database, "REDIS_URL": redis, **others}.items():
            monkeypatch.setenv(name, value)

    return given


def test_only_both_together_are_shared(given):
    for database, redis in (("", " "), (DATABASE, ""), ("", REDIS), (DATABASE, REDIS)):
        given(database, redis)
        assert backends.is_shared() == bool(database and redis)
        assert ("sqlite" in backends.database(Path())["ENGINE"]) == (not database)
        assert ("InMemory" in backends.channel_layer()["BACKEND"]) == (not redis.strip())


def test_a_url_gives_the_connection_and_its_options_win(given):
    given(
        "postgres://cut%20card:p%40ss%2F@[::1]:5433/casino?sslmode=require&connect_timeout=9",
        CUTCARD_DATABASE_CONNECTIONS="30",
    )
    found = backends.database(Path())
    named = [found[key] for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert named == ["cut card", "p@ss/", "::1", "5433", "casino"]
    assert found["OPTIONS"].items() >= {"sslmode": "require", "connect_timeout": "9"}.items()
    assert found["OPTIONS"]["pool"]["max_size"] == 30
    given("postgresql:///casino?host=/run/postgresql", "unix:///run/redis.sock")
    assert backends.database(Path())["HOST"] == "/run/postgresql"
    assert "Redis" in backends.channel_layer()["BACKEND"]


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "mysql://cutcard:s3cret@db.test/casino"),
        ("DATABASE_URL", "password=s3cret dbname=casino"),
        ("DATABASE_URL", "postgresql://cutcard:s3cret@db.test"),
        ("DATABASE_URL", "postgresql://cutcard:s3cret%zz@db.test/casino"),
        ("DATABASE_URL", "postgresql://cutcard:s3cret%ff@db.test/casino"),
        ("DATABASE_URL", "postgresql://cutcard:a@s3cret@db.test/casino"),
        ("DATABASE_URL", "postgresql://cutcard:12/s3cret@db.test/casino"),
        ("DATABASE_URL", "postgresql://cutcard:s3cret/casino"),
        ("DATABASE_URL", f"{DATABASE}?s3cret=1"),
        ("DATABASE_URL", f"{DATABASE}?connect_timeout=s3cret"),
        ("DATABASE_URL", DATABASE + "o" * 60),
        ("REDIS_URL", "s3cret"),
        ("REDIS_URL", "redis://"),
        ("REDIS_URL", "redis://:s3cret/x@layer.test"),
        ("REDIS_URL", "redis://layer.test/s3cret"),
        ("REDIS_URL", f"{REDIS}?s3cret=1"),
        ("CUTCARD_DATABASE_CONNECTIONS", "0"),
    ],
)
def test_a_bad_value_is_refused_by_name_without_its_password(given, variable, value):
    given(DATABASE, REDIS, **{variable: value})
    with pytest.raises(CannotRun, match=f"^{variable} .* Give ") as refusal:
        backends.channel_layer()
    assert "s3cret" not in str(refusal.value)
    assert refusal.value.__context__ is None or refusal.value.__suppress_context__


@pytest.mark.parametrize(
    ("variable", "module"), [("DATABASE_URL", "psycopg_pool"), ("REDIS_URL", "channels_redis")]
)
def test_a_missing_driver_names_the_extra(given, monkeypatch, variable, module):
    given(DATABASE, REDIS)
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(CannotRun, match=f"^{variable} .* postgres extra"):
        backends.channel_layer()


def test_only_the_servers_of_one_casino_hear_each_other(given, tmp_path):
    def prefix(database, redis, folder):
        given(database, redis, CUTCARD_DATA=str(tmp_path / folder))
        return backends.channel_layer()["CONFIG"]["prefix"]

    own = prefix(DATABASE, REDIS, "a")
    assert prefix("postgresql://localhost/casino", "redis://localhost", "b") == own
    others = {
        prefix(f"{DATABASE}2", REDIS, "a"),
        prefix(DATABASE, "redis://layer.test/1", "a"),
        prefix("", REDIS, "a"),
        prefix("", REDIS, "b"),
    }
    assert len(others - {own}) == 4


@on_postgresql
@pytest.mark.skipif(not services.are_installed(), reason="starts a PostgreSQL of its own")
def test_an_outage_gives_its_reason_and_a_restart_heals(tmp_path):
    done = run([sys.executable, "-c", THROUGH_A_RESTART], tmp_path, env={"DATABASE_URL": ""})
    assert done.stdout.split() == ["ok", "refused", "refused", "ok", "ok"], done.stderr
    assert (done.returncode, "Exception ignored" in done.stderr) == (0, False)


def test_an_iterator_may_be_left_unfinished_in_a_reading(transactional_db, alice, bob):
    with reading():
        users = User.objects.order_by("pk").iterator(1)
        assert next(users) == alice
    users.close()
