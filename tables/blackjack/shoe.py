"""The shoe as one round sees it: the cards in order, the burn, the cut card and the discards."""

from functools import lru_cache
from typing import NamedTuple, Self

from .cards import DECK, Card
from .shuffle import shuffled


@lru_cache(maxsize=512)
def shoe_order(seed: bytes, decks: int) -> tuple[Card, ...]:
    return shuffled(DECK * decks, seed, "shoe")


class Shoe(NamedTuple):
    """`Shoe(cards)` deals just those cards, with no burn and no cut card."""

    cards: tuple[Card, ...]
    seed: bytes = b""
    position: int = 0
    discards: int = 0
    cut: int | None = None
    burn: int = 0
    to_burn: int = 0
    is_continuous: bool = False

    def __repr__(self) -> str:
        """The cards and the seed stay out of it, and so out of logs and tracebacks."""
        return f"Shoe(position={self.position}, cut={self.cut})"

    @classmethod
    def from_seed(
        cls, seed: bytes, decks: int, *, burn: int, penetration: int, position: int = 0
    ) -> Self:
        """The shoe for a round that starts after `position` cards have left it."""
        cards = shoe_order(seed, decks)
        return cls(
            cards,
            seed,
            position=position,
            discards=position,
            cut=len(cards) * penetration // 100,
            burn=burn,
            to_burn=0 if position else burn,
        )

    @classmethod
    def from_shuffler(cls, seed: bytes, decks: int) -> Self:
        """A fresh shuffle for one round: nothing is burned, and any card drawn finishes it."""
        return cls(shoe_order(seed, decks), seed, cut=0, is_continuous=True)

    @property
    def is_empty(self) -> bool:
        return self.position >= len(self.cards)

    @property
    def cut_card_is_out(self) -> bool:
        return self.cut is not None and self.position > self.cut

    def draw(self) -> tuple[Card, Self]:
        return self.cards[self.position], self._replace(position=self.position + 1)

    def for_a_new_dealer(self) -> Self:
        """With a card to burn first. The burn after a shuffle serves for it."""
        return self._replace(to_burn=self.to_burn or 1)

    def burn_one(self) -> Self:
        return self._replace(position=self.position + 1, to_burn=self.to_burn - 1)

    def refill(self) -> Self:
        """Go on with the shuffled discards of earlier rounds."""
        discards = shuffled(self.cards[: self.discards], self.seed, "discards")
        return self._replace(cards=self.cards + discards, discards=0, to_burn=self.burn)
