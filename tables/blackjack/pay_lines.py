"""Which lines of a house's side bets can come up, and which of those decide a payout."""

from collections import Counter
from fractions import Fraction

from .cards import Card, parse_cards
from .rules import Rules
from .side_bets import LINES, PayTable, SideBet, winning_line

# A spot's two cards and the up card. Each satisfies its own line and as few others as it can,
# so together they stand for every winning deal.
PLAINEST_DEALS = {
    "any": parse_cards("QS QH 9H"),
    "same_color": parse_cards("QD QH 9H"),
    "suited": parse_cards("QH QH 9H"),
    "flush": parse_cards("2H JH 9H"),
    "straight": parse_cards("7S 8D 9H"),
    "trips": parse_cards("9S 9D 9H"),
    "straight_flush": parse_cards("7H 8H 9H"),
    "suited_trips": parse_cards("9H 9H 9H"),
}


def decks_needed(line: str) -> int:
    return max(Counter(PLAINEST_DEALS[line]).values())


def paying_lines(rules: Rules, bet: SideBet) -> list[str]:
    """The lines at which some deal is paid."""
    pay_table = rules.side_bets[bet]
    paying = {winning_line(bet, pay_table, *deal) for deal in _deals(rules, bet)}
    return [line for line in pay_table if line in paying]


def changes_a_payout(rules: Rules, bet: SideBet, line: str) -> bool:
    pay_table = rules.side_bets[bet]
    without = {other: odds for other, odds in pay_table.items() if other != line}
    return any(
        _ratio(bet, pay_table, deal) != _ratio(bet, without, deal) for deal in _deals(rules, bet)
    )


def _deals(rules: Rules, bet: SideBet) -> list[tuple[Card, ...]]:
    return [PLAINEST_DEALS[line] for line in LINES[bet] if decks_needed(line) <= rules.decks]


def _ratio(bet: SideBet, pay_table: PayTable, deal: tuple[Card, ...]) -> Fraction | None:
    line = winning_line(bet, pay_table, *deal)
    return pay_table[line].ratio if line else None
