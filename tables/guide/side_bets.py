"""Example cards for each line of a house's side bets, and a round in which a bet waits."""

from functools import lru_cache
from typing import NamedTuple

from tables.blackjack.cards import Card, format_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Amount
from tables.blackjack.payouts import winnings
from tables.blackjack.side_bets.bets import Line, LooksAt, SideBet
from tables.blackjack.side_bets.deals import (
    cards_that_count,
    chances,
    decks_needed,
    paying_lines,
    plainest_deal,
)
from tables.wording.names import limits_text
from tables.wording.side_bets import LineWords, SideBetWords, line_name, side_bet_words

from .example import Example, play
from .stakes import plain_bet


class LineExample(NamedTuple):
    """It has no cards when the line cannot come up, which may be because it `needs_more_decks`.

    `paid_as` names another line that the same cards satisfy, if the house pays more for it.
    """

    line: Line
    words: LineWords
    is_named: bool
    yours: tuple[Card, ...] = ()
    dealers: tuple[Card, ...] = ()
    stake: Amount = 0
    won: Amount = 0
    paid_as: str = ""
    needs_more_decks: bool = False

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.yours + self.dealers


class PayTable(NamedTuple):
    """`waited` is a round in which the bet wins only after the dealer's hand."""

    bet: SideBet
    words: SideBetWords
    limits: str
    examples: list[LineExample]
    waited: Example | None

    @property
    def is_on_the_dealer(self) -> bool:
        return self.bet.cards is LooksAt.DEALER


def pay_tables(house: House) -> dict[str, PayTable]:
    return {name: _pay_table(house, bet) for name, bet in house.rules.side_bets.items()}


def _pay_table(house: House, bet: SideBet) -> PayTable:
    limits = house.side_bet_limits[bet.name]
    examples = [_example(house, bet, line, limits.least) for line in bet.lines]
    shown = limits_text(limits.least, limits.most)
    return PayTable(bet, side_bet_words(bet), shown, examples, _waited(house, bet))


def _example(house: House, bet: SideBet, line: Line, stake: Amount) -> LineExample:
    rules, is_named = house.rules, bool(line.title) or not bet.is_house_built
    example = LineExample(line, side_bet_words(bet).lines[line.name], is_named)
    dealt = plainest_deal(bet, line, rules)
    if dealt is None:
        return example._replace(needs_more_decks=decks_needed(bet, line, rules) is not None)
    cards, paid = cards_that_count(bet, line, dealt), bet.lines_made_by(dealt)[0]
    own = 0 if bet.cards is LooksAt.DEALER else 2
    return example._replace(
        yours=cards[:own],
        dealers=cards[own:],
        stake=stake,
        won=winnings(rules, stake, paid.pays),
        paid_as=line_name(bet, paid.name) if paid.pays.ratio > line.pays.ratio else "",
    )


@lru_cache(maxsize=64)
def _waited(house: House, bet: SideBet) -> Example | None:
    rules, is_dealers = house.rules, bet.cards is LooksAt.DEALER
    lines = [x for x in paying_lines(bet, rules) if is_dealers or x.conditions.dealer_blackjack]
    likeliest = max(lines, key=lambda line: chances(bet, rules)[line], default=None)
    dealt = likeliest and plainest_deal(bet, likeliest, rules)
    if not dealt:
        return None
    stakes = {bet.name: house.side_bet_limits[bet.name].least}
    yours, dealers = format_cards(dealt[:2]), format_cards(dealt[2:])
    return play(house, plain_bet(house), yours, dealers, side_bets=stakes)
