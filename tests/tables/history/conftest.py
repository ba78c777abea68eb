import pytest

from tables.models import Round


@pytest.fixture
def seated(player, alice, table):
    return player(alice, table).sit(4)


@pytest.fixture
def won(seated, stack):
    """A round in which Alice's 20 beat the dealer's 18, for 25."""
    stack(seated.table, "TS 9H QD 9C")
    seated.bet("25")
    seated.choose("stand")
    return Round.objects.latest("id")
