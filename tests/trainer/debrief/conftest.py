import pytest

from trainer.seat.dealing import Mode

from . import shifts


@pytest.fixture
def house(rule_set):
    return rule_set.current.house


@pytest.fixture
def start(monkeypatch, alice, rule_set, house):
    def start(mode=Mode.AUDITION, rounds=1, plan=None):
        plan = plan or shifts.two_spots(house)
        return shifts.start(monkeypatch, alice, rule_set, plan, mode, rounds)

    return start
