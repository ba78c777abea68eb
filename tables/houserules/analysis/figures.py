"""Rules that are being edited, measured against the published version or else the default."""

from decimal import Decimal
from functools import cached_property

from tables.blackjack.house.house_rules import House
from tables.blackjack.rules import Rules
from tables.wording.advice import warnings_for

from .. import summaries
from ..models import RuleSet
from .analyses import analysis_of, analysis_of_rules
from .charts import MarkedChart, marked_chart
from .departures import Breakdown, breakdown
from .edges import Edge, other_edges, player_advantages
from .rounding import worst_stakes


class Figures:
    """Waits for the worker, so never make one inside a transaction."""

    def __init__(self, house: House, rule_set: RuleSet | None) -> None:
        self.house = house
        self.published = rule_set.last_readable if rule_set else None
        self._analysis = analysis_of_rules(house.rules)
        self._before = analysis_of(self.published) if self.published else analysis_of_rules(Rules())
        self.edge = Edge(self._analysis.house_edge_percent)
        self.edge_before = Edge(self._before.house_edge_percent)
        self.other_edges = other_edges(self._analysis, house.rules)
        self.player_advantages = player_advantages(self._analysis, house.rules)
        self.advice = [str(warning.text) for warning in warnings_for(house)]
        self.rounding_favours_player = False
        for worst in worst_stakes(house):
            if worst.edge.favours_player:
                self.player_advantages.append(worst.warning)
                self.rounding_favours_player |= worst.side_bet is None
            else:
                self.advice.append(worst.warning)
        self.felt_lines = summaries.felt_lines(house.rules)
        self.pay_tables = summaries.pay_tables(house)

    @property
    def shift(self) -> Decimal:
        return self.edge.percent - self.edge_before.percent

    @property
    def warning_count(self) -> int:
        return len(self.player_advantages) + len(self.advice)

    @cached_property
    def breakdown(self) -> Breakdown:
        return breakdown(self.house)

    @cached_property
    def chart(self) -> MarkedChart:
        return marked_chart(self._analysis, self._before)
