"""What an analysis says beside its chart, in words."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import as_written
from tables.blackjack.steps import Wager

from .names import wager_name

if TYPE_CHECKING:
    from tables.odds.analysis import Analysis


def edges_by_name(analysis: "Analysis", rules: Rules) -> dict[str, float]:
    """In percent. A bet whose title is already taken also gets the name that a rules file has."""
    edges = {}
    if analysis.insurance_edge_percent is not None:
        edges[str(wager_name(rules, Wager.INSURANCE))] = analysis.insurance_edge_percent
    for bet in rules.side_bets:
        name = str(wager_name(rules, bet))
        while name in edges:
            name = f"{name} ({as_written(bet)})"
        edges[name] = analysis.side_bets[bet]
    return edges


def longer_doubles(analysis: "Analysis") -> str:
    """Empty if only two cards may double."""
    if analysis.most_cards_doubled == 2:
        return ""
    if analysis.most_cards_doubled == 3:
        return _("A hand of three cards may double too.")
    return _("A hand of any number of cards may double.")


class OfferAdvice(NamedTuple):
    """`instead_of` is the advice under other rules, where it differs."""

    sentence: str
    instead_of: str = ""


def offer_advice(analysis: "Analysis", other: "Analysis | None" = None) -> list[OfferAdvice]:
    """For each offer that either makes. No fresh shoe makes insurance worth taking."""
    other = other or analysis
    names_the_ace = any(each.takes_even_money_against_ten is not None for each in (analysis, other))
    offers = zip(_sentences(names_the_ace), _answers(analysis), _answers(other), strict=True)
    return [
        OfferAdvice(sentences[ours], "" if ours == theirs else sentences[theirs])
        for sentences, ours, theirs in offers
        if (ours, theirs) != (None, None)
    ]


def _answers(analysis: "Analysis") -> tuple[bool | None, ...]:
    insures = None if analysis.insurance_edge_percent is None else False
    return insures, analysis.takes_even_money, analysis.takes_even_money_against_ten


def _sentences(names_the_ace: bool) -> list[dict[bool | None, str]]:
    not_offered = _("Even money is not offered.")
    against_an_ace = {
        True: _("Take even money against an ace."),
        False: _("Do not take even money against an ace."),
        None: not_offered,
    }
    whenever_offered = {
        True: _("Always take even money."),
        False: _("Never take even money."),
        None: not_offered,
    }
    return [
        {False: _("Never take insurance."), None: _("Insurance is not offered.")},
        against_an_ace if names_the_ace else whenever_offered,
        {
            True: _("Take even money against a ten."),
            False: _("Do not take even money against a ten."),
            None: _("Even money is not offered against a ten."),
        },
    ]
