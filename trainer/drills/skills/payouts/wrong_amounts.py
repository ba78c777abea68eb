"""The mistakes that can be made with any stake, and what each comes to."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share, rounded_by_colour, stake_of, won_at, work_out
from tables.blackjack.money import Amount, Odds
from trainer.dealing.currency import money, with_money
from trainer.dealing.mistakes import MISCOUNTED, Mistake, WrongAmount
from trainer.dealing.notation import Stack


def winning_mistakes(house: House, bet: Stack, odds: Odds, share: Share) -> Iterator[WrongAmount]:
    """For one stake that wins at these odds."""
    won = won_at(house.rules, stake_of(bet), odds)
    yield stake_mistake(house, share, won.net, won.stake)
    with_it = won.stake if share is Share.RETURNED else 0
    for amount, mistake in rounding_mistakes(house, bet, odds):
        yield amount + with_it, mistake
    yield from miscounts(house, bet, lambda stake: won_at(house.rules, stake, odds).share(share))


def stake_mistake(house: House, share: Share, winnings: Amount, stake: Amount) -> WrongAmount:
    if share is Share.RETURNED:
        text = with_money(house, _("You left out the stake of %(stake)s."), stake=stake)
        return winnings, Mistake("stake_left_out", text)
    text = with_money(house, _("You counted the stake of %(stake)s in."), stake=stake)
    return stake + winnings, Mistake("stake_included", text)


def rounding_mistakes(house: House, bet: Stack, odds: Odds) -> Iterator[WrongAmount]:
    rules, stake = house.rules, stake_of(bet)
    chip = {"chip": money(house, rules.smallest_chip)}
    text = _("You did not round. The smallest chip is %(chip)s.") % chip
    yield work_out(rules, bet, odds).exact, Mistake("not_rounded", text)
    if rules.rounding == "up":
        other, text = replace(rules, rounding="down"), _("You rounded down; this house rounds up.")
    else:
        other, text = replace(rules, rounding="up"), _("You rounded up; this house rounds down.")
    yield won_at(other, stake, odds).net, Mistake("rounded_wrong_way", text)
    text = _("You rounded each colour. Add first, then round once.")
    yield rounded_by_colour(rules, bet, odds), Mistake("rounded_by_colour", text)


def at_other_odds(
    house: House, bet: Stack, odds: Odds, share: Share, mistake: Mistake
) -> Iterator[WrongAmount]:
    """Rounded or not: the odds are the greater fault."""
    working = work_out(house.rules, bet, odds)
    with_it = working.stake if share is Share.RETURNED else 0
    yield working.paid + with_it, mistake
    yield working.exact + with_it, mistake


def miscounts(
    house: House, bet: Stack, answer_for: Callable[[Amount], Amount]
) -> Iterator[WrongAmount]:
    stake = stake_of(bet)
    for pile in bet:
        chip = {"chip": money(house, pile.value)}
        text = _("That would be right with one more chip of %(chip)s. Count the stack again.")
        yield answer_for(stake + pile.value), Mistake(MISCOUNTED, text % chip)
        if stake > pile.value:
            text = _("That would be right with one chip of %(chip)s fewer. Count the stack again.")
            yield answer_for(stake - pile.value), Mistake(MISCOUNTED, text % chip)
