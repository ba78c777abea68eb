"""Edges as the pages state them."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.rules import Rules
from tables.odds.analysis import Analysis
from tables.wording.offers import edges_by_name

from ..models import RuleVersion
from .analyses import analysis_of, known_edges


class Edge(NamedTuple):
    """The house's advantage, in percent of the stake."""

    exact: float

    @property
    def percent(self) -> Decimal:
        """As shown. Sums and amounts start from this, so that a reader can check them."""
        return Decimal(f"{self.exact:.3f}")

    @property
    def favours_player(self) -> bool:
        return self.exact < 0

    def __str__(self) -> str:
        return f"{'−' if self.favours_player else ''}{abs(self.percent):,}%"


def signed_points(points: Decimal) -> str:
    sign = "−" if points < 0 else "+" if points else ""
    return f"{sign}{abs(points):,.3f}"


def other_edges(analysis: Analysis, rules: Rules) -> dict[str, Edge]:
    """Of insurance and of each side bet, by the name that is shown."""
    return {name: Edge(edge) for name, edge in edges_by_name(analysis, rules).items()}


def player_advantages(analysis: Analysis, rules: Rules) -> list[str]:
    """A sentence for each bet that the house would lose on."""
    found = []
    if analysis.house_edge_percent < 0:
        message = _("These rules favour the player, who gains %(edge)s of each bet with best play.")
        found.append(message % {"edge": Edge(-analysis.house_edge_percent)})
    for name, edge in other_edges(analysis, rules).items():
        if edge.favours_player:
            message = _(
                "The pay table of %(bet)s favours the player, who gains %(edge)s of each stake."
            )
            found.append(message % {"bet": name, "edge": Edge(-edge.exact)})
    return found


def edges_of(versions: Iterable[RuleVersion]) -> dict[int, Edge]:
    """By the id of each that can be read. Waits for any that have never been analysed."""
    readable = {version.pk: version for version in versions if version.is_readable}
    known = known_edges(readable)
    return {
        pk: Edge(known[pk] if pk in known else analysis_of(version).house_edge_percent)
        for pk, version in readable.items()
    }
