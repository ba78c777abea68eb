"""Irregularities, their remedies, and the sets that those come in."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.irregularities import Irregularity, Remedy

_I, _R = Irregularity, Remedy

SET_NAMES: dict[str, StrOrPromise] = {
    "south_dakota": _("Based on part of South Dakota’s rule"),
    "japan": _("Based on Japan’s casino rule"),
}
IRREGULARITIES: dict[Irregularity, StrOrPromise] = {
    _I.BET_CHANGED: _("A bet is added, raised or cut after the close"),
    _I.IMPROPER_CARD: _("An improper card appears"),
    _I.TWO_CARDS: _("Two cards come out together"),
    _I.SHOE_RUNS_OUT: _("The shoe runs out"),
    _I.FACE_UP_CARD: _("A card is face up in the shoe"),
    _I.WRONG_ORDER: _("Cards are dealt in the wrong order"),
    _I.NO_CARD: _("A spot gets no card"),
    _I.ONE_CARD: _("A spot gets only one card"),
    _I.UNSEEN_CARD: _("A card is drawn in error, unseen"),
    _I.EXPOSED_CARD: _("A card is drawn in error and exposed"),
    _I.DEALER_OVERDRAWS: _("The dealer draws on a standing total"),
    _I.OFFER_MISSED: _("Insurance or even money was not offered"),
    _I.WRONG_STAKE: _("Insurance, a split or a double is for a wrong amount"),
    _I.DEALER_HAND_SHOWN: _("The dealer’s hand is shown early"),
    _I.HAND_SKIPPED: _("A hand is skipped and a later one has drawn"),
    _I.ANYTHING_ELSE: _("Anything else stops the game"),
    _I.SETTLED_IMPROPER_CARD: _("A settled round had an improper card"),
    _I.SETTLED_WRONG_ORDER: _("A settled round was dealt in the wrong order"),
    _I.SETTLED_BET_CHANGED: _("A settled bet had been changed after the close"),
    _I.SETTLED_WRONG_STAKE: _("Insurance, a split or a double was settled on a wrong amount"),
    _I.STAKE_TAKEN: _("A stake was wrongly taken"),
    _I.STAKE_LEFT: _("A losing stake was left"),
    _I.WRONG_PAYOUT: _("A wrong amount was paid"),
    _I.BEYOND_REPAIR: _("A settled round cannot be put right"),
    _I.UNDER_MINIMUM: _("Cards are dealt to a bet under the minimum"),
    _I.OVER_MAXIMUM: _("Cards are dealt to a bet over the maximum"),
}
# What to do, once `Procedure.remedy_for` has allowed for how far things have gone.
REMEDIES: dict[Remedy, StrOrPromise] = {
    _R.CALL_FLOOR: _("No set remedy: the floor decides"),
    _R.VOID_ROUND: _("Void the whole round"),
    _R.VOID_HAND: _("Void that hand only"),
    _R.VOID_WAITING_HANDS: _("Void only the hands that have yet to act"),
    _R.VOID_AND_CHANGE_CARDS: _("Void the whole round and change the cards"),
    _R.PLAY_ON: _("Play on as things are"),
    _R.RESTORE_BET: _("Put the bet back as it was at the close"),
    _R.CORRECT_STAKE: _("Return the excess, or have the amount made up"),
    _R.PLAY_AS_PLACED: _("Let the amount play as placed"),
    _R.DISCARD: _("Discard the card and go on"),
    _R.DISCARD_BOTH: _("Discard both cards and go on"),
    _R.NEXT_CARD: _("Use it as the next card"),
    _R.OFFER_CARD: _("Pass the card on to the players or the dealer"),
    _R.AS_DRAWN_IN_ERROR: _("Treat it as any card drawn in error, unseen or exposed"),
    _R.USE_IN_ORDER: _("Use the two cards in order"),
    _R.REORDER: _("Move the cards to where they belong"),
    _R.DEAL_LAST: _("Deal the spot what it lacks after everyone else"),
    _R.PLAY_LAST: _("Let the skipped hand act after the others"),
    _R.OFFER_LATE: _("Make the offer now"),
    _R.FINISH_THEN_SHUFFLE: _("Shuffle the discards, finish the round, then shuffle all the cards"),
    _R.CUT_AND_FINISH: _("Shuffle and cut the discards, and finish the round"),
    _R.VOID_AND_REFUND: _("Void the whole round, and all money goes back"),
    _R.RESULT_STANDS: _("Let the settlement stand"),
    _R.SETTLE_AGAIN: _("Settle it again as if the amount had been right"),
    _R.RETURN_STAKE: _("Return that stake with any winnings"),
    _R.COLLECT_STAKE: _("Collect that stake now"),
    _R.CORRECT_DIFFERENCE: _("Pay or take back the difference"),
    _R.PAY_AGAIN: _("Take the whole payout back and make it again"),
    _R.RECORD: _("Make a record of it"),
    _R.SETTLE_IN_FULL: _("Pay or take the bet in full"),
    _R.SETTLE_AND_WARN: _("Settle the bet as placed, and warn the player"),
    _R.MAXIMUM_ONLY: _("Let it play for the maximum only"),
}
# As a manual has them, with their conditions.
WRITTEN_REMEDIES = REMEDIES | {
    _R.USE_IN_ORDER: _("Use them in order if it is known; otherwise void the round"),
    _R.REORDER: _("Put it right; void the round if offers, the peek or actions have begun"),
    _R.OFFER_LATE: _("Offer it while the dealer’s second card is unseen; later, void the round"),
    _R.OFFER_CARD: _(
        "Pass it on to the players or the dealer; whoever refuses it draws no more; "
        "burn it if unused"
    ),
}
