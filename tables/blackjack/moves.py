"""The players' side of a round: the choices that fall due, and the moves that answer them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import ClassVar

from .money import Amount

# A spot's bettors are numbered from its owner. The others are its backers.
OWNER = 0


class Offer(StrEnum):
    EARLY_SURRENDER = auto()
    EVEN_MONEY = auto()
    INSURANCE = auto()


class Action(StrEnum):
    HIT = auto()
    STAND = auto()
    DOUBLE = auto()
    SPLIT = auto()
    SURRENDER = auto()


class Following(StrEnum):
    """What a backer answers when the owner splits or doubles."""

    MATCH = auto()
    FIRST = auto()
    SECOND = auto()
    DECLINE = auto()


@dataclass(frozen=True, slots=True)
class StakeRange:
    least: Amount
    most: Amount


@dataclass(frozen=True, slots=True)
class Bet:
    spot: int
    amount: Amount
    side_bets: Mapping[str, Amount] = field(default_factory=dict, hash=False)
    bettor: int = OWNER


@dataclass(frozen=True, slots=True)
class Withdraw:
    """An owner may withdraw only after their backers."""

    spot: int
    bettor: int = OWNER


@dataclass(frozen=True, slots=True)
class Answer:
    """Insurance accepted without an amount is taken in full."""

    spot: int
    offer: Offer
    accept: bool
    amount: Amount | None = None
    bettor: int = OWNER


@dataclass(frozen=True, slots=True)
class Act:
    """A double without an amount is for the full bet."""

    spot: int
    action: Action
    amount: Amount | None = None
    bettor: ClassVar[int] = OWNER


@dataclass(frozen=True, slots=True)
class Follow:
    """A match without an amount is for the backer's full bet."""

    spot: int
    bettor: int
    answer: Following
    amount: Amount | None = None


PlayerMove = Bet | Withdraw | Answer | Act | Follow


@dataclass(frozen=True, slots=True)
class BetsOpen:
    """Any spot may bet, or withdraw its bet."""


@dataclass(frozen=True, slots=True)
class OfferChoice:
    spot: int
    offer: Offer
    stake: StakeRange | None = None
    bettor: int = OWNER

    @property
    def default(self) -> Answer:
        """What silence means."""
        return Answer(self.spot, self.offer, accept=False, bettor=self.bettor)


@dataclass(frozen=True, slots=True)
class ActionChoice:
    """`options` maps each legal action to the stake that it adds, if any."""

    spot: int
    hand: int
    options: Mapping[Action, StakeRange | None] = field(hash=False)
    bettor: ClassVar[int] = OWNER

    @property
    def default(self) -> Act:
        """What silence means."""
        return Act(self.spot, Action.STAND if Action.STAND in self.options else Action.HIT)


@dataclass(frozen=True, slots=True)
class FollowChoice:
    """`action` is the owner's. `options` maps each answer to the stake that it adds, if any."""

    spot: int
    hand: int
    bettor: int
    action: Action
    options: Mapping[Following, StakeRange | None] = field(hash=False)

    @property
    def default(self) -> Follow:
        """What silence means."""
        answer = Following.FIRST if self.action is Action.SPLIT else Following.DECLINE
        return Follow(self.spot, self.bettor, answer)


Choice = OfferChoice | ActionChoice | FollowChoice
