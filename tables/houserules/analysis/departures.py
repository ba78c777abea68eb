"""What each departure from the default rules does to the house edge."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from tables.blackjack.house.advice import idle_settings
from tables.blackjack.house.house_rules import House
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.rules import Rules

from ..changes import Fact, facts
from .analyses import analysis_of_rules
from .edges import Edge

# What takes a play away comes before what would make that play worth more.
ORDER = (
    *("max_split_hands", "split_by", "double_on", "double_after_split"),
    *("surrender_against_ace", "surrender", "insurance"),
    *("decks", "dealer_hits_soft_17", "hole_card", "blackjack_takes"),
    *("even_money", "blackjack_pays"),
    *("double_for_less", "resplit_aces", "hit_split_aces"),
    *("premiums_on", *PREMIUMS),
)
# These only limit what another departure gives, so they are measured as part of its line.
_PROVISOS = {"blackjack_pays": "even_money", **dict.fromkeys(PREMIUMS, "premiums_on")}


class Departure(NamedTuple):
    label: str
    value: str
    points: Decimal
    proviso: Fact | None


class Breakdown(NamedTuple):
    default: Edge
    departures: list[Departure]
    total: Edge


def breakdown(house: House) -> Breakdown:
    """Each departure is measured on top of those before it, from the figures as shown."""
    rules, words, keys = Rules(), facts(house), _departed(house)
    provisos = {key: _PROVISOS[key] for key in keys if _PROVISOS.get(key) in keys}
    default = edge = _edge(rules)
    departures = []
    for key in keys:
        rules = replace(rules, **{key: getattr(house.rules, key)})
        if key not in provisos.values():
            before, edge = edge, _edge(rules)
            proviso = words[provisos[key],] if key in provisos else None
            departures.append(Departure(*words[key,], edge.percent - before.percent, proviso))
    return Breakdown(default, departures, _edge(house.rules))


def _departed(house: House) -> list[str]:
    """A setting with no effect comes last, where it changes nothing."""
    usual, idle = Rules(), {each.path for each in idle_settings(house)}
    keys = [key for key in ORDER if getattr(house.rules, key) != getattr(usual, key)]
    return sorted(keys, key=lambda key: (key,) in idle and key not in _PROVISOS.values())


def _edge(rules: Rules) -> Edge:
    return Edge(analysis_of_rules(rules).house_edge_percent)
