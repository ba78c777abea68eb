"""The words for each premium hand."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.rules import Rules


class PremiumWords(NamedTuple):
    """`in_brief` is a caption for its cards, and `taught` is the guide's sentence.

    `defined` is for a lesson, where the name does not say what the cards are.
    """

    name: StrOrPromise
    meaning: StrOrPromise
    in_brief: StrOrPromise
    taught: StrOrPromise
    defined: StrOrPromise = ""


PREMIUM_WORDS = {
    "five_under": PremiumWords(
        _("Five Under"),
        _("Five cards that total 21 or less."),
        _("Five cards, 21 or less"),
        _("Five cards that total 21 or less are a Five Under, which pays %(odds)s."),
        _("Five Under is any five cards that total 21 or less."),
    ),
    "six_under": PremiumWords(
        _("Six Under"),
        _("Six cards that total 21 or less."),
        _("Six cards, 21 or less"),
        _("Six cards that total 21 or less are a Six Under, which pays %(odds)s."),
        _("Six Under is any six cards that total 21 or less."),
    ),
    "seven_under": PremiumWords(
        _("Seven Under"),
        _("Seven cards that total 21 or less."),
        _("Seven cards, 21 or less"),
        _("Seven cards that total 21 or less are a Seven Under, which pays %(odds)s."),
        _("Seven Under is any seven cards that total 21 or less."),
    ),
    "six_seven_eight": PremiumWords(
        _("6-7-8"),
        _("Exactly a 6, a 7 and an 8, in any order and suits."),
        _("These three cards, in any order"),
        _("A hand of just a 6, a 7 and an 8, in any order and suits, pays %(odds)s."),
    ),
    "triple_seven": PremiumWords(
        _("7-7-7"),
        _("Exactly three sevens."),
        _("Exactly three sevens"),
        _("A hand of just three sevens, in any suits, pays %(odds)s."),
    ),
    "twenty_one": PremiumWords(
        _("Twenty-One"),
        _("Any 21 that is not a blackjack."),
        _("Any 21 but a blackjack"),
        _("Any 21 that is not a blackjack is a Twenty-One, which pays %(odds)s."),
        _("Twenty-One is any 21 but a blackjack, even a split hand’s two cards."),
    ),
}
# The others are named by their cards, so they need none.
PREMIUM_HINTS = {
    name: words.in_brief
    for name, words in PREMIUM_WORDS.items()
    if not PREMIUMS[name].conditions.ranks
}


def drawn_for(rules: Rules) -> StrOrPromise:
    """The name of the premium for which a soft 21 may hit, or "" if there is none."""
    premium = rules.premium_for_length
    return PREMIUM_WORDS[premium.name].name if premium else ""


def definitions(rules: Rules) -> list[str]:
    return [str(words) for name in rules.premiums if (words := PREMIUM_WORDS[name].defined)]
