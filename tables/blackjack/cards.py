"""Cards and what they count."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from .errors import MalformedError, Problem, quoted
from .reading import at, text

RANKS = "A23456789TJQK"
TENS = "TJQK"
SUITS = "SHDC"
BEST_TOTAL = 21
_POINTS = {rank: min(number, 10) for number, rank in enumerate(RANKS, 1)}


class Card(NamedTuple):
    rank: str
    suit: str

    @property
    def points(self) -> int:
        """What the card counts, with an ace as 1."""
        return _POINTS[self.rank]

    @property
    def is_ace(self) -> bool:
        return self.rank == "A"

    @property
    def is_red(self) -> bool:
        return self.suit in "HD"

    def __str__(self) -> str:
        return self.rank + self.suit


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
ACE, TEN = Card("A", "S"), Card("T", "S")
_BY_CODE = {str(card): card for card in DECK}


class Total(NamedTuple):
    hard: int
    best: int

    @property
    def is_soft(self) -> bool:
        return self.best != self.hard

    @property
    def is_bust(self) -> bool:
        return self.hard > BEST_TOTAL

    def as_called(self, *, is_last: bool = False) -> "Total":
        """A soft total is called both ways, unless it is 21 or its hand takes no more cards."""
        return Total(self.best, self.best) if is_last or self.best == BEST_TOTAL else self

    @property
    def written(self) -> str:
        """Such as "17", or "7/17" for a soft one."""
        return f"{self.hard}/{self.best}" if self.is_soft else str(self.best)


def total_of(cards: Iterable[Card]) -> Total:
    return _total_of(tuple(cards))


# A round asks for the total of the same cards at almost every step.
@lru_cache(maxsize=4096)
def _total_of(cards: tuple[Card, ...]) -> Total:
    points = [card.points for card in cards]
    hard = sum(points)
    soft = 1 in points and hard + 10 <= BEST_TOTAL
    return Total(hard, hard + 10 if soft else hard)


def is_two_card_21(cards: tuple[Card, ...]) -> bool:
    return len(cards) == 2 and _total_of(cards).best == BEST_TOTAL


def parse_cards(value: object) -> tuple[Card, ...]:
    """Read cards written as "AS TD 7C"."""
    cards = []
    for number, code in enumerate(text(value).split(), 1):
        with at(number):
            if code not in _BY_CODE:
                raise MalformedError(Problem.NOT_A_CARD, value=quoted(code))
        cards.append(_BY_CODE[code])
    return tuple(cards)


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
