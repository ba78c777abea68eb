"""Where on the felt a move is made. Stored plans and moves hold a place's written form."""

import re
from typing import NamedTuple, Self

from tables.blackjack.moves import OWNER
from tables.blackjack.rules import SPLIT_HANDS, SPOTS, Rules
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.blackjack.steps import DEALER, Settlement, Wager

HOLE = "hole"
EXCHANGE = "exchange"
HAND_PARTS = tuple(str(index) for index in range(SPLIT_HANDS.most))

# A house may call its own bet "hole", "exchange" or "0".
_HOUSE_BUILT = "bet-"
_WRITTEN = re.compile(r"([0-9]):([a-z0-9_-]+)(?::([1-9]))?")


class Place(NamedTuple):
    """`part` is a hand counted from "0", a wager's `part_for`, EXCHANGE, or the dealer's HOLE."""

    spot: int
    part: str = HAND_PARTS[0]
    bettor: int = OWNER

    @classmethod
    def parse(cls, written: str) -> Self:
        if not (found := _WRITTEN.fullmatch(written)):
            raise ValueError("not a place")
        return cls(int(found[1]), found[2], int(found[3] or OWNER))

    def __str__(self) -> str:
        return f"{self.spot}:{self.part}" + (f":{self.bettor}" if self.bettor else "")

    @property
    def owners(self) -> "Place":
        """The same part of the spot for its owner, which is also where a hand's cards lie."""
        return Place(self.spot, self.part)

    @property
    def opening_bet(self) -> "Place":
        """Where this place's bettor put down their bet."""
        return Place(self.spot, bettor=self.bettor)

    @property
    def wager(self) -> str:
        return Wager.HAND if self.part in HAND_PARTS else self.part.removeprefix(_HOUSE_BUILT)

    def can_be_touched(self, rules: Rules) -> bool:
        """Keys reach every spot and both of our side bets, whether or not the table has them."""
        if self.spot == DEALER:
            return self in (Place(DEALER), Place(DEALER, HOLE))
        wagers = (Wager.INSURANCE, *SIDE_BETS, *rules.side_bets)
        parts = (*HAND_PARTS, *map(part_for, wagers), EXCHANGE)
        return self.spot in SPOTS and self.part in parts and self.bettor < rules.bettors_per_spot


def part_for(wager: str) -> str:
    """Of insurance or a side bet."""
    return str(wager) if wager in (Wager.INSURANCE, *SIDE_BETS) else _HOUSE_BUILT + wager


def place_of(spot: int, wager: str, hand: int = 0, bettor: int = OWNER) -> Place:
    return Place(spot, str(hand) if wager is Wager.HAND else part_for(wager), bettor)


def place_settled_by(step: Settlement) -> Place:
    return place_of(step.spot, step.wager, step.hand, step.bettor)


def read_place(stored: str | None) -> Place | None:
    return Place.parse(stored) if stored else None
