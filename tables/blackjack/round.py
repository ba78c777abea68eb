"""The state of a round. It never changes: `dealer.apply` gives the next one.

Every step copies these records, so they are named tuples: a dataclass costs four times as much.
"""

from collections.abc import Mapping
from enum import IntEnum, auto
from typing import NamedTuple, Self

from .cards import Card, Total, is_two_card_21, total_of
from .house.conduct import USUAL_PROCEDURE, Procedure
from .money import Amount
from .moves import OWNER, BetsOpen, Choice, Offer, PlayerMove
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
    SURE_BLACKJACKS = auto()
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


class HandStake(NamedTuple):
    """One bettor's chips on a hand. `is_opening` is whether their opening bet went with it."""

    bettor: int
    amount: Amount
    is_opening: bool = True
    took_even_money: bool = False
    outcome: str | None = None


class Hand(NamedTuple):
    """`stakes` has the owner's first. `to_ask` are backers yet to answer a split or a double.

    `announced` is how many cards the hand held when its total was last called.
    """

    cards: tuple[Card, ...] = ()
    stakes: tuple[HandStake, ...] = ()
    is_split: bool = False
    awaits_card: bool = False
    doubled: bool = False
    stood: bool = False
    surrendered: bool = False
    to_ask: tuple[int, ...] = ()
    announced: int = 0

    @property
    def total(self) -> Total:
        return total_of(self.cards)

    @property
    def stake(self) -> Amount:
        """The owner's."""
        return self.stakes[OWNER].amount

    @property
    def outcome(self) -> str | None:
        """The owner's."""
        return self.stakes[OWNER].outcome

    @property
    def open_stakes(self) -> list[HandStake]:
        return [stake for stake in self.stakes if stake.outcome is None]

    @property
    def is_open(self) -> bool:
        return self.stakes[-1].outcome is None or bool(self.open_stakes)

    @property
    def backers(self) -> tuple[int, ...]:
        return tuple(stake.bettor for stake in self.stakes[1:])

    @property
    def is_split_ace(self) -> bool:
        return self.is_split and self.cards[0].is_ace

    @property
    def is_blackjack(self) -> bool:
        return not self.is_split and is_two_card_21(self.cards)

    def stake_of(self, bettor: int) -> HandStake:
        for stake in self.stakes:
            if stake.bettor == bettor:
                return stake
        raise LookupError(bettor)

    def with_stake(self, changed: HandStake) -> Self:
        others = (stake for stake in self.stakes if stake.bettor != changed.bettor)
        return self._replace(stakes=tuple(sorted((*others, changed))))

    def without_stake_of(self, bettor: int) -> Self:
        return self._replace(stakes=tuple(each for each in self.stakes if each.bettor != bettor))


class Bettor(NamedTuple):
    """`side_bets` and `insurance` hold what is still staked, and `net` what has been settled."""

    number: int
    bet: Amount
    side_bets: Mapping[str, Amount]
    insurance: Amount = 0
    answered: frozenset[Offer] = frozenset()
    net: Amount = 0


class Spot(NamedTuple):
    """`bettors` has the owner first. A backer who withdrew leaves a gap in their numbers."""

    number: int
    bettors: tuple[Bettor, ...]
    hands: tuple[Hand, ...]
    split_from: tuple[Card, ...] = ()

    @property
    def owner(self) -> Bettor:
        return self.bettors[OWNER]

    @property
    def backers(self) -> tuple[Bettor, ...]:
        return self.bettors[1:]

    @property
    def bet(self) -> Amount:
        """The owner's."""
        return self.owner.bet

    @property
    def net(self) -> Amount:
        """The owner's."""
        return self.owner.net

    @property
    def first_two(self) -> tuple[Card, ...]:
        return self.split_from or self.hands[0].cards[:2]

    @property
    def staked(self) -> Amount:
        return sum(map(self.staked_by, self.bettors))

    def staked_by(self, bettor: Bettor) -> Amount:
        stakes = (stake for hand in self.hands for stake in hand.open_stakes)
        on_hands = sum(stake.amount for stake in stakes if stake.bettor == bettor.number)
        return on_hands + bettor.insurance + sum(bettor.side_bets.values())

    def bettor(self, number: int) -> Bettor:
        for bettor in self.bettors:
            if bettor.number == number:
                return bettor
        raise LookupError(number)

    def with_bettor(self, changed: Bettor) -> Self:
        bettors = [changed if each.number == changed.number else each for each in self.bettors]
        return self._replace(bettors=tuple(bettors))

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
        """It may lie unseen under the up card while the players act."""
        return is_two_card_21(self.dealer)

    @property
    def peek_finds_blackjack(self) -> bool:
        return self.dealer_has_blackjack and self.rules.peeks_under(self.up_card)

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
