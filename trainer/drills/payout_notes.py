"""How a payout is reached, and what a wrong one reveals."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum

from tables.blackjack.house import House
from tables.blackjack.money import EVENS, THREE_TO_TWO, Amount, Odds, format_amount
from tables.blackjack.payouts import winnings
from tables.blackjack.rules import Rules
from tables.blackjack.working import Exact, Working, rounded_by_colour, work_out

from .bets import Stack
from .notation import write_exact, write_piles
from .skill import Note, note

USUAL_ODDS = (THREE_TO_TWO, Odds(6, 5))


class Step(StrEnum):
    COLOUR = "colour"
    SUM = "sum"
    ROUND = "round"
    PAY = "pay"


class Mistake(StrEnum):
    STAKE_INCLUDED = "stake_included"
    NOT_ROUNDED = "not_rounded"
    ROUNDED_UP = "rounded_up"
    ROUNDED_DOWN = "rounded_down"
    OTHER_ODDS = "other_odds"
    PAID_EVENS = "paid_evens"
    ROUNDED_BY_COLOUR = "rounded_by_colour"


def explain(house: House, working: Working) -> list[Note]:
    steps = [
        note(
            Step.COLOUR,
            chip=format_amount(colour.pile.value),
            count=colour.pile.chips,
            stake=format_amount(colour.pile.amount),
            each_wins=write_exact(colour.each_wins),
            wins=write_exact(colour.wins),
        )
        for colour in working.colours
    ]
    exact, paid = write_exact(working.exact), format_amount(working.paid)
    steps.append(note(Step.SUM, stake=format_amount(working.stake), wins=exact))
    if working.is_rounded:
        chip = format_amount(house.rules.smallest_chip)
        steps.append(note(Step.ROUND, way=house.rules.rounding, chip=chip, exact=exact, paid=paid))
    steps.append(note(Step.PAY, paid=paid, chips=write_piles(house.chips.stack(working.paid))))
    return steps


def mistake_behind(answer: Amount, rules: Rules, bet: Stack, odds: Odds) -> Note | None:
    """For a wrong answer only: a slip that makes no difference to this bet gives the key."""
    return next((slip for amount, slip in _slips(rules, bet, odds) if amount == answer), None)


def _slips(rules: Rules, bet: Stack, odds: Odds) -> Iterator[tuple[Amount | Exact, Note]]:
    """What each slip would pay. On a small bet two can agree, so the likelier comes first."""
    working = work_out(rules, bet, odds)
    stake = working.stake
    yield working.with_stake, note(Mistake.STAKE_INCLUDED, stake=format_amount(stake))
    yield working.exact, note(Mistake.NOT_ROUNDED, chip=format_amount(rules.smallest_chip))
    yield winnings(replace(rules, rounding="up"), stake, odds), note(Mistake.ROUNDED_UP)
    yield winnings(replace(rules, rounding="down"), stake, odds), note(Mistake.ROUNDED_DOWN)
    yield winnings(rules, stake, EVENS), note(Mistake.PAID_EVENS, odds=str(odds))
    for other in USUAL_ODDS:
        mixed_up = note(Mistake.OTHER_ODDS, used=str(other), odds=str(odds))
        at_other_odds = work_out(rules, bet, other)
        yield at_other_odds.paid, mixed_up
        yield at_other_odds.exact, mixed_up
    yield rounded_by_colour(rules, bet, odds), note(Mistake.ROUNDED_BY_COLOUR)
