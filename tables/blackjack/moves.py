"""The players' side of a round: the choices that fall due, and the moves that answer them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from .money import Amount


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


@dataclass(frozen=True, slots=True)
class StakeRange:
    least: Amount
    most: Amount


@dataclass(frozen=True, slots=True)
class Bet:
    spot: int
    amount: Amount
    side_bets: Mapping[str, Amount] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Withdraw:
    spot: int


@dataclass(frozen=True, slots=True)
class Answer:
    """Insurance accepted without an amount is taken in full."""

    spot: int
    offer: Offer
    accept: bool
    amount: Amount | None = None


@dataclass(frozen=True, slots=True)
class Act:
    """A double without an amount is for the full bet."""

    spot: int
    action: Action
    amount: Amount | None = None


PlayerMove = Bet | Withdraw | Answer | Act


@dataclass(frozen=True, slots=True)
class BetsOpen:
    """Any spot may bet, or withdraw its bet."""


@dataclass(frozen=True, slots=True)
class OfferChoice:
    spot: int
    offer: Offer
    stake: StakeRange | None = None

    @property
    def default(self) -> Answer:
        """What silence means."""
        return Answer(self.spot, self.offer, accept=False)


@dataclass(frozen=True, slots=True)
class ActionChoice:
    """`options` maps each legal action to the stake that it adds, if any."""

    spot: int
    hand: int
    options: Mapping[Action, StakeRange | None] = field(hash=False)

    @property
    def default(self) -> Act:
        """What silence means."""
        return Act(self.spot, Action.STAND)


Choice = OfferChoice | ActionChoice
