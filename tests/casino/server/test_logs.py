import logging
import re
import secrets

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.sessions.backends.db import SessionStore
from django.urls import reverse
from django.utils.http import urlencode

from casino.server.logs import Formatter

TOKEN = "Zx-9_token_of_a_link_k"


def logged(message, error=None, known=()):
    exc_info = error and (type(error), error, None)
    record = logging.LogRecord("tables.live", logging.ERROR, "", 0, message, (), exc_info)
    return Formatter(known).format(record)


def assert_hidden(secret, text, **options):
    for line in logged(text, **options), logged("It failed", ValueError(text), **options):
        assert secret not in line
        assert "[hidden]" in line


def test_a_line_has_the_time_the_level_and_the_process():
    shape = r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d[+-]\d{4} ERROR server\[\d+\] tables.live: Table 7"
    assert re.fullmatch(shape, logged("Table 7"))


@pytest.mark.parametrize("route", ["school:join", "school:verify", "tables:join"])
def test_a_token_in_a_path_is_hidden(route):
    path = reverse(route, args=[TOKEN])
    for text in f"Not Found: {path}", f"GET /accounts/login/?{urlencode({'next': path})} HTTP/1.1":
        assert_hidden(TOKEN, text)


def test_a_token_in_a_query_is_hidden():
    assert_hidden(TOKEN, f"Referer checking failed - http://pit/accounts/activate/?token={TOKEN}")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgresql://cutcard:hunter%402@db/cutcard"),
        ("DATABASE_URL", "postgresql://db/cutcard?password=hunter%402&sslmode=require"),
        ("REDIS_URL", "redis://:hunter%402@cache/0"),
        ("CUTCARD_SMTP_PASSWORD", "hunter@2"),
    ],
)
def test_a_password_from_the_environment_is_hidden(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert_hidden("hunter", f"{value} refused hunter@2")


def test_the_real_log_hides_the_secret_key(settings):
    formatter = settings.LOGGING["formatters"]["plain"]["()"]()
    record = logging.makeLogRecord(
        {"name": "casino", "msg": "Signed with %s", "args": (settings.SECRET_KEY,)}
    )
    assert formatter.format(record).endswith("Signed with [hidden]")


def test_session_keys_seeds_and_hashes_are_hidden(db):
    session = SessionStore()
    session.create()
    hashed = PBKDF2PasswordHasher().encode("soft-seventeen", "salt", iterations=1)
    assert_hidden(hashed.rpartition("$")[2], f"Could not save {hashed!r}")
    for secret in session.session_key, secrets.token_hex(32):
        assert_hidden(secret, f"Could not save {secret!r}")


def test_the_row_that_postgresql_quotes_is_hidden_but_not_the_fault():
    cause = ValueError(
        f'violates "one_name"\nDETAIL:  Failing row contains (7, two\nlines, {TOKEN})'
    )
    error = KeyError("what followed")
    error.__cause__ = cause
    line = logged("It failed", error)
    assert TOKEN not in line
    assert "one_name" in line
    assert "what followed" in line


@pytest.mark.parametrize("newline", ["\n", "\r", "\r\n", "\x85", "\u2028", "\x0b", "\x1b[1G"])
def test_a_newline_cannot_forge_an_event(newline):
    text = f"Ann{newline}2026-01-01 00:00:00+0000 INFO server[1] casino.server: Stopped"
    _first, *more = logged(text, ValueError(text)).splitlines()
    assert all(line.startswith("  | ") and line.isprintable() for line in more)


def test_an_unknown_host_is_one_line_that_names_the_operators_setting(client, caplog):
    assert client.get("/", headers={"host": "pit.example"}).status_code == 400
    line = Formatter().format(caplog.records[0])
    assert line.endswith("'pit.example'. If it is yours, set CUTCARD_PUBLIC_URL.")
    assert "\n" not in line
