"""What cards must be to make a premium hand, or a line of a side bet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from .cards import RANKS, Card

_STRAIGHTS = [set((RANKS + "A")[low : low + 3]) for low in range(len(RANKS) - 1)]


@dataclass(frozen=True, slots=True)
class Conditions:
    """All that are given must hold.

    Beside `ranks` or `of_a_kind`, only the cards that meet it need share a suit or a colour.
    """

    count: int = 0
    ranks: str = ""
    of_a_kind: int = 0
    straight: bool = False
    same_suit: bool = False
    same_color: bool = False

    def hold_for(self, cards: Sequence[Card]) -> bool:
        if self.count and len(cards) != self.count:
            return False
        if self.straight and {card.rank for card in cards} not in _STRAIGHTS:
            return False
        return any(map(self._match_in_suit, self._matching_in_rank(cards)))

    def _matching_in_rank(self, cards: Sequence[Card]) -> Iterable[Sequence[Card]]:
        if self.ranks:
            choices, wanted = combinations(cards, len(self.ranks)), sorted(self.ranks)
            return (some for some in choices if sorted(card.rank for card in some) == wanted)
        if self.of_a_kind:
            choices = combinations(cards, self.of_a_kind)
            return (some for some in choices if len({card.rank for card in some}) == 1)
        return (cards,)

    def _match_in_suit(self, cards: Sequence[Card]) -> bool:
        if self.same_suit:
            return len({card.suit for card in cards}) == 1
        return not self.same_color or len({card.is_red for card in cards}) == 1
