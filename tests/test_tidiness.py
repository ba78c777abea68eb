"""Two rules for the tests themselves."""

import re

import pytest

from tests.processes import ROOT

FORBIDDEN = {
    "importing a test module or a conftest": (
        "*.py",
        r"^\s*(from|import) (tests|\.)([\w.]*\.|[\w.]* import )?(test_\w+|conftest)\b",
    ),
    # sleep(0) only lets other tasks run.
    "sleeping in a test": ("test_*.py", r"\b(sleep|wait_for_timeout)\((?!0\))"),
}


@pytest.mark.parametrize("rule", FORBIDDEN)
def test_nothing_is(rule):
    files, pattern = FORBIDDEN[rule]
    paths = [path for path in (ROOT / "tests").rglob(files) if path.name != "test_tidiness.py"]
    assert [path for path in paths if re.search(pattern, path.read_text(), re.MULTILINE)] == []
