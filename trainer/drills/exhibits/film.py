"""A round that plays as a series of stills. On paper it is a strip of its key ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tables.blackjack.house.house_rules import House
from tables.felt.felt import Felt, ShownSpot, Stake
from tables.felt.timeline import Timed, in_runs

from .basic import Picture
from .layout import Layout


class Still(NamedTuple):
    """`spot` is the one whose turn it is, or 0.

    Each spot has one hand with one stake, and one place beside it: for insurance, then the payout.
    """

    caption: str
    milliseconds: int
    felt: Felt
    spot: int = 0
    is_key: bool = False


class Track(NamedTuple):
    """One spot through the film. What stays from one still to the next is in the page once."""

    number: int
    cards: list[Timed[object]]
    stakes: list[list[Timed[object]]]


@dataclass(frozen=True)
class Film(Picture):
    template = "film"
    stills: Sequence[Still]

    @property
    def dealer(self) -> list[Timed[object]]:
        return _shots([still.felt.dealer.lying for still in self.stills])

    @property
    def tracks(self) -> Iterator[Track]:
        for spots in zip(*(still.felt.spots for still in self.stills), strict=True):
            places = zip(*map(_places, spots), strict=True)
            cards = [spot.hands[0].lying for spot in spots]
            yield Track(spots[0].number, _shots(cards), list(map(_shots, places)))

    @property
    def strip(self) -> Iterator[Still]:
        """The key stills, less the cards wherever none has changed since the one before."""
        before = None
        for still in (still for still in self.stills if still.is_key):
            felt = still.felt
            cards = [felt.dealer.lying, *(spot.hands[0].lying for spot in felt.spots)]
            bare = felt.with_hands(lambda hand: hand._replace(cards=()))
            yield still._replace(felt=bare) if cards == before else still
            before = cards

    def text(self, house: House) -> str:
        return "\n".join(
            f"({number}) {still.caption}\n{Layout(still.felt.with_spots(_noted)).text(house)}"
            for number, still in enumerate(self.strip, 1)
        )


def _places(spot: ShownSpot) -> tuple[Stake, ...]:
    return (*spot.hands[0].stakes, *spot.beside)


def _shots(through_the_stills: Sequence[object]) -> list[Timed[object]]:
    return [shot for shot in in_runs(through_the_stills) if shot.item not in ([], Stake())]


def _noted(spot: ShownSpot) -> ShownSpot:
    """A bet that has been taken leaves only its note."""
    return spot._replace(note="".join(stake.note for stake in _places(spot) if not stake.stacks))
