"""A house's rules in a few lines, for a list, a felt or a card."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.rules import Rules
from tables.wording import rules as wording
from tables.wording.names import WAGERS


class PayTable(NamedTuple):
    title: str
    lines: list[str]


def main_rules(rules: Rules) -> list[str]:
    return [
        wording.blackjack_line(rules),
        wording.decks_line(rules),
        wording.dealer_line(rules),
        *([wording.hole_card_line(rules)] if not rules.always_peeks else []),
        wording.surrender_line(rules),
        *wording.premium_lines(rules),
        *(_("Side bet: %(name)s") % {"name": WAGERS[bet]} for bet in rules.side_bets),
    ]


def felt_lines(rules: Rules) -> list[str]:
    return [
        wording.blackjack_line(rules),
        wording.dealer_line(rules),
        *([wording.insurance_line(rules)] if rules.insurance else []),
        *wording.premium_lines(rules),
    ]


def pay_tables(house: House) -> list[PayTable]:
    lines = wording.side_bet_lines(house.rules)
    return [
        PayTable(wording.limits_line(WAGERS[bet], limits), lines[bet])
        for bet, limits in house.side_bet_limits.items()
    ]
