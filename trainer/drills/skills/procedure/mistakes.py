"""The slips of procedure that a dealer can make, by name."""

from enum import StrEnum, auto

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from trainer.drills.skill import Mistake


class Slip(StrEnum):
    BETS_NOT_CLOSED = auto()
    BETS_NOT_OPENED = auto()
    NEEDLESS_BURN = auto()
    SHUFFLE_NOT_DUE = auto()
    DEALT_OUT_OF_ORDER = auto()
    HOLE_CARD_SHOWN = auto()
    NO_HOLE_CARD = auto()
    NEEDLESS_PEEK = auto()
    EARLY_PEEK = auto()
    INSURANCE_WITHOUT_ACE = auto()
    SIDE_BETS_LEFT = auto()
    PLAY_TOO_EARLY = auto()
    OUT_OF_TURN = auto()
    WRONG_TOTAL = auto()
    NO_SIGNAL = auto()
    HAND_FINISHED = auto()
    SIGNAL_MISSED = auto()
    SPLIT_CARD_OWED = auto()
    SETTLED_EARLY = auto()
    SETTLED_OUT_OF_ORDER = auto()
    WRONG_RESULT = auto()
    PAID_A_PUSH = auto()
    WRONG_ODDS = auto()
    TOOK_TOO_MUCH = auto()
    SPLIT_21_AS_BLACKJACK = auto()
    DEALER_TOO_EARLY = auto()
    CARD_TOO_MANY = auto()
    COLLECTED_EARLY = auto()
    ROUND_NOT_OVER = auto()

    @property
    def mistake(self) -> Mistake:
        return Mistake(self.value, str(_TEXTS[self]))


_TEXTS: dict[Slip, StrOrPromise] = {
    Slip.BETS_NOT_CLOSED: _("No card is dealt until the bets have been placed and closed."),
    Slip.BETS_NOT_OPENED: _("The bets have not been opened yet."),
    Slip.NEEDLESS_BURN: _("The burn follows a shuffle, and there has been none."),
    Slip.SHUFFLE_NOT_DUE: _("The shuffle waits for the cut card and for a clear table."),
    Slip.DEALT_OUT_OF_ORDER: _("That card would go out in the wrong order."),
    Slip.HOLE_CARD_SHOWN: _("That would show the hole card too early."),
    Slip.NO_HOLE_CARD: _("This house deals no hole card."),
    Slip.NEEDLESS_PEEK: _("Only an ace or a ten up can make a blackjack."),
    Slip.EARLY_PEEK: _("The check waits until side bets and offers are finished."),
    Slip.INSURANCE_WITHOUT_ACE: _("Insurance is offered only against an ace."),
    Slip.SIDE_BETS_LEFT: _("Side bets are settled before any offer."),
    Slip.PLAY_TOO_EARLY: _("It is too early for the hands to be played."),
    Slip.OUT_OF_TURN: _("It is not that hand's turn."),
    Slip.WRONG_TOTAL: _("That is not what the cards add up to."),
    Slip.NO_SIGNAL: _("The player has not signalled for a card."),
    Slip.HAND_FINISHED: _("That hand can take no more cards."),
    Slip.SIGNAL_MISSED: _("The player has already signalled."),
    Slip.SPLIT_CARD_OWED: _("A split hand needs its second card before it can play."),
    Slip.SETTLED_EARLY: _("That bet is not ready to be settled."),
    Slip.SETTLED_OUT_OF_ORDER: _("That is the right result, but another bet is settled first."),
    Slip.WRONG_RESULT: _("That is the right bet, but the wrong result."),
    Slip.PAID_A_PUSH: _("That pays a push."),
    Slip.WRONG_ODDS: _("That is the right bet, but the wrong odds."),
    Slip.TOOK_TOO_MUCH: _("Only part of that stake is lost."),
    Slip.SPLIT_21_AS_BLACKJACK: _("A split 21 is not a blackjack."),
    Slip.DEALER_TOO_EARLY: _("It is too early for the dealer to draw."),
    Slip.CARD_TOO_MANY: _("That is one dealer's card too many."),
    Slip.COLLECTED_EARLY: _("Those cards are not the next to be collected."),
    Slip.ROUND_NOT_OVER: _("There is more to do before the next round opens."),
}
