import random
from types import SimpleNamespace

import pytest

from tables.reports.audit import faults


@pytest.fixture(autouse=True)
def _audit_is_clean_afterwards(db, stack):
    yield
    assert list(faults()) == []


@pytest.fixture(autouse=True)
def _same_shoes_every_run(request, monkeypatch):
    rng = random.Random(request.node.name)
    seeds = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr("tables.live.game.secrets", seeds)
