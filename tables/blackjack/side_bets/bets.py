"""The side bets: two that every house can offer, and any that it builds from conditions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple, Self

from ..cards import ACE, TEN, Card
from ..conditions import Conditions
from ..money import Odds

MOST_SIDE_BETS = 4
MOST_LINES = 12
# A house may name a bet as it likes, but these already stand for other stakes.
_OTHER_STAKES = ("hand", "insurance")
_APART = "side-"


def as_wager(written: str) -> str:
    """What a side bet is called inside the product. Files and written rounds have `as_written`."""
    return _APART + written if written in _OTHER_STAKES else written


def as_written(wager: str) -> str:
    return wager.removeprefix(_APART)


class LooksAt(StrEnum):
    TWO = auto()
    TWO_AND_UP = auto()
    DEALER = auto()

    def among(self, dealt: Sequence[Card]) -> Sequence[Card]:
        if self is LooksAt.DEALER:
            return dealt[2:]
        return dealt[: 2 if self is LooksAt.TWO else 3]


class Line(NamedTuple):
    """In a bet that a house built, `name` is its number from "1", and `title` any words for it."""

    name: str
    pays: Odds
    conditions: Conditions
    title: str = ""


@dataclass(frozen=True, slots=True)
class SideBet:
    """`dealt` is always the spot's first two cards and then the dealer's, from the up card on."""

    name: str
    cards: LooksAt
    lines: tuple[Line, ...]
    title: str = ""

    @property
    def is_house_built(self) -> bool:
        return self.name not in SIDE_BETS

    @property
    def pay_table(self) -> dict[str, Odds]:
        return {line.name: line.pays for line in self.lines}

    @property
    def by_precedence(self) -> list[Line]:
        """The highest-paying first. Of equal payers, a house's earlier line or our rarer one."""
        lines = self.lines if self.is_house_built else self.lines[::-1]
        return sorted(lines, key=lambda line: line.pays.ratio, reverse=True)

    @property
    def can_wait(self) -> bool:
        lines_wait = any(line.conditions.dealer_blackjack for line in self.lines)
        return self.cards is LooksAt.DEALER or lines_wait

    def line(self, name: str) -> Line:
        return next(line for line in self.lines if line.name == name)

    def paying(self, pay_table: Mapping[str, Odds]) -> Self:
        """The same bet with only these lines, at these odds."""
        kept = (line for line in self.lines if line.name in pay_table)
        return replace(self, lines=tuple(line._replace(pays=pay_table[line.name]) for line in kept))

    def lines_made_by(self, dealt: Sequence[Card]) -> list[Line]:
        """The first is the one that is paid."""
        cards = self.cards.among(dealt)
        return [
            line
            for line in self.by_precedence
            if line.conditions.hold_for(cards)
            and line.conditions.hold_against(dealt[:2], dealt[2:])
        ]

    def winning_line(self, dealt: Sequence[Card]) -> Line | None:
        return next(iter(self.lines_made_by(dealt)), None)

    def waits(self, dealt: Sequence[Card]) -> bool:
        """Whether it is settled after the dealer's hand, and not straight after the deal."""
        if self.cards is LooksAt.DEALER or not self.can_wait:
            return self.can_wait
        with_blackjack = (*dealt[:3], TEN if dealt[2].is_ace else ACE)
        return any(line.conditions.dealer_blackjack for line in self.lines_made_by(with_blackjack))


_PAIRS = SideBet(
    "pairs",
    LooksAt.TWO,
    (
        Line("any", Odds(6, 1), Conditions(of_a_kind=2)),
        Line("same_color", Odds(12, 1), Conditions(of_a_kind=2, same_color=True)),
        Line("suited", Odds(25, 1), Conditions(of_a_kind=2, same_suit=True)),
    ),
)
_THREE_CARD = SideBet(
    "three_card",
    LooksAt.TWO_AND_UP,
    (
        Line("flush", Odds(5, 1), Conditions(same_suit=True)),
        Line("straight", Odds(10, 1), Conditions(straight=True)),
        Line("trips", Odds(30, 1), Conditions(of_a_kind=3)),
        Line("straight_flush", Odds(40, 1), Conditions(straight=True, same_suit=True)),
        Line("suited_trips", Odds(100, 1), Conditions(of_a_kind=3, same_suit=True)),
    ),
)
# With every line from the commonest, at the usual odds. `Rules.side_bets` has a house's own.
SIDE_BETS = {bet.name: bet for bet in (_PAIRS, _THREE_CARD)}
