"""The drills' codes, put into the reader's language."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.amounts import display_amount
from tables.blackjack.money import HUNDREDTHS, Amount, Odds
from tables.blackjack.rules import Rules
from tables.wording.names import odds_text

from .currency import with_sign
from .drills.notation import read_exact
from .drills.payout_notes import Mistake
from .drills.skill import Note

_MISTAKES: dict[str, StrOrPromise] = {
    Mistake.STAKE_INCLUDED: _("You counted the stake of %(stake)s in."),
    Mistake.NOT_ROUNDED: _("You did not round. The smallest chip is %(chip)s."),
    Mistake.ROUNDED_UP: _("You rounded up; this house rounds down."),
    Mistake.ROUNDED_DOWN: _("You rounded down; this house rounds up."),
    Mistake.OTHER_ODDS: _("That is %(used)s; this table pays %(odds)s."),
    Mistake.PAID_EVENS: _("That is 1:1; a blackjack pays %(odds)s."),
    Mistake.ROUNDED_BY_COLOUR: _("You rounded each colour. Add first, then round once."),
}
_ODDS = {"used", "odds"}


def money_text(amount: Amount, currency: str) -> str:
    return with_sign(display_amount(amount), currency)


def exact_text(written: str, currency: str = "") -> str:
    """A stored amount. Where two places would be untrue it keeps its fraction: "6 2/3"."""
    exact = read_exact(written)
    if exact.denominator == 1:
        return money_text(int(exact), currency)
    whole, fraction = divmod(exact / HUNDREDTHS, 1)
    return with_sign(f"{whole:,}\N{NO-BREAK SPACE}{fraction}" if whole else str(fraction), currency)


def mistake_text(mistake: Note, currency: str) -> str:
    params = {
        name: odds_text(Odds.parse(value)) if name in _ODDS else exact_text(value, currency)
        for name, value in mistake["params"].items()
    }
    return str(_MISTAKES[mistake["code"]]) % params


def rounding_rule(rules: Rules, currency: str) -> str:
    if rules.rounding == "up":
        sentence = gettext("Round up to a multiple of %(chip)s.")
    else:
        sentence = gettext("Round down to a multiple of %(chip)s.")
    return sentence % {"chip": money_text(rules.smallest_chip, currency)}
