"""The house edge when a surrender returns more than half. It runs in the worker: no Django."""

from dataclasses import dataclass
from fractions import Fraction

from tables.blackjack.money import HALF
from tables.blackjack.moves import Action
from tables.blackjack.rules import Rules
from tables.odds.multisets import Floats
from tables.odds.solution import Solution


@dataclass(frozen=True)
class _Refunding(Solution):
    refund: Fraction

    def opening(self) -> dict[Action, Floats]:
        """Only an opening hand may surrender, so no other value depends on the refund."""
        values = super().opening()
        values[Action.SURRENDER] = values[Action.SURRENDER] * float(self.refund / HALF.ratio)
        return values


def edge_percent(rules: Rules, refund: Fraction) -> float:
    """`refund` is the share of the bet that comes back. Best play makes the most of it."""
    usual = Solution.of(rules)
    solution = _Refunding(rules, usual.stock, usual.outlook, usual.plays, usual.split, refund)
    return 100 * solution.house_edge()
