"""The dealer's calls. They are made in English everywhere, with a gloss for other readers."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.moves import Offer
from tables.blackjack.round import Move
from tables.blackjack.steps import (
    DEALER,
    Announce,
    Call,
    CloseOffer,
    OpenOffer,
    Phrase,
    Shuffle,
    Void,
)


class Spoken(NamedTuple):
    english: str
    translated: StrOrPromise
    is_reworded: bool = False

    @property
    def gloss(self) -> str:
        """The reading and meaning, or nothing for a reader of English."""
        translated = str(self.translated)
        return "" if translated == self.english else translated


# Translators: give each call's reading in kana, then its meaning in brackets.
STOCK_CALLS: Mapping[str, Spoken] = {
    "place_your_bets": Spoken("Place your bets", pgettext_lazy("call", "Place your bets")),
    "no_more_bets": Spoken("No more bets", pgettext_lazy("call", "No more bets")),
    "early_surrender": Spoken("Surrender?", pgettext_lazy("call", "Surrender?")),
    "even_money": Spoken("Even money?", pgettext_lazy("call", "Even money?")),
    "insurance": Spoken("Insurance?", pgettext_lazy("call", "Insurance?")),
    "insurance_closed": Spoken("Insurance closed", pgettext_lazy("call", "Insurance closed")),
    "no_blackjack": Spoken("No blackjack", pgettext_lazy("call", "No blackjack")),
    "dealer_blackjack": Spoken(
        "Dealer has blackjack", pgettext_lazy("call", "Dealer has blackjack")
    ),
    "dealer_busts": Spoken("Dealer busts", pgettext_lazy("call", "Dealer busts")),
    "dealer_pushes": Spoken("Twenty-two, push", pgettext_lazy("call", "Twenty-two, push")),
    "shuffle": Spoken("Shuffle", pgettext_lazy("call", "Shuffle")),
    "void": Spoken("No game", pgettext_lazy("call", "No game")),
}
_NAMES: dict[Move, str] = {
    **{Call(phrase): str(phrase) for phrase in Phrase},
    **{OpenOffer(offer): str(offer) for offer in Offer},
    CloseOffer(Offer.INSURANCE): "insurance_closed",
    Shuffle(): "shuffle",
}


def house_call(name: str, reworded: Mapping[str, str]) -> Spoken:
    """A house's own wording has no gloss, since the stock one may no longer be true of it."""
    stock = STOCK_CALLS[name]
    words = reworded.get(name, stock.english)
    return stock if words == stock.english else Spoken(words, words, is_reworded=True)


def call_for(move: Move, reworded: Mapping[str, str]) -> Spoken | None:
    """What the dealer says to the whole table at this step, if anything."""
    name = name_of_call(move)
    return house_call(name, reworded) if name else None


def name_of_call(move: Move) -> str | None:
    if isinstance(move, Void):
        return "void"
    if isinstance(move, Announce) and move.spot == DEALER:
        if move.blackjack:
            return "dealer_blackjack"
        if move.pushes:
            return "dealer_pushes"
        return "dealer_busts" if move.total.is_bust else None
    return _NAMES.get(move)
