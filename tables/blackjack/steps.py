"""The dealer's steps. A step that is due names no card; the one in a round's log does."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from .cards import Card, Total
from .money import Amount, Odds
from .moves import OWNER, Offer

DEALER = 0


class Phrase(StrEnum):
    PLACE_YOUR_BETS = auto()
    NO_MORE_BETS = auto()
    NO_BLACKJACK = auto()


class Wager(StrEnum):
    """A side bet has its own name in place of one of these."""

    HAND = auto()
    INSURANCE = auto()


class Outcome(StrEnum):
    """A hand that earns a premium has that premium's name in place of one of these."""

    WIN = auto()
    LOSE = auto()
    PUSH = auto()
    BUST = auto()
    BLACKJACK = auto()
    EVEN_MONEY = auto()
    SURRENDER = auto()
    VOID = auto()


class VoidReason(StrEnum):
    OUT_OF_CARDS = auto()
    CALLED_OFF = auto()


@dataclass(frozen=True, slots=True)
class Burn:
    pass


@dataclass(frozen=True, slots=True)
class Call:
    phrase: Phrase


@dataclass(frozen=True, slots=True)
class Deal:
    """To a spot's hand, counted from 0, or to DEALER."""

    spot: int
    hand: int = 0
    face_down: bool = False
    card: Card | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class OpenOffer:
    offer: Offer


@dataclass(frozen=True, slots=True)
class CloseOffer:
    offer: Offer


@dataclass(frozen=True, slots=True)
class Peek:
    pass


@dataclass(frozen=True, slots=True)
class Reveal:
    card: Card | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Announce:
    """`is_last` is whether the hand takes no more cards. `pushes` marks a dealer's 22 that does."""

    spot: int
    hand: int
    total: Total
    blackjack: bool = False
    is_last: bool = False
    pushes: bool = False

    @property
    def call(self) -> Total:
        return self.total.as_called(is_last=self.is_last)


@dataclass(frozen=True, slots=True)
class Settlement:
    """The end of one stake. The player gets back `stake + net`."""

    spot: int
    wager: str
    hand: int
    stake: Amount
    outcome: str
    bettor: int = field(default=OWNER, kw_only=True)

    @property
    def net(self) -> Amount:
        return 0


@dataclass(frozen=True, slots=True)
class Pay(Settlement):
    """`line` is the pay-table line of a winning side bet."""

    amount: Amount
    odds: Odds
    line: str | None = None

    @property
    def net(self) -> Amount:
        return self.amount


@dataclass(frozen=True, slots=True)
class Take(Settlement):
    amount: Amount

    @property
    def net(self) -> Amount:
        return -self.amount


@dataclass(frozen=True, slots=True)
class Return(Settlement):
    """A push, or a stake of a void round."""


@dataclass(frozen=True, slots=True)
class Collect:
    spot: int


@dataclass(frozen=True, slots=True)
class Shuffle:
    """The shoe is finished; the next round needs a new one."""


@dataclass(frozen=True, slots=True)
class FeedShuffler:
    """A continuous shuffler takes the round's cards back; the next round needs a new shoe."""


@dataclass(frozen=True, slots=True)
class ShuffleDiscards:
    pass


@dataclass(frozen=True, slots=True)
class Void:
    reason: VoidReason


Step = (
    Burn
    | Call
    | Deal
    | OpenOffer
    | CloseOffer
    | Peek
    | Reveal
    | Announce
    | Settlement
    | Collect
    | Shuffle
    | FeedShuffler
    | ShuffleDiscards
    | Void
)

CLOSE_BETS = Call(Phrase.NO_MORE_BETS)
