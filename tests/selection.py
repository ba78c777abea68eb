"""Marks that are worked out, by which the make targets choose their tests."""

from collections import defaultdict
from random import Random

import pytest

STORAGE = {"db", "transactional_db", "tmp_path"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    sampled = defaultdict(list)
    for item in items:
        if item.get_closest_marker("sample"):
            sampled[item.parent.nodeid, item.originalname].append(item)
        if _is_pure(item):
            item.add_marker("pure")
    for (_module, name), cases in sampled.items():
        (size,) = cases[0].get_closest_marker("sample").args
        Random(name).shuffle(cases)
        for case in cases[size:]:
            case.add_marker("long")


def _is_pure(item):
    """A test outside these two folders may reach the database through a process or a setting."""
    return (
        item.nodeid.startswith(("tests/tables/", "tests/trainer/"))
        and STORAGE.isdisjoint(item.fixturenames)
        and not item.get_closest_marker("django_db")
    )
