import pytest

from tests.tables.shoes.dealing import deal_out


@pytest.fixture
def retired(make_table, alice):
    """One deck: round 1 is called off unopened, 2 once dealt, and 11 goes on from the discards."""
    return deal_out(make_table(decks=1, penetration=95), alice)
