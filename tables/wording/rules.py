"""A set of rules, in the short lines of a felt, a placard or a lobby card."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.blackjack.cards import ACE, TEN
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import INSURANCE_ODDS, Odds
from tables.blackjack.moves import Offer, StakeRange
from tables.blackjack.options import is_offered_against
from tables.blackjack.rules import SPOTS, Rules
from tables.blackjack.steps import Wager
from tables.lib.amounts import display_amount

from .names import OUTCOMES, WAGERS, limits_text, odds_in_brief, odds_in_full, wager_name
from .sentences import list_text
from .side_bets import line_name


def pays(name: object, odds: Odds, in_words: Callable[[Odds], str] = odds_in_full) -> str:
    return _("%(name)s pays %(odds)s") % {"name": name, "odds": in_words(odds)}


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
        name: [pays(line_name(bet, line.name), line.pays, odds_in_brief) for line in bet.lines]
        for name, bet in rules.side_bets.items()
    }


def hole_card_line(rules: Rules) -> str:
    if rules.always_peeks:
        return _("Dealer checks for blackjack under an ace or a ten")
    if not rules.has_hole_card:
        check = _("No hole card")
    elif rules.ever_peeks:
        check = _("Dealer checks for blackjack only under an ace")
    else:
        check = _("Dealer does not check the hole card")
    takes = {
        "all": _("%(check)s; a dealer blackjack takes doubles and splits too"),
        "original": _("%(check)s; a dealer blackjack takes only the original bet"),
        "busted_plus_one": _("%(check)s; a dealer blackjack takes busted bets and one more"),
        "one_bet": _("%(check)s; a dealer blackjack takes only one bet, even after a bust"),
    }
    return takes[rules.blackjack_takes] % {"check": check}


def dealer_22_line(rules: Rules) -> str:
    """Empty where 22 is a bust like any other."""
    return _("Dealer’s 22 pushes") if rules.dealer_22 == "push" else ""


def double_on_line(rules: Rules) -> str:
    if isinstance(rules.double_on, tuple):
        return _("Double on hard %(totals)s") % {"totals": list_text(rules.double_on)}
    return {
        "any": _("Double on any two cards")
        if rules.double_cards == 2
        else _("Double on any total"),
        "hard": _("Double on any hard total"),
        "9-11": _("Double on hard 9 to 11"),
        "10-11": _("Double on hard 10 or 11"),
    }[rules.double_on]


def _double_lines(rules: Rules) -> dict[str, str]:
    lines = {"double_on": double_on_line(rules)}
    if rules.double_cards == "any":
        lines["double_cards"] = _("Double on any number of cards")
    elif rules.double_cards == 3:
        lines["double_cards"] = _("Double on two or three cards")
    if rules.double_for_less:
        lines["double_for_less"] = _("Double for less")
    if rules.max_split_hands > 1:
        lines["double_after_split"] = (
            _("Double after a split") if rules.double_after_split else _("No double after a split")
        )
    return lines


def _split_lines(rules: Rules) -> dict[str, str]:
    if rules.max_split_hands == 1:
        return {"split": _("No splitting")}
    pairs = (
        _("Split cards of equal value, to %(count)s hands")
        if rules.split_by == "value"
        else _("Split cards of equal rank, to %(count)s hands")
    )
    lines = {
        "split": pairs % {"count": rules.max_split_hands},
        "hit_split_aces": (
            _("Split aces may be hit")
            if rules.hit_split_aces
            else _("Split aces get one card each")
        ),
    }
    if rules.max_split_hands > 2:
        lines["resplit_aces"] = (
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


def _even_money_line(rules: Rules) -> str:
    if not is_offered_against(rules, Offer.EVEN_MONEY, ACE):
        return _("No even money")
    if is_offered_against(rules, Offer.EVEN_MONEY, TEN):
        return _("Even money is offered against an ace or a ten")
    return _("Even money is offered")


def _seating_lines(rules: Rules) -> dict[str, str]:
    lines = {}
    if rules.spots < len(SPOTS):
        spots = ngettext("%(count)s spot", "%(count)s spots", rules.spots)
        lines["spots"] = spots % {"count": rules.spots}
    if backers := rules.bettors_per_spot - 1:
        behind = ngettext(
            "%(count)s player may bet behind each spot",
            "%(count)s players may bet behind each spot",
            backers,
        )
        lines["bettors_per_spot"] = behind % {"count": backers}
    return lines


def _rule_lines(rules: Rules) -> dict[str, str]:
    is_insured_in_full = rules.insurance and rules.insurance_limit == "full"
    is_original_only = rules.premiums and rules.premiums_on == "original"
    lines = {
        "blackjack_pays": blackjack_line(rules),
        "blackjack_always_wins": _("A blackjack always wins")
        if rules.blackjack_always_wins
        else "",
        "decks": decks_line(rules),
        "dealer_hits_soft_17": dealer_line(rules),
        "dealer_22": dealer_22_line(rules),
        "hole_card": hole_card_line(rules),
        "must_hit_11": _("A hand of 11 or less may not stand") if rules.must_hit_11 else "",
        **_double_lines(rules),
        **_split_lines(rules),
        "surrender": surrender_line(rules),
        "insurance": insurance_line(rules),
        "insurance_limit": _("Insure for up to the whole bet") if is_insured_in_full else "",
        "even_money": _even_money_line(rules),
        **dict(zip(rules.premiums, premium_lines(rules), strict=True)),
        "premiums_on": _("No premium on a split or doubled hand") if is_original_only else "",
        **_seating_lines(rules),
    }
    return {key: line for key, line in lines.items() if line}


def all_lines(rules: Rules) -> list[str]:
    """Every rule that a player meets, apart from limits, rounding and side bets."""
    return list(_rule_lines(rules).values())


def limits_line(name: object, limits: StakeRange) -> str:
    return _("%(name)s: %(limits)s") % {
        "name": name,
        "limits": limits_text(limits.least, limits.most),
    }


def rounding_line(rules: Rules) -> str:
    rounding = (
        _("Payouts are rounded up to a multiple of %(chip)s")
        if rules.rounding == "up"
        else _("Payouts are rounded down to a multiple of %(chip)s")
    )
    return rounding % {"chip": display_amount(rules.smallest_chip)}


def house_lines(house: House) -> dict[str, str]:
    """All that a player can know of a table's rules, keyed so that two houses can be compared."""
    lines = {"limits": limits_line(WAGERS[Wager.HAND], house.limits)}
    if house.bet_step != house.rules.smallest_chip:
        step = display_amount(house.bet_step)
        lines["bet_step"] = _("Bets in multiples of %(step)s") % {"step": step}
    lines |= _rule_lines(house.rules)
    if house.shuffler == "continuous":
        lines["shuffler"] = _("Continuous shuffler")
    lines["rounding"] = rounding_line(house.rules)
    for name, bet in house.rules.side_bets.items():
        lines[f"side_bets.{name}"] = limits_line(
            wager_name(house.rules, name), house.side_bet_limits[name]
        )
        for line in bet.lines:
            lines[f"side_bets.{name}.{line.name}"] = pays(line_name(bet, line.name), line.pays)
    return lines
