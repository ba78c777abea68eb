"""The side bets. Each is settled straight after the deal, which shows all of its cards."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple, Self

from ..cards import Card
from ..conditions import Conditions
from ..money import Odds


class LooksAt(StrEnum):
    TWO = auto()
    TWO_AND_UP = auto()

    @property
    def size(self) -> int:
        return 2 if self is LooksAt.TWO else 3


class Line(NamedTuple):
    name: str
    pays: Odds
    conditions: Conditions


def by_precedence(lines: Iterable[Line]) -> list[Line]:
    """The highest-paying first, and of equal payers the later."""
    return sorted(lines, key=lambda line: line.pays.ratio)[::-1]


@dataclass(frozen=True, slots=True)
class SideBet:
    """Its lines run from the commonest to the rarest.

    `dealt` is always the spot's first two cards and then the up card.
    """

    name: str
    cards: LooksAt
    lines: tuple[Line, ...]

    @property
    def pay_table(self) -> dict[str, Odds]:
        return {line.name: line.pays for line in self.lines}

    def paying(self, pay_table: Mapping[str, Odds]) -> Self:
        """The same bet with only these lines, at these odds."""
        kept = (line for line in self.lines if line.name in pay_table)
        return replace(self, lines=tuple(line._replace(pays=pay_table[line.name]) for line in kept))

    def lines_made_by(self, dealt: Sequence[Card]) -> list[Line]:
        """The first is the one that is paid."""
        cards = dealt[: self.cards.size]
        return by_precedence(line for line in self.lines if line.conditions.hold_for(cards))

    def winning_line(self, dealt: Sequence[Card]) -> Line | None:
        return next(iter(self.lines_made_by(dealt)), None)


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
# With every line, at the usual odds. `Rules.side_bets` has them as a house pays them.
SIDE_BETS = {bet.name: bet for bet in (_PAIRS, _THREE_CARD)}
