"""The mistakes that can be made with any stake, and what each comes to."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import (
    Exact,
    Result,
    Share,
    rounded_by_colour,
    stake_of,
    won_at,
    work_out,
)
from tables.blackjack.money import Amount, Odds
from trainer.dealing.currency import money
from trainer.dealing.notation import Stack

from ..skill import Mistake

MISCOUNTED = "chip_miscounted"


class Slip(NamedTuple):
    amount: Amount | Exact
    mistake: Mistake


def slip(amount: Amount | Exact, code: str, text: str) -> Slip:
    return Slip(amount, Mistake(code, text))


def winning_slips(house: House, bet: Stack, odds: Odds, share: Share) -> Iterator[Slip]:
    """For one stake that wins at these odds."""
    won = won_at(house.rules, stake_of(bet), odds)
    yield stake_slip(house, share, won.net, won.stake)
    with_it = won.stake if share is Share.RETURNED else 0
    for amount, mistake in rounding_slips(house, bet, odds):
        yield Slip(amount + with_it, mistake)
    yield from miscounts(house, bet, lambda stake: won_at(house.rules, stake, odds).share(share))


def stake_slip(house: House, share: Share, winnings: Amount, stake: Amount) -> Slip:
    words = {"stake": money(house, stake)}
    if share is Share.RETURNED:
        return slip(winnings, "stake_left_out", _("You left out the stake of %(stake)s.") % words)
    text = _("You counted the stake of %(stake)s in.") % words
    return slip(Result(stake, winnings).share(Share.RETURNED), "stake_included", text)


def rounding_slips(house: House, bet: Stack, odds: Odds) -> Iterator[Slip]:
    rules, stake = house.rules, stake_of(bet)
    chip = {"chip": money(house, rules.smallest_chip)}
    text = _("You did not round. The smallest chip is %(chip)s.") % chip
    yield slip(work_out(rules, bet, odds).exact, "not_rounded", text)
    if rules.rounding == "up":
        other, text = replace(rules, rounding="down"), _("You rounded down; this house rounds up.")
    else:
        other, text = replace(rules, rounding="up"), _("You rounded up; this house rounds down.")
    yield slip(won_at(other, stake, odds).net, "rounded_wrong_way", text)
    text = _("You rounded each colour. Add first, then round once.")
    yield slip(rounded_by_colour(rules, bet, odds), "rounded_by_colour", text)


def at_other_odds(
    house: House, bet: Stack, odds: Odds, share: Share, mistake: Mistake
) -> Iterator[Slip]:
    """Rounded or not: the odds are the greater fault."""
    working = work_out(house.rules, bet, odds)
    with_it = working.stake if share is Share.RETURNED else 0
    yield Slip(working.paid + with_it, mistake)
    yield Slip(working.exact + with_it, mistake)


def miscounts(house: House, bet: Stack, answer_for: Callable[[Amount], Amount]) -> Iterator[Slip]:
    stake = stake_of(bet)
    for pile in bet:
        chip = {"chip": money(house, pile.value)}
        text = _("That would be right with one more chip of %(chip)s. Count the stack again.")
        yield slip(answer_for(stake + pile.value), MISCOUNTED, text % chip)
        if stake > pile.value:
            text = _("That would be right with one chip of %(chip)s fewer. Count the stack again.")
            yield slip(answer_for(stake - pile.value), MISCOUNTED, text % chip)
