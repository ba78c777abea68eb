import pytest

from tables.blackjack.cards import RANKS, SUITS, Card
from tables.blackjack.premiums import PREMIUMS
from tables.odds.hands import all_hands
from tables.odds.terms import hands_that_meet


@pytest.mark.parametrize("premium", PREMIUMS.values(), ids=PREMIUMS)
def test_the_analyser_finds_a_premium_in_the_hands_that_the_engine_does(premium):
    """It fails for a condition that the analyser has yet to learn."""
    made = []
    for counts in all_hands().counts.tolist():
        ranks = "".join(rank * count for rank, count in zip(RANKS, counts, strict=False))
        made.append(premium.is_made_by([Card(r, SUITS[at % 4]) for at, r in enumerate(ranks)]))
    assert any(made)
    assert hands_that_meet(premium.conditions).tolist() == made
