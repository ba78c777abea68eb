"""The words for each side bet and its lines."""

from functools import lru_cache
from operator import mod
from typing import NamedTuple

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.conditions import Conditions
from tables.blackjack.side_bets.bets import Line, LooksAt, SideBet
from tables.blackjack.side_bets.written import given_in

from .conditions import conditions_text


class LineWords(NamedTuple):
    name: StrOrPromise
    meaning: StrOrPromise


class SideBetWords(NamedTuple):
    """`meaning` is for a player, `for_editor` for a house, and `lesson` for a dealer.

    `drill` names its kind of question, and `if_lost` ends the working for cards that lose.
    """

    name: StrOrPromise
    meaning: StrOrPromise
    for_editor: StrOrPromise
    lesson: StrOrPromise
    drill: StrOrPromise
    lines: dict[str, LineWords]
    if_lost: StrOrPromise = ""


SIDE_BET_WORDS = {
    "pairs": SideBetWords(
        name=_("Pairs"),
        meaning=_("A bet that your first two cards are of the same rank."),
        for_editor=_("Wins when a spot’s first two cards are of equal rank."),
        lesson=_("Pairs wins if the player's first two cards are of the same rank."),
        drill=_("Pairs, on one colour"),
        lines={
            "any": LineWords(_("Any pair"), _("Two cards of one rank, in any suits.")),
            "same_color": LineWords(
                _("Same-colour pair"), _("A pair that is all red or all black.")
            ),
            "suited": LineWords(_("Suited pair"), _("A pair in one suit.")),
        },
        if_lost=_("Only the player's two cards count for Pairs."),
    ),
    "three_card": SideBetWords(
        name=_("21+3"),
        meaning=_("A bet on your first two cards together with the dealer's up card."),
        for_editor=_("Wins when a spot’s first two cards and the up card make a poker hand."),
        lesson=_(
            "21+3 joins the player's two cards to the dealer's up card. A flush is one suit, and "
            "a straight is three ranks in a row. An ace is high or low, but K-A-2 is no straight."
        ),
        drill=_("21+3, on one colour"),
        lines={
            "flush": LineWords(_("Flush"), _("Three cards of one suit.")),
            "straight": LineWords(
                _("Straight"),
                _("Three ranks in a row. An ace is high or low, but K-A-2 does not count."),
            ),
            "trips": LineWords(_("Three of a kind"), _("Three cards of one rank.")),
            "straight_flush": LineWords(
                _("Straight flush"), _("Three ranks in a row, all in one suit.")
            ),
            "suited_trips": LineWords(
                _("Suited three of a kind"), _("Three cards of one rank and one suit.")
            ),
        },
    ),
}

# The title of a published bet reads in every language, until a house changes it.
_PUBLISHED_TITLES = {
    "Any twenty": _("Any twenty"),
    "Two of a suit": _("Two of a suit"),
    "Up-card match": _("Up-card match"),
    "Three-card total": _("Three-card total"),
    "Dealer bust": pgettext_lazy("a side bet", "Dealer bust"),
}
CARDS_LOOKED_AT = {
    LooksAt.TWO: _("The spot’s first two cards"),
    LooksAt.TWO_AND_UP: _("The spot’s first two cards and the up card"),
    LooksAt.DEALER: _("The dealer’s finished hand"),
}
_FOR_PLAYERS = {
    LooksAt.TWO: _("A bet on your first two cards."),
    LooksAt.TWO_AND_UP: _("A bet on your first two cards together with the dealer's up card."),
    LooksAt.DEALER: _("A bet on the dealer’s finished hand, whatever becomes of yours."),
}
_FOR_DEALERS = {
    LooksAt.TWO: _("%(name)s is a bet on the player’s first two cards."),
    LooksAt.TWO_AND_UP: _("%(name)s is a bet on the player’s first two cards and your up card."),
    LooksAt.DEALER: _(
        "%(name)s is a bet on your finished hand, so you draw for it even when no player’s hand "
        "is left."
    ),
}
_filled = lazy(mod, str)
_worded = lazy(conditions_text, str)


@lru_cache(maxsize=256)
def side_bet_words(bet: SideBet) -> SideBetWords:
    """They are lazy, for any language."""
    if not bet.is_house_built:
        return SIDE_BET_WORDS[bet.name]
    name = _PUBLISHED_TITLES.get(bet.title) or bet.title or _untitled(bet)
    return SideBetWords(
        name=name,
        meaning=_FOR_PLAYERS[bet.cards],
        for_editor=CARDS_LOOKED_AT[bet.cards],
        lesson=_filled(_FOR_DEALERS[bet.cards], {"name": name}),
        drill=name,
        lines={line.name: _line_words(bet, line) for line in bet.lines},
    )


def line_name(bet: SideBet, line: str) -> str:
    return str(side_bet_words(bet).lines[line].name)


def _line_words(bet: SideBet, line: Line) -> LineWords:
    worded = _worded(line.conditions)
    meaning = _filled(
        _("%(cards)s: %(line)s."), {"cards": CARDS_LOOKED_AT[bet.cards], "line": worded}
    )
    return LineWords(line.title or worded, meaning)


def _untitled(bet: SideBet) -> StrOrPromise:
    worded: StrOrPromise = _worded(_in_common(bet))
    if bet.cards is LooksAt.DEALER:
        worded = _filled(_("Dealer: %(line)s"), {"line": worded})
    return worded


def _in_common(bet: SideBet) -> Conditions:
    """What every line asks for, or else what the lowest-paying does."""
    lowest = given_in(bet.by_precedence[-1].conditions)
    others = [given_in(line.conditions) for line in bet.lines]
    shared = {
        key: value for key, value in lowest.items() if all(o.get(key) == value for o in others)
    }
    return Conditions(**(shared or lowest))
