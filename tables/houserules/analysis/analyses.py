"""The odds of rules being edited, and of saved versions, each of which is analysed once."""

import threading
from collections.abc import Iterable
from dataclasses import asdict, replace
from fractions import Fraction
from functools import lru_cache, partial

from tables.blackjack.rules import Rules
from tables.lib.storage import writing
from tables.odds import worker
from tables.odds.analysis import Analysis, analyse, analyse_with_strategy
from tables.odds.strategy import Strategy

from ..models import RuleVersion, VersionAnalysis
from .refund_edge import edge_percent

_analysing = threading.Lock()


def analysis_of_rules(rules: Rules) -> Analysis:
    """Waits for the worker, unless rules with the same odds were analysed lately."""
    return _analysis(_as_far_as_odds_go(rules))


def edge_with_refund(rules: Rules, refund: Fraction) -> float:
    """The house edge in percent, if a surrender returned this share of the bet."""
    return _edge_with_refund(replace(_as_far_as_odds_go(rules), side_bets={}), refund)


def _as_far_as_odds_go(rules: Rules) -> Rules:
    usual = Rules()
    return replace(
        rules,
        spots=usual.spots,
        bettors_per_spot=usual.bettors_per_spot,
        insurance_limit=usual.insurance_limit,
        min_bet=None,
        max_bet=None,
        smallest_chip=usual.smallest_chip,
        rounding=usual.rounding,
    )


@lru_cache(maxsize=256)
def _edge_with_refund(rules: Rules, refund: Fraction) -> float:
    return worker.elsewhere(partial(edge_percent, refund=refund), rules)


@lru_cache(maxsize=256)
def _analysis(rules: Rules) -> Analysis:
    return worker.elsewhere(analyse, rules)


def analysis_of(version: RuleVersion) -> Analysis:
    """Waits for the worker the first time. Never call it inside a transaction."""
    stored = VersionAnalysis.objects.filter(version=version).values_list("results", flat=True)
    if (results := stored.first()) is None:
        with _analysing:
            if (results := stored.first()) is None:
                analysis, strategy = worker.elsewhere(analyse_with_strategy, version.house.rules)
                results = asdict(analysis)
                with writing():
                    VersionAnalysis.objects.get_or_create(
                        version=version, defaults={"results": results, "strategy": strategy}
                    )
    return Analysis(**results)


def known_edges(version_ids: Iterable[int]) -> dict[int, float]:
    """House edges in percent, of those versions that have been analysed. Waits for nothing."""
    analysed = VersionAnalysis.objects.filter(version_id__in=version_ids)
    return dict(analysed.values_list("version_id", "results__house_edge_percent"))


def strategy_of(version: RuleVersion) -> Strategy:
    analysis_of(version)
    return _strategy(version.pk, version.house.rules)


@lru_cache(maxsize=16)
def _strategy(version_id: int, rules: Rules) -> Strategy:
    stored = VersionAnalysis.objects.values_list("strategy", flat=True).get(version_id=version_id)
    return Strategy.from_bytes(rules, bytes(stored))
