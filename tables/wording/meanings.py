"""What each premium, side bet and pay line is, for a player who knows only its name."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.rules import Rules

from .names import OUTCOMES, PAY_LINES, WAGERS

FIVE_UNDER_IN_BRIEF = _("Five cards, 21 or less")
MEANINGS: dict[str, StrOrPromise] = {
    "five_under": _("Five cards that total 21 or less."),
    "six_seven_eight": _("Exactly a 6, a 7 and an 8, in any order and suits."),
    "triple_seven": _("Exactly three sevens."),
    "pairs": _("A bet that your first two cards are of the same rank."),
    "any": _("Two cards of one rank, in any suits."),
    "same_color": _("A pair that is all red or all black."),
    "suited": _("A pair in one suit."),
    "three_card": _("A bet on your first two cards together with the dealer's up card."),
    "flush": _("Three cards of one suit."),
    "straight": _("Three ranks in a row. An ace is high or low, but K-A-2 does not count."),
    "trips": _("Three cards of one rank."),
    "straight_flush": _("Three ranks in a row, all in one suit."),
    "suited_trips": _("Three cards of one rank and one suit."),
}


def terms_of(rules: Rules) -> list[tuple[StrOrPromise, StrOrPromise]]:
    """The name and meaning of each that these rules have."""
    terms = [(OUTCOMES[name], MEANINGS[name]) for name in rules.premiums]
    for bet, lines in rules.side_bets.items():
        terms.append((WAGERS[bet], MEANINGS[bet]))
        terms += [(PAY_LINES[line], MEANINGS[line]) for line in lines]
    return terms
