"""What cards must be to make a premium hand, or a line of a side bet."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple, Self

from .cards import RANKS, SUITS, Card, is_two_card_21, total_of

_STRAIGHTS = [set((RANKS + "A")[low : low + 3]) for low in range(len(RANKS) - 1)]
_COLORS = ("SC", "HD")

Places = tuple[int, ...]


class Span(NamedTuple):
    """With both of its ends."""

    least: int
    most: int

    @classmethod
    def of(cls, number: int) -> Self:
        return cls(number, number)

    def covers(self, number: int) -> bool:
        return self.least <= number <= self.most


@dataclass(frozen=True, slots=True)
class Conditions:
    """All that are given must hold.

    Beside `ranks` or `of_a_kind`, only the cards that meet it need share a suit or a colour.
    """

    total: Span | None = None
    count: Span | None = None
    straight: bool = False
    matches: int | None = None
    suited_matches: int | None = None
    ranks: str = ""
    of_a_kind: int = 0
    suit: str = ""
    same_suit: bool = False
    same_color: bool = False
    dealer_blackjack: bool = False

    @property
    def suit_groups(self) -> tuple[str, ...]:
        """The cards that count must all have their suits in one of these."""
        if self.suit:
            return (self.suit,)
        if self.same_suit:
            return tuple(SUITS)
        return _COLORS if self.same_color else (SUITS,)

    def hold_for(self, cards: Sequence[Card]) -> bool:
        """All but those that look at the dealer's cards, which `hold_against` checks."""
        return self.suits_agree(cards, self.choices_in(cards))

    def hold_against(self, two: Sequence[Card], dealer: Sequence[Card]) -> bool:
        has_its_blackjack = not self.dealer_blackjack or is_two_card_21(tuple(dealer))
        return has_its_blackjack and self.match(two, dealer[0])

    def match(self, two: Sequence[Card], up_card: Card) -> bool:
        by_rank = self.matches in (None, sum(card.rank == up_card.rank for card in two))
        return by_rank and self.suited_matches in (None, two.count(up_card))

    def hold_by_rank(self, cards: Sequence[Card]) -> bool:
        """Whether `hold_for` would be true of these ranks in the right suits."""
        if self.count and not self.count.covers(len(cards)):
            return False
        if self.total and not self.total.covers(total_of(cards).best):
            return False
        ranks = [card.rank for card in cards]
        if self.straight and set(ranks) not in _STRAIGHTS:
            return False
        if self.of_a_kind:
            return max(map(ranks.count, ranks), default=0) >= self.of_a_kind
        return all(ranks.count(rank) >= self.ranks.count(rank) for rank in self.ranks)

    def choices_in(self, cards: Sequence[Card]) -> tuple[Places, ...]:
        """Each choice of the cards that would count if their suits were right."""
        if not self.hold_by_rank(cards):
            return ()
        ranks = [card.rank for card in cards]
        every = combinations(range(len(ranks)), len(self.ranks) or self.of_a_kind or len(ranks))
        if self.ranks:
            wanted = sorted(self.ranks)
            return tuple(some for some in every if sorted(ranks[at] for at in some) == wanted)
        if self.of_a_kind:
            return tuple(some for some in every if len({ranks[at] for at in some}) == 1)
        return tuple(every)

    def suits_agree(self, cards: Sequence[Card], choices: Sequence[Places]) -> bool:
        return any(
            all(cards[at].suit in group for at in some)
            for some in choices
            for group in self.suit_groups
        )
