"""A moment at the table, drawn from a pattern, for questions that turn on what is happening.

A pattern has the dealer's cards and then each spot's, between bars. A rank stands for itself;
t is any ten, h a 7 to 9, m a 6 to 9, s a 2 to 4, x a card face down, and ? the hole card if
the house deals one. d is two cards on which the house allows a double, and e a good third.
"""

from collections.abc import Sequence
from itertools import islice
from random import Random

from django.utils.translation import gettext as _

from tables.blackjack.cards import Card, format_cards, parse_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Amount
from tables.wording.sentences import labelled
from trainer.dealing.currency import money

from ..ranks import model_double
from ..rounds import cards_of
from .basic import Cards, Chips, Exhibit, Printed

_RANKS = {"t": "TJQK", "h": "789", "m": "6789", "s": "234"}
_FACE_DOWN = "x"
_MOST_CHIPS_SHOWN = 20
_USUAL_BETS = 30


def sketch(house: House, pattern: str, random: Random) -> list[str] | None:
    """The hands as a question stores them, or None if the house lacks the cards or spots."""
    hole_card = _FACE_DOWN if house.rules.has_hole_card else ""
    double = model_double(house)
    meant = str.maketrans({"?": hole_card, "d": double[:2], "e": double[2]})
    hands = pattern.translate(meant).split("|") if pattern else []
    if len(hands[1:]) > house.rules.spots:
        return None
    signs = "".join(hands).replace(_FACE_DOWN, "")
    cards = cards_of(house, [random.choice(_RANKS.get(sign, sign)) for sign in signs], random)
    if cards is None:
        return None
    dealt = iter(cards)
    return [
        " ".join(sign if sign == _FACE_DOWN else format_cards(islice(dealt, 1)) for sign in hand)
        for hand in hands
    ]


def model_cards(house: House) -> tuple[Card, ...]:
    """A doubled hand for a lesson."""
    return tuple(map(Card, model_double(house), "SHD"))


def hand_of(written: str, label: str = "") -> Cards:
    cards = [None if word == _FACE_DOWN else parse_cards(word)[0] for word in written.split()]
    return Cards(cards, label)


def usual_bets(house: House) -> Sequence[Amount]:
    return house.bets[:_USUAL_BETS]


def amount_shown(house: House, amount: Amount, label: str) -> Exhibit:
    """In chips with its figure, or by the figure alone where the chips would be a heap."""
    piles = house.chips.stack(amount)
    if sum(pile.chips for pile in piles) > _MOST_CHIPS_SHOWN:
        return labelled(label, money(house, amount))
    return Chips(piles, label, money(house, amount), is_spread=False)


def limits_shown(house: House) -> Printed:
    limits = {"least": money(house, house.limits.least), "most": money(house, house.limits.most)}
    return Printed(_("Minimum %(least)s, maximum %(most)s") % limits)
