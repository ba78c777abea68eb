"""The words for each side bet and its lines."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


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


def line_name(bet: str, line: str) -> str:
    return str(SIDE_BET_WORDS[bet].lines[line].name)
