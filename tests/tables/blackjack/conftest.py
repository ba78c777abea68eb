import pytest

from tables.blackjack import dealer

from .random_play import MOST_MOVES


@pytest.fixture(autouse=True)
def _an_endless_round_fails_instead_of_hanging(monkeypatch):
    apply = dealer.apply

    def bounded(round, move):
        assert len(round.log) < MOST_MOVES
        return apply(round, move)

    monkeypatch.setattr(dealer, "apply", bounded)
