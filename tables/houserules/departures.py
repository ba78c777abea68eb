"""What each departure from the default rules does to the house edge."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from tables.blackjack.house import House
from tables.blackjack.rules import READERS, Rules

from .analyses import analysis_of_rules
from .changes import facts
from .edges import Edge

_NOT_IN_THE_EDGE = {"min_bet", "max_bet", "smallest_chip", "rounding", "side_bets"}


class Departure(NamedTuple):
    label: str
    value: str
    points: Decimal


class Breakdown(NamedTuple):
    default: Edge
    departures: list[Departure]
    total: Edge

    @property
    def interplay(self) -> Decimal:
        """Taken from the rounded figures, so that the lines add up as shown."""
        alone = sum(each.points for each in self.departures)
        return self.total.percent - self.default.percent - alone


def breakdown(house: House) -> Breakdown:
    """Each departure is measured alone, on the default rules."""
    usual, words = Rules(), facts(house)
    default, departures = _edge(usual), []
    for key in READERS:
        value = getattr(house.rules, key)
        if key not in _NOT_IN_THE_EDGE and value != getattr(usual, key):
            alone = _edge(replace(usual, **{key: value}))
            departures.append(Departure(*words[key,], alone.percent - default.percent))
    departures.sort(key=lambda each: -abs(each.points))
    return Breakdown(default, departures, _edge(house.rules))


def _edge(rules: Rules) -> Edge:
    return Edge(analysis_of_rules(rules).house_edge_percent)
