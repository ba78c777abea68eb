"""Example cards for each line of a house's side bets."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from tables.blackjack.cards import Card, parse_cards
from tables.blackjack.house import House
from tables.blackjack.money import Odds, format_amount
from tables.blackjack.side_bets import SideBet
from tables.blackjack.steps import Pay, Wager
from tables.wording.names import PAY_LINES, WAGERS, limits_text

from .example import play

_UP_CARD = "9H"
# With that up card, each satisfies its own line and as few others as it can.
_PLAYER_CARDS = {
    "any": "QS QH",
    "same_color": "QD QH",
    "suited": "QH QH",
    "flush": "2H JH",
    "straight": "7S 8D",
    "trips": "9S 9D",
    "straight_flush": "7H 8H",
    "suited_trips": "9H 9H",
}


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
    player = _PLAYER_CARDS[code]
    cards = parse_cards(player if bet is SideBet.PAIRS else f"{player} {_UP_CARD}")
    if max(Counter(cards).values()) > house.rules.decks:
        return Line(code, odds, (), None)
    stakes = {str(bet): format_amount(house.side_bet_limits[bet].least)}
    example = play(house, house.limits.least, player, f"{_UP_CARD} TC", "stand", side_bets=stakes)
    paid = example.result(Wager(bet)).step
    assert isinstance(paid, Pay)
    return Line(code, odds, cards, paid)
