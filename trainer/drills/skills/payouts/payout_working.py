"""The working of a payout: colour by colour, the sum, one rounding, and the chips."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.paying import Payment
from tables.blackjack.house.working import Share, Working, stake_of, won_at, work_out
from tables.blackjack.money import Amount, Odds, format_amount
from tables.wording.names import odds_text
from tables.wording.sentences import labelled
from trainer.dealing.currency import money, with_money
from trainer.dealing.notation import Stack
from trainer.dealing.rounding import rounding_in
from trainer.drills.exhibits.basic import (
    Bettors,
    Cell,
    Chips,
    Exhibit,
    Grid,
    Printed,
    Row,
    count_grid,
)
from trainer.drills.exhibits.chip_film import sizing_in
from trainer.drills.skill import Explanation

from .method import Counted, chips_to_teach, is_a_payout, method_lesson

_UNBROKEN = str.maketrans({" ": "\N{NO-BREAK SPACE}", "-": "-\N{WORD JOINER}"})


def pay_lines(lines: Iterable[str]) -> str:
    """A pay table in running text, which breaks only between its lines."""
    return " · ".join(line.translate(_UNBROKEN) for line in lines)


def colour_grid(house: House, working: Working, heading: str, each: str = "") -> Grid:
    """With `each`, a column under that heading shows what one chip comes to."""
    rows: list[Sequence[Cell]] = [
        (
            colour.pile,
            money(house, colour.pile.amount),
            *([money(house, colour.each_wins)] if each else []),
            money(house, colour.wins),
        )
        for colour in working.colours
    ]
    stake, exact = money(house, working.stake), money(house, working.exact)
    total = (_("Total"), stake, *([""] if each else []), exact) if len(rows) > 1 else ()
    return Grid((_("Chips"), _("Stake"), *([each] if each else []), heading), rows, total)


def ending_in_chips(
    house: House, steps: Iterable[Exhibit], stakes: Sequence[Counted], share: Share
) -> Explanation:
    """How each winner is paid, and then the whole answer, unless that is all that it is."""
    amount, winners = sum(stake.amount for stake in stakes), [one for one in stakes if one.wins]
    shown = list(payments(house, winners))
    if len(winners) != 1 or not is_a_payout(stakes):
        label = {
            Share.WINNINGS: _("Pay %(amount)s"),
            Share.RETURNED: _("The player gets back %(amount)s"),
            Share.TAKEN: _("Take %(amount)s"),
        }[share]
        shown.append(Chips(chips_to_teach(house, stakes), with_money(house, label, amount=amount)))
    return Explanation([*steps, *shown], format_amount(amount))


def payments(house: House, winners: Sequence[Counted]) -> Iterator[Exhibit]:
    """One is shown in its steps. Several get a line each."""
    if len(winners) > 1:
        paid = [(one, one.payment(house)) for one in winners]
        yield Bettors(
            [
                Chips(payment.chips, labelled(one.name, _pay(house, one)), _way_of(payment))
                for one, payment in paid
            ]
        )
    elif winners:
        (winner,) = winners
        yield from _step_by_step(house, winner)


def _pay(house: House, winner: Counted) -> str:
    return with_money(house, _("Pay %(amount)s"), amount=winner.wins)


def _way_of(payment: Payment) -> str:
    return _("Colour for colour") if payment.times else _("The fewest chips")


def _step_by_step(house: House, winner: Counted) -> Iterator[Exhibit]:
    payment, pay = winner.payment(house), labelled(winner.name, _pay(house, winner))
    if not payment.times:
        yield Chips(payment.chips, pay, _way_of(payment))
        return
    size_in = _("Size into the bet") if payment.times == 1 else _("Size into the bet twice")
    if not payment.rest:
        yield Chips(payment.chips, pay, size_in)
        return
    yield Printed(pay, _way_of(payment))
    parts = ((payment.sized_in, size_in), (payment.rest, _("Then the rest")))
    yield Row([Chips(chips, label, money(house, stake_of(chips))) for chips, label in parts])


def whole_bet(house: House, bet: Stack, share: Share) -> Explanation:
    """The working for a bet that goes back, or is taken, just as it lies."""
    as_it_lies = [Counted(bet, of_stake=stake_of(bet))]
    return ending_in_chips(house, [count_grid(house, bet, _("Stake"))], as_it_lies, share)


def winning(house: House, bet: Stack, odds: Odds, share: Share = Share.WINNINGS) -> Counted:
    return Counted.of(bet, won_at(house.rules, stake_of(bet), odds), share)


def _arithmetic(house: House, working: Working, odds: Odds) -> list[Exhibit]:
    heading = _("Wins at %(odds)s") % {"odds": odds_text(odds)}
    # Where a chip's own price is plain, the column would only crowd a phone.
    each = _("Each wins") if odds.ratio.denominator > 1 else ""
    return [colour_grid(house, working, heading, each), *rounding_in(house, working)]


def paying(house: House, bet: Stack, odds: Odds, share: Share = Share.WINNINGS) -> Explanation:
    """The whole working for one stake that wins."""
    working, won = work_out(house.rules, bet, odds), winning(house, bet, odds, share)
    steps, result = ending_in_chips(house, _arithmetic(house, working, odds), [won], share)
    steps = list(steps)
    if share is Share.RETURNED:
        sentence = _("The stake goes back too: %(paid)s + %(stake)s = %(total)s.")
        paid, stake = working.paid, working.stake
        steps.insert(-1, with_money(house, sentence, paid=paid, stake=stake, total=won.amount))
    elif (payment := won.payment(house)).times:
        steps += [replace(film, is_folded=True) for film in sizing_in(house, payment)]
    return Explanation(steps, result)


def worked_example(house: House, bet: Stack, odds: Odds, most: Amount) -> Iterator[Exhibit]:
    """For a lesson: a payout's working, then the house's method on a stake of up to `most`."""
    working, won = work_out(house.rules, bet, odds), winning(house, bet, odds)
    yield from _arithmetic(house, working, odds)
    yield from payments(house, [won])
    yield from method_lesson(house, bet, odds, most)
