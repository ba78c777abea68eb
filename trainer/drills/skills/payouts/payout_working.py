"""The working of a payout: colour by colour, the sum, one rounding, and the chips."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share, Working, stake_of, won_at, work_out
from tables.blackjack.money import Amount, Odds, format_amount
from tables.wording.names import odds_text
from trainer.dealing.currency import money, with_money
from trainer.dealing.notation import Stack
from trainer.dealing.rounding import rounding_in
from trainer.drills.exhibits.basic import Cell, Chips, Exhibit, Grid, count_grid
from trainer.drills.skill import Explanation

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
    house: House, steps: Iterable[Exhibit], amount: Amount, share: Share
) -> Explanation:
    label = {
        Share.WINNINGS: _("Pay %(amount)s"),
        Share.RETURNED: _("The player gets back %(amount)s"),
        Share.TAKEN: _("Take %(amount)s"),
    }[share]
    chips = Chips(house.chips.stack(amount), with_money(house, label, amount=amount))
    return Explanation([*steps, chips], format_amount(amount))


def whole_bet(house: House, bet: Stack, share: Share) -> Explanation:
    """The working for a bet that goes back, or is taken, just as it lies."""
    return ending_in_chips(house, [count_grid(house, bet, _("Stake"))], stake_of(bet), share)


def paying(house: House, bet: Stack, odds: Odds, share: Share = Share.WINNINGS) -> Explanation:
    """The whole working for one stake that wins."""
    working = work_out(house.rules, bet, odds)
    heading = _("Wins at %(odds)s") % {"odds": odds_text(odds)}
    # Where a chip's own price is plain, the column would only crowd a phone.
    each = _("Each wins") if odds.ratio.denominator > 1 else ""
    steps: list[Exhibit] = [colour_grid(house, working, heading, each)]
    steps += rounding_in(house, working)
    amount = won_at(house.rules, working.stake, odds).share(share)
    if share is Share.RETURNED:
        sentence = _("The stake goes back too: %(paid)s + %(stake)s = %(total)s.")
        paid, stake = working.paid, working.stake
        steps.append(with_money(house, sentence, paid=paid, stake=stake, total=amount))
    return ending_in_chips(house, steps, amount, share)
