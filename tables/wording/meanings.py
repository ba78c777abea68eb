"""What each premium, side bet and pay line is, for a player who knows only its name."""

from django_stubs_ext import StrOrPromise

from tables.blackjack.rules import Rules

from .premiums import PREMIUM_WORDS
from .side_bets import side_bet_words


def terms_of(rules: Rules) -> list[tuple[StrOrPromise, StrOrPromise]]:
    """The name and meaning of each that these rules have."""
    terms = [(PREMIUM_WORDS[name].name, PREMIUM_WORDS[name].meaning) for name in rules.premiums]
    for bet in rules.side_bets.values():
        words = side_bet_words(bet)
        terms += [(words.name, words.meaning), *(words.lines[line.name] for line in bet.lines)]
    return terms
