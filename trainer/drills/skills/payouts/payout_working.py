"""The working of a payout: colour by colour, the sum, one rounding, and the chips."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from tables.blackjack.house.cage import by_colour
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import (
    Exact,
    Share,
    Working,
    stake_of,
    won_at,
    work_out,
)
from tables.blackjack.money import Amount, Odds
from tables.wording.names import odds_text
from trainer.dealing.currency import money
from trainer.dealing.notation import Stack
from trainer.dealing.rounding import rounding_in
from trainer.drills.exhibits.basic import Cell, Chips, Exhibit, Grid, Text

from .payout_skill import Worked

_UNBROKEN = str.maketrans({" ": "\N{NO-BREAK SPACE}", "-": "-\N{WORD JOINER}"})


def pay_lines(lines: Iterable[str]) -> str:
    """A pay table in running text, which breaks only between its lines."""
    return " · ".join(line.translate(_UNBROKEN) for line in lines)


def together(*stacks: Stack) -> Stack:
    return by_colour(pile for stack in stacks for pile in stack)


def count_grid(house: House, bet: Stack, heading: str) -> Grid:
    rows: list[Sequence[Cell]] = [(pile, money(house, pile.amount)) for pile in bet]
    total = (_("Total"), money(house, stake_of(bet))) if len(bet) > 1 else ()
    return Grid((_("Chips"), heading), rows, total)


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


def with_amounts(house: House, sentence: str, **amounts: Amount | Exact) -> Text:
    return Text(sentence % {name: money(house, amount) for name, amount in amounts.items()})


def rounding_step(house: House, working: Working) -> list[Exhibit]:
    return [Text(sentence) for sentence in rounding_in(house, working)]


def in_chips(house: House, amount: Amount, share: Share) -> Chips:
    label = {
        Share.WINNINGS: _("Pay %(amount)s"),
        Share.RETURNED: _("The player gets back %(amount)s"),
        Share.TAKEN: _("Take %(amount)s"),
    }[share]
    return Chips(house.chips.stack(amount), label % {"amount": money(house, amount)})


def paying(house: House, bet: Stack, odds: Odds, share: Share = Share.WINNINGS) -> Worked:
    """The whole working for one stake that wins."""
    working = work_out(house.rules, bet, odds)
    heading = _("Wins at %(odds)s") % {"odds": odds_text(odds)}
    # Where a chip's own price is plain, the column would only crowd a phone.
    each = _("Each wins") if odds.ratio.denominator > 1 else ""
    steps = [colour_grid(house, working, heading, each), *rounding_step(house, working)]
    amount = won_at(house.rules, working.stake, odds).share(share)
    if share is Share.RETURNED:
        sentence = _("The stake goes back too: %(paid)s + %(stake)s = %(total)s.")
        paid, stake = working.paid, working.stake
        steps.append(with_amounts(house, sentence, paid=paid, stake=stake, total=amount))
    return Worked([*steps, in_chips(house, amount, share)], amount)
