"""Cards, chips and amounts as HTML.

Frames are written by functions like these, since templates cost more than all the rest of a move.
So nothing here is escaped by itself: text from a user, the rules or a catalogue goes through
`escape`.
"""

from collections.abc import Iterable
from html import escape

from django.utils.translation import gettext

from tables.blackjack.cards import Card
from tables.blackjack.house.chips import ChipSet, Pile, cut_of
from tables.blackjack.money import format_amount
from tables.wording.names import card_text


def card(card: Card | None, attributes: str = "") -> str:
    """None is a card that lies face down."""
    if card is None:
        text = escape(gettext("face down"))
        return f'<i class="card back"{attributes}>{text}</i>'
    return f'<i class="card r{card.rank} s{card.suit}"{attributes}>{card_text(card)}</i>'


def chip_set(chips: ChipSet) -> str:
    """For `data-chip-set`, which gives the chips inside its element their colours and cuts."""
    return " ".join(
        f"{format_amount(value)}:{color}/{cut_of(value)}" for value, color in chips.chips
    )


def piles(stack: Iterable[Pile]) -> str:
    """For the `chips` attribute of <chip-stack>."""
    return " ".join(
        format_amount(pile.value) + (f"*{pile.chips}" if pile.chips > 1 else "") for pile in stack
    )


def flags(**names: object) -> str:
    """The names that are true, each after a space, as classes or attributes."""
    return "".join([f" {name.replace('_', '-')}" for name, is_on in names.items() if is_on])
