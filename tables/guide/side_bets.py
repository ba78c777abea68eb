"""Example cards for each line of a house's side bets."""

from functools import lru_cache
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from tables.blackjack.cards import Card, format_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Odds, format_amount
from tables.blackjack.pay_lines import PLAINEST_DEALS, decks_needed
from tables.blackjack.side_bets import SideBet
from tables.blackjack.steps import Pay, Wager
from tables.wording.meanings import MEANINGS
from tables.wording.names import PAY_LINES, WAGERS, limits_text

from .example import play


class Line(NamedTuple):
    """`paid` is None when the shoe holds too few copies of a card for the line to come up."""

    code: str
    odds: Odds
    cards: tuple[Card, ...]
    paid: Pay | None

    @property
    def name(self) -> StrOrPromise:
        return PAY_LINES[self.code]

    @property
    def meaning(self) -> StrOrPromise:
        return MEANINGS[self.code]

    @property
    def paid_as(self) -> StrOrPromise | None:
        """Another line that the same cards satisfy, if the house pays more for it."""
        line = self.paid.line if self.paid else None
        return PAY_LINES[line] if line and line != self.code else None


class PayTable(NamedTuple):
    house: House
    bet: SideBet
    lines: list[Line]

    @property
    def name(self) -> StrOrPromise:
        return WAGERS[self.bet]

    @property
    def meaning(self) -> StrOrPromise:
        return MEANINGS[self.bet]

    @property
    def limits(self) -> str:
        limits = self.house.side_bet_limits[self.bet]
        return limits_text(limits.least, limits.most)


@lru_cache(maxsize=32)
def pay_tables(house: House) -> list[PayTable]:
    return [
        PayTable(house, bet, [_line(house, bet, code, odds) for code, odds in lines.items()])
        for bet, lines in house.rules.side_bets.items()
    ]


def _line(house: House, bet: SideBet, code: str, odds: Odds) -> Line:
    if decks_needed(code) > house.rules.decks:
        return Line(code, odds, (), None)
    deal = PLAINEST_DEALS[code]
    cards = deal[:2] if bet is SideBet.PAIRS else deal
    player, up_card = format_cards(deal[:2]), format_cards(deal[2:])
    stakes = {str(bet): format_amount(house.side_bet_limits[bet].least)}
    example = play(house, house.limits.least, player, f"{up_card} TC", "stand", side_bets=stakes)
    paid = example.result(Wager(bet)).step
    assert isinstance(paid, Pay)
    return Line(code, odds, cards, paid)
