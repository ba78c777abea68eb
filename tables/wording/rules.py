"""A set of rules, in the short lines of a felt, a placard or a lobby card."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.blackjack.money import INSURANCE_ODDS, Odds
from tables.blackjack.rules import Rules

from .names import OUTCOMES, PAY_LINES, odds_in_full


def pays(name: object, odds: Odds) -> str:
    return _("%(name)s pays %(odds)s") % {"name": name, "odds": odds_in_full(odds)}


def blackjack_line(rules: Rules) -> str:
    return pays(_("Blackjack"), rules.blackjack_pays)


def dealer_line(rules: Rules) -> str:
    if rules.dealer_hits_soft_17:
        return _("Dealer hits soft 17")
    return _("Dealer stands on all 17s")


def insurance_line(rules: Rules) -> str:
    return pays(_("Insurance"), INSURANCE_ODDS) if rules.insurance else _("No insurance")


def decks_line(rules: Rules) -> str:
    return ngettext("%(count)s deck", "%(count)s decks", rules.decks) % {"count": rules.decks}


def premium_lines(rules: Rules) -> list[str]:
    return [pays(OUTCOMES[name], odds) for name, odds in rules.premiums.items()]


def side_bet_lines(rules: Rules) -> dict[str, list[str]]:
    return {
        bet: [pays(PAY_LINES[line], odds) for line, odds in pay_table.items()]
        for bet, pay_table in rules.side_bets.items()
    }


def hole_card_line(rules: Rules) -> str:
    if rules.hole_card == "peek":
        return _("Dealer checks for blackjack under an ace or a ten")
    if rules.blackjack_takes == "original":
        return _("No hole card; a dealer blackjack takes only the original bet")
    return _("No hole card; a dealer blackjack takes doubles and splits too")


def double_lines(rules: Rules) -> list[str]:
    totals = {
        "any": _("Double on any two cards"),
        "9-11": _("Double on hard 9 to 11"),
        "10-11": _("Double on hard 10 or 11"),
    }
    lines = [totals[rules.double_on]]
    if rules.double_for_less:
        lines.append(_("Double for less"))
    if rules.max_split_hands > 1:
        lines.append(
            _("Double after a split") if rules.double_after_split else _("No double after a split")
        )
    return lines


def split_lines(rules: Rules) -> list[str]:
    if rules.max_split_hands == 1:
        return [_("No splitting")]
    pairs = (
        _("Split cards of equal value, to %(count)s hands")
        if rules.split_by == "value"
        else _("Split cards of equal rank, to %(count)s hands")
    )
    lines = [
        pairs % {"count": rules.max_split_hands},
        _("Split aces may be hit") if rules.hit_split_aces else _("Split aces get one card each"),
    ]
    if rules.max_split_hands > 2:
        lines.append(
            _("Aces may be split again") if rules.resplit_aces else _("Aces are split once")
        )
    return lines


def surrender_line(rules: Rules) -> str:
    if rules.surrender == "none":
        return _("No surrender")
    name = _("Early surrender") if rules.surrender == "early" else _("Late surrender")
    if rules.surrender_against_ace:
        return name
    return _("%(surrender)s, except against an ace") % {"surrender": name}


def all_lines(rules: Rules) -> list[str]:
    """Every rule that a player meets, apart from limits and side bets."""
    lines = [
        blackjack_line(rules),
        decks_line(rules),
        dealer_line(rules),
        hole_card_line(rules),
        *double_lines(rules),
        *split_lines(rules),
        surrender_line(rules),
        insurance_line(rules),
        _("Even money is offered") if rules.even_money else _("No even money"),
        *premium_lines(rules),
    ]
    if rules.premiums and rules.premiums_on == "original":
        lines.append(_("No premium on a split or doubled hand"))
    return lines
