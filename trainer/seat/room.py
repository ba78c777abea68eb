"""How much of the felt a spot needs. The style sheets do the placing."""

from collections.abc import Collection
from math import ceil

from tables.felt.felt import Felt, ShownHand, ShownSpot, places_for

_ACROSS = 3
_ENDS = (1, 7)
_COLUMNS = {"left": (1, 2, 3), "centre": (4,), "right": (5, 6, 7)}
# On a table of the true shape. Rows of side stakes are the taller, and the ends have least room.
_MOST_ROWS, _MOST_UNSPLIT_ROWS_AT_AN_END = 4, 3


def station(spot: ShownSpot, felt: Felt) -> int:
    return places_for(len(felt.spots))[spot.number]


def busy_columns(felt: Felt, in_play: Collection[int]) -> str:
    """Those of an upright phone's three that have a bet. The others give up their width."""
    busy = {station(spot, felt) for spot in felt.spots if spot.number in in_play}
    return " ".join(name for name, stations in _COLUMNS.items() if busy.intersection(stations))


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
    return any(rows(spot) > _most_rows(spot, felt) for spot in felt.spots if is_shared(spot))


def _most_rows(spot: ShownSpot, felt: Felt) -> int:
    is_tight = station(spot, felt) in _ENDS and len(spot.hands) == 1
    return _MOST_UNSPLIT_ROWS_AT_AN_END if is_tight else _MOST_ROWS


def rows(spot: ShownSpot) -> int:
    """Of stakes and of cards. One side stake fits beside the cards of a single hand."""
    apart = len(spot.beside) - (len(spot.hands) == 1)
    return sum(map(_rows_of_hand, spot.hands)) + ceil(apart / _ACROSS)


def _rows_of_hand(hand: ShownHand) -> int:
    return 3 if hand.is_doubled and len(hand.stakes) == _ACROSS else 2
