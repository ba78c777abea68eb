"""The state of a round. It never changes: `dealer.apply` gives the next one.

Every step copies these records, so they are named tuples: a dataclass costs four times as much.
"""

from collections.abc import Mapping
from enum import IntEnum, auto
from typing import NamedTuple, Self

from .cards import Card, Total, is_two_card_21, total_of
from .house.conduct import USUAL_PROCEDURE, Procedure
from .money import Amount
from .moves import BetsOpen, Choice, Offer, PlayerMove
from .rules import Rules
from .shoe import Shoe
from .steps import Settlement, Step

Move = Step | PlayerMove
Due = Step | Choice | BetsOpen


class Stage(IntEnum):
    OPENING = auto()
    BETTING = auto()
    DEALING = auto()
    SIDE_BETS = auto()
    EARLY_SURRENDER = auto()
    EVEN_MONEY = auto()
    INSURANCE = auto()
    PEEK = auto()
    BLACKJACKS = auto()
    PLAYERS = auto()
    DEALER = auto()
    SETTLING = auto()
    REFUNDING = auto()
    CLEARING = auto()
    OVER = auto()


class Hand(NamedTuple):
    """`announced` is how many cards the hand held when its total was last called."""

    stake: Amount
    cards: tuple[Card, ...] = ()
    is_split: bool = False
    awaits_card: bool = False
    doubled: bool = False
    stood: bool = False
    surrendered: bool = False
    took_even_money: bool = False
    announced: int = 0
    outcome: str | None = None

    @property
    def total(self) -> Total:
        return total_of(self.cards)

    @property
    def is_open(self) -> bool:
        return self.outcome is None

    @property
    def is_split_ace(self) -> bool:
        return self.is_split and self.cards[0].is_ace

    @property
    def is_blackjack(self) -> bool:
        return not self.is_split and is_two_card_21(self.cards)


class Spot(NamedTuple):
    """`side_bets` and `insurance` hold what is still staked, and `net` what has been settled."""

    number: int
    bet: Amount
    hands: tuple[Hand, ...]
    side_bets: Mapping[str, Amount]
    insurance: Amount = 0
    answered: frozenset[Offer] = frozenset()
    net: Amount = 0

    @property
    def staked(self) -> Amount:
        on_hands = sum(hand.stake for hand in self.hands if hand.is_open)
        return on_hands + self.insurance + sum(self.side_bets.values())

    def with_hand(self, index: int, *hands: Hand) -> Self:
        return self._replace(hands=(*self.hands[:index], *hands, *self.hands[index + 1 :]))


class Round(NamedTuple):
    """Holds the hole card and the shoe: show players `view.public_view` of it instead."""

    rules: Rules
    shoe: Shoe
    procedure: Procedure = USUAL_PROCEDURE
    spots: tuple[Spot, ...] = ()
    dealer: tuple[Card, ...] = ()
    hole_card_down: bool = False
    dealer_announced: int = 0
    is_void: bool = False
    stage: Stage = Stage.OPENING
    stage_began: int = 0
    log: tuple[Move, ...] = ()
    due: tuple[Due, ...] = ()

    def __repr__(self) -> str:
        """The hole card stays out of it, and so out of logs and tracebacks."""
        return f"Round(stage={self.stage.name}, shoe={self.shoe}, spots={self.spots})"

    @property
    def up_card(self) -> Card:
        return self.dealer[0]

    @property
    def dealer_has_blackjack(self) -> bool:
        return is_two_card_21(self.dealer)

    @property
    def ace_or_ten_up(self) -> bool:
        return self.up_card.points in {1, 10}

    @property
    def is_unchecked(self) -> bool:
        """With no peek, a dealer blackjack may still come after the players act."""
        return self.ace_or_ten_up and not self.rules.peeks_under(self.up_card)

    @property
    def is_over(self) -> bool:
        return self.stage is Stage.OVER

    @property
    def staked(self) -> Amount:
        return sum(spot.staked for spot in self.spots)

    @property
    def choices(self) -> tuple[Choice, ...]:
        return tuple(due for due in self.due if isinstance(due, Choice))

    @property
    def settlements(self) -> tuple[Settlement, ...]:
        return tuple(move for move in self.log if isinstance(move, Settlement))

    def has_bet(self, number: int) -> bool:
        return any(spot.number == number for spot in self.spots)

    def spot(self, number: int) -> Spot:
        for spot in self.spots:
            if spot.number == number:
                return spot
        raise LookupError(number)

    def made_this_stage(self, step: Step) -> bool:
        return step in self.log[self.stage_began :]

    def with_spot(self, changed: Spot) -> Self:
        spots = [changed if spot.number == changed.number else spot for spot in self.spots]
        return self._replace(spots=tuple(spots))
