"""Rules as a drill prints them: plain odds, since a multiple invites counting the stake in."""

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import may_need_rounding
from tables.blackjack.money import HALF, Amount, Odds
from tables.wording.names import OUTCOMES, odds_text
from tables.wording.rules import house_lines, pays, surrender_line
from trainer.dealing.currency import money

from .basic import Printed


def odds_line(name: object, odds: Odds) -> str:
    return pays(name, odds, odds_text)


def rounding_rule(house: House, *odds: Odds, step: Amount | None = None) -> str:
    """Small print wherever a stake could need it, so that it gives no one question away."""
    if not any(may_need_rounding(house.rules, step or house.bet_step, each) for each in odds):
        return ""
    if house.rules.rounding == "up":
        sentence = _("Round up to a multiple of %(chip)s.")
    else:
        sentence = _("Round down to a multiple of %(chip)s.")
    return sentence % {"chip": money(house, house.rules.smallest_chip)}


def blackjack_printed(house: House, odds: Odds | None = None) -> Printed:
    """With the rounding, wherever one of the table's bets could need it."""
    odds = odds or house.rules.blackjack_pays
    return Printed(odds_line(_("Blackjack"), odds), rounding_rule(house, odds))


def surrender_printed(house: House) -> Printed:
    small = ""
    if may_need_rounding(house.rules, house.bet_step, HALF):
        small = (
            _("The half that goes back is rounded up to a multiple of %(chip)s.")
            if house.rules.rounding == "up"
            else _("The half that goes back is rounded down to a multiple of %(chip)s.")
        ) % {"chip": money(house, house.rules.smallest_chip)}
    return Printed(surrender_line(house.rules), small)


def hand_rules(house: House) -> dict[str, str]:
    """`house_lines`, with what a hand wins in plain odds."""
    rules = house.rules
    premiums = {name: odds_line(OUTCOMES[name], odds) for name, odds in rules.premiums.items()}
    blackjack = {"blackjack_pays": odds_line(_("Blackjack"), rules.blackjack_pays)}
    return house_lines(house) | blackjack | premiums
