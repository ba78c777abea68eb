"""The side bets: which lines of a pay table a spot's cards satisfy."""

from collections.abc import Mapping
from enum import StrEnum, auto

from .cards import RANKS, Card
from .money import Odds


class SideBet(StrEnum):
    PAIRS = auto()
    THREE_CARD = auto()


PayTable = Mapping[str, Odds]

# From the commonest line to the rarest.
LINES = {
    SideBet.PAIRS: ("any", "same_color", "suited"),
    SideBet.THREE_CARD: ("flush", "straight", "trips", "straight_flush", "suited_trips"),
}
_STRAIGHTS = [set((RANKS + "A")[low : low + 3]) for low in range(len(RANKS) - 1)]


def _pair_lines(first: Card, second: Card) -> dict[str, bool]:
    pair = first.rank == second.rank
    return {
        "any": pair,
        "same_color": pair and first.is_red == second.is_red,
        "suited": first == second,
    }


def _three_card_lines(*cards: Card) -> dict[str, bool]:
    ranks = {card.rank for card in cards}
    flush = len({card.suit for card in cards}) == 1
    straight = ranks in _STRAIGHTS
    trips = len(ranks) == 1
    return {
        "flush": flush,
        "straight": straight,
        "trips": trips,
        "straight_flush": straight and flush,
        "suited_trips": trips and flush,
    }


def winning_line(
    bet: SideBet, pay_table: PayTable, first: Card, second: Card, up_card: Card
) -> str | None:
    """The highest-paying line that the cards satisfy; of equal payers, the rarest."""
    if bet is SideBet.PAIRS:
        satisfied = _pair_lines(first, second)
    else:
        satisfied = _three_card_lines(first, second, up_card)
    paying = [line for line in reversed(LINES[bet]) if satisfied[line] and line in pay_table]
    return max(paying, key=lambda line: pay_table[line].ratio, default=None)
