"""What is worth knowing about a set of rules, in plain values that JSON can hold."""

from dataclasses import dataclass, replace
from typing import Self

from tables.blackjack.rules import Rules

from .chart import Chart, Rows, premium_exceptions, rows_by_cards, two_card_chart, usual_row
from .multisets import ACE, TEN
from .side_bets import insurance_edge, side_bet_edge
from .solution import Solution
from .strategy import Strategy
from .terms import most_cards_doubled


@dataclass(frozen=True)
class Analysis:
    """Edges are in percent of the stake, and negative where they favour the player.

    Insurance and even money have None where the rules do not offer them. A stored analysis may lack
    the fields with defaults, which are right for the rules that it can be of.
    """

    house_edge_percent: float
    insurance_edge_percent: float | None
    takes_even_money: bool | None
    side_bets: dict[str, float]
    chart: Chart
    by_cards: dict[str, Chart]
    exceptions: Rows
    takes_even_money_against_ten: bool | None = None
    most_cards_doubled: int = 2

    @classmethod
    def of(cls, solution: Solution) -> Self:
        rules, chart, plain_sevens = solution.rules, two_card_chart(solution), None
        if rules.triple_seven:
            plain = Solution.of(replace(rules, triple_seven=None), solution.stock)
            plain_sevens = two_card_chart(plain)["pairs"]["7"]
        return cls(
            house_edge_percent=100 * solution.house_edge(),
            insurance_edge_percent=float(100 * insurance_edge(rules)) if rules.insurance else None,
            takes_even_money=solution.takes_even_money(ACE),
            side_bets={str(bet): float(100 * side_bet_edge(rules, bet)) for bet in rules.side_bets},
            chart=chart,
            by_cards=rows_by_cards(solution, chart),
            exceptions=premium_exceptions(solution, chart, plain_sevens),
            takes_even_money_against_ten=solution.takes_even_money(TEN),
            most_cards_doubled=most_cards_doubled(rules),
        )

    def row_by_cards(self, size: int, kind: str, total: str) -> str:
        """For a hand of three cards or more, be it in a row of its own or not."""
        own = self.by_cards.get(str(size), {}).get(kind, {}).get(total)
        return own or usual_row(self.chart[kind][total], may_double=size <= self.most_cards_doubled)


def analyse(rules: Rules) -> Analysis:
    return Analysis.of(Solution.of(rules))


def analyse_with_strategy(rules: Rules) -> tuple[Analysis, bytes]:
    solution = Solution.of(rules)
    return Analysis.of(solution), Strategy.of(solution).to_bytes()
