"""Example cards for each line of a house's side bets."""

from typing import NamedTuple

from tables.blackjack.cards import Card
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Amount
from tables.blackjack.payouts import winnings
from tables.blackjack.side_bets.bets import Line, SideBet
from tables.blackjack.side_bets.deals import cards_that_count, plainest_deal
from tables.wording.names import limits_text
from tables.wording.side_bets import LineWords, SideBetWords, line_name, side_bet_words


class LineExample(NamedTuple):
    """It has no cards when the shoe holds too few copies of one for the line to come up.

    `paid_as` names another line that the same cards satisfy, if the house pays more for it.
    """

    line: Line
    words: LineWords
    cards: tuple[Card, ...] = ()
    stake: Amount = 0
    won: Amount = 0
    paid_as: str = ""


class PayTable(NamedTuple):
    words: SideBetWords
    limits: str
    examples: list[LineExample]


def pay_tables(house: House) -> dict[str, PayTable]:
    return {name: _pay_table(house, bet) for name, bet in house.rules.side_bets.items()}


def _pay_table(house: House, bet: SideBet) -> PayTable:
    limits = house.side_bet_limits[bet.name]
    examples = [_example(house, bet, line, limits.least) for line in bet.lines]
    return PayTable(side_bet_words(bet), limits_text(limits.least, limits.most), examples)


def _example(house: House, bet: SideBet, line: Line, stake: Amount) -> LineExample:
    words, dealt = side_bet_words(bet).lines[line.name], plainest_deal(bet, line, house.rules)
    if dealt is None:
        return LineExample(line, words)
    cards, paid = cards_that_count(bet, line, dealt), bet.lines_made_by(dealt)[0]
    paid_as = "" if paid == line else line_name(bet, paid.name)
    return LineExample(line, words, cards, stake, winnings(house.rules, stake, paid.pays), paid_as)
