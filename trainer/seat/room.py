"""How much of the felt a spot needs. The style sheets do the placing."""

from tables.felt.felt import Felt, ShownHand, ShownSpot

_ACROSS = 3
_ROWS_AT_A_TRUE_TABLE = 5


def is_shared(spot: ShownSpot) -> bool:
    """Whether it has more stakes than the plain layout has places for: one by the bet, and one
    by the cards."""
    by_the_cards = [stake for stake in spot.beside if stake.place != "circle-1"]
    is_covered = len(spot.hands) > 1 and len(by_the_cards) < len(spot.beside)
    return bool(spot.backers) or len(by_the_cards) > 1 or is_covered


def width_wanted(spot: ShownSpot) -> str:
    """Beyond an equal share of a phone's."""
    stakes = sum(len(hand.stakes) for hand in spot.hands)
    if len(spot.hands) > 1 or (stakes == _ACROSS and spot.hands[0].is_doubled):
        return "most"
    return "more" if max(stakes, len(spot.beside) - 1) >= _ACROSS else ""


def is_packed(felt: Felt) -> bool:
    """Whether some spot would run off a table of the true shape."""
    return any(_rows(spot) > _ROWS_AT_A_TRUE_TABLE for spot in felt.spots if is_shared(spot))


def _rows(spot: ShownSpot) -> int:
    return sum(map(_rows_of_hand, spot.hands)) - (-len(spot.beside) // _ACROSS)


def _rows_of_hand(hand: ShownHand) -> int:
    return 3 if hand.is_doubled and len(hand.stakes) == _ACROSS else 2
