"""What each departure from the default rules does to the house edge."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from tables.blackjack.house.advice import idle_settings
from tables.blackjack.house.house_rules import House
from tables.blackjack.rules import Rules

from ..changes import facts
from ..settings.block import Fact
from ..settings.entries import SETTINGS
from .analyses import analysis_of_rules
from .edges import Edge

_EFFECTS = {key: each.effect for key, each in SETTINGS.items() if each.effect}
_PROVISOS = {key: each.proviso for key, each in SETTINGS.items() if each.proviso}
# A proviso comes before the setting in whose line it is measured.
ORDER = sorted(_EFFECTS, key=lambda key: (_EFFECTS[key], key not in _PROVISOS.values()))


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
