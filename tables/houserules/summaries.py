"""A house's rules in a few lines, for a list, a felt or a card."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import Line, SideBet
from tables.wording import rules as wording
from tables.wording.conditions import conditions_text
from tables.wording.names import odds_in_brief, wager_name
from tables.wording.side_bets import CARDS_LOOKED_AT, line_name

from .settings.block import with_aside


class PayTable(NamedTuple):
    """`cards` says what a house's own bet looks at, which its title may not."""

    title: str
    lines: list[str]
    cards: str = ""


def main_rules(rules: Rules) -> list[str]:
    return [
        wording.blackjack_line(rules),
        wording.decks_line(rules),
        wording.dealer_line(rules),
        *filter(None, [wording.dealer_22_line(rules)]),
        *([wording.hole_card_line(rules)] if not rules.always_peeks else []),
        wording.surrender_line(rules),
        *wording.premium_lines(rules),
        *(_("Side bet: %(name)s") % {"name": wager_name(rules, bet)} for bet in rules.side_bets),
    ]


def felt_lines(rules: Rules) -> list[str]:
    return [
        wording.blackjack_line(rules),
        wording.dealer_line(rules),
        *filter(None, [wording.dealer_22_line(rules)]),
        *([wording.insurance_line(rules)] if rules.insurance else []),
        *wording.premium_lines(rules),
    ]


def pay_tables(house: House) -> list[PayTable]:
    lines = wording.side_bet_lines(house.rules)
    return [
        PayTable(wording.limits_line(wager_name(house.rules, bet), limits), lines[bet])
        for bet, limits in house.side_bet_limits.items()
    ]


def pay_tables_in_full(house: House) -> list[PayTable]:
    """For the rules card, from which a line that the house has named must still be payable."""
    return [
        PayTable(
            brief.title,
            [wording.pays(_in_full(bet, line), line.pays, odds_in_brief) for line in bet.lines],
            str(CARDS_LOOKED_AT[bet.cards]) if bet.is_house_built else "",
        )
        for brief, bet in zip(pay_tables(house), house.rules.side_bets.values(), strict=True)
    ]


def _in_full(bet: SideBet, line: Line) -> str:
    name = line_name(bet, line.name)
    return with_aside(name, conditions_text(line.conditions)) if line.title else name
