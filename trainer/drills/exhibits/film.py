"""A round that plays frame by frame. On paper it is a strip of its key frames."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from tables.blackjack.cards import Card
from tables.blackjack.house.house_rules import House
from tables.wording.story import spot_name
from trainer.dealing.notation import Stack

from .basic import Cards, Chips, Exhibit, Layout, SpotShown


class Stake(NamedTuple):
    """What lies in one place on the felt. A bet that has been taken leaves only its label."""

    piles: Stack = ()
    label: str = ""
    is_covered: bool = False


class FilmSpot(NamedTuple):
    """`beside` is the place for insurance, and later for the payout."""

    cards: tuple[Card, ...]
    bet: Stake
    beside: Stake


class Frame(NamedTuple):
    """`spots` are spots 1, 2, 3 and so on. `spot` is the one whose turn it is, or 0."""

    caption: str
    milliseconds: int
    dealer: tuple[Card | None, ...]
    spots: tuple[FilmSpot, ...]
    spot: int = 0
    is_key: bool = False


class Shot(NamedTuple):
    """Something that stays as it is from one frame to another, and so is in the page once."""

    first: int
    last: int
    shown: object


class Track(NamedTuple):
    name: str
    cards: list[Shot]
    stakes: tuple[list[Shot], list[Shot]]


@dataclass(frozen=True)
class Film(Exhibit):
    template = "film"
    frames: Sequence[Frame]

    @property
    def dealer(self) -> list[Shot]:
        return self._shots(lambda frame: frame.dealer)

    @property
    def tracks(self) -> list[Track]:
        return [self._track(place) for place in range(len(self.frames[0].spots))]

    @property
    def strip(self) -> Iterator[Frame]:
        """The key frames, less the cards wherever none has changed since the one before."""
        before = None
        for frame in (frame for frame in self.frames if frame.is_key):
            cards = (frame.dealer, [spot.cards for spot in frame.spots])
            bare = tuple(spot._replace(cards=()) for spot in frame.spots)
            yield frame._replace(dealer=(), spots=bare) if cards == before else frame
            before = cards

    def text(self, house: House) -> str:
        return "\n".join(
            f"({number}) {frame.caption}\n{_still(frame).text(house)}"
            for number, frame in enumerate(self.strip, 1)
        )

    def _track(self, place: int) -> Track:
        cards = self._shots(lambda frame: frame.spots[place].cards)
        bet = self._shots(lambda frame: frame.spots[place].bet)
        beside = self._shots(lambda frame: frame.spots[place].beside)
        return Track(spot_name(place + 1), cards, (bet, beside))

    def _shots(self, part_of: Callable[[Frame], object]) -> list[Shot]:
        shots, first = [], 0
        for shown, run in groupby(self.frames, part_of):
            length = len(list(run))
            if shown not in ((), Stake()):
                shots.append(Shot(first, first + length - 1, shown))
            first += length
        return shots


def _still(frame: Frame) -> Layout:
    spots = []
    for number, spot in enumerate(frame.spots, 1):
        stakes = (spot.bet, spot.beside)
        chips = [Chips(stake.piles, stake.label) for stake in stakes if stake.piles]
        shown = SpotShown(number, [Cards(spot.cards)] if spot.cards else [], chips)
        spots.append(replace(shown, caption="".join(s.label for s in stakes if not s.piles)))
    return Layout(Cards(frame.dealer), spots)
