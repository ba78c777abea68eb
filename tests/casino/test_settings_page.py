"""docs/settings.md, held to the code."""

import re

import pytest

from casino import environment
from casino.errors import CannotRun
from tests.processes import ROOT

ROWS = dict(
    re.findall(r"^\| `([A-Z_]+)` \| (.+?) \|", (ROOT / "docs/settings.md").read_text(), re.M)
)
SOURCE = "".join(
    file.read_text()
    for package in ("casino", "tables", "trainer")
    for file in (ROOT / package).rglob("*.py")
)


def test_it_lists_exactly_the_variables_that_are_read():
    named = re.findall(r'"(CUTCARD_[A-Z_]+)"', SOURCE)
    read = re.findall(r'(?:environ\.get|getenv|\bread)\("([A-Z_]+)"', SOURCE)
    assert set(ROWS) == {*named, *read}


def test_it_gives_the_limits_defaults():
    defaults = re.findall(r'whole_number\("(\w+)", (\d+)\)', SOURCE)
    assert len(defaults) >= 3
    assert [(name, ROWS[name]) for name, _default in defaults] == defaults


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("CUTCARD_LOG_LEVEL", "loud", environment.log_level),
        ("CUTCARD_SECRET_KEY", "hunter2", environment.secret_key),
        ("CUTCARD_TRUSTED_PROXIES", "*", environment.trusted_proxies),
        ("CUTCARD_TRUSTED_PROXIES", "127.0.0.1, nginx", environment.trusted_proxies),
        *[
            ("LIMIT", value, lambda: environment.whole_number("LIMIT", 10))
            for value in ("0", "-1", "2.5", "ten")
        ],
    ],
)
def test_a_value_that_cannot_be_used_is_refused_by_name(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(CannotRun, match=name) as refusal:
        read()
    assert "hunter2" not in str(refusal.value)
