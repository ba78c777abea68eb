"""The dealer's calls. They are made in English everywhere, with a gloss for other readers."""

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

    @property
    def gloss(self) -> str:
        """The reading and meaning, or nothing for a reader of English."""
        translated = str(self.translated)
        return "" if translated == self.english else translated


# Translators: give each call's reading in kana, then its meaning in brackets.
PLACE_YOUR_BETS = Spoken("Place your bets", pgettext_lazy("call", "Place your bets"))
_CALLS: dict[Move, Spoken] = {
    Call(Phrase.PLACE_YOUR_BETS): PLACE_YOUR_BETS,
    Call(Phrase.NO_MORE_BETS): Spoken("No more bets", pgettext_lazy("call", "No more bets")),
    Call(Phrase.NO_BLACKJACK): Spoken("No blackjack", pgettext_lazy("call", "No blackjack")),
    OpenOffer(Offer.EARLY_SURRENDER): Spoken("Surrender?", pgettext_lazy("call", "Surrender?")),
    OpenOffer(Offer.EVEN_MONEY): Spoken("Even money?", pgettext_lazy("call", "Even money?")),
    OpenOffer(Offer.INSURANCE): Spoken("Insurance?", pgettext_lazy("call", "Insurance?")),
    CloseOffer(Offer.INSURANCE): Spoken(
        "Insurance closed", pgettext_lazy("call", "Insurance closed")
    ),
    Shuffle(): Spoken("Shuffle", pgettext_lazy("call", "Shuffle")),
}
_VOID = Spoken("No game", pgettext_lazy("call", "No game"))
_DEALER_BLACKJACK = Spoken("Dealer has blackjack", pgettext_lazy("call", "Dealer has blackjack"))
_DEALER_BUSTS = Spoken("Dealer busts", pgettext_lazy("call", "Dealer busts"))


def call_for(move: Move) -> Spoken | None:
    """What the dealer says to the whole table at this step, if anything."""
    if isinstance(move, Void):
        return _VOID
    if isinstance(move, Announce) and move.spot == DEALER:
        if move.blackjack:
            return _DEALER_BLACKJACK
        return _DEALER_BUSTS if move.total.is_bust else None
    return _CALLS.get(move)
