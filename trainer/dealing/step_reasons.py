"""Why a step is due. Each reason is worked out from the round as it stands before the step."""

from django.utils.translation import gettext as _

from tables.blackjack.cards import total_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import ActionChoice, BetsOpen, Offer, OfferChoice
from tables.blackjack.procedure import DEALER_STANDS_ON
from tables.blackjack.round import Due, Round, Stage
from tables.blackjack.steps import (
    DEALER,
    Announce,
    Burn,
    Call,
    CloseOffer,
    Collect,
    Deal,
    OpenOffer,
    Peek,
    Phrase,
    Reveal,
    Settlement,
    Shuffle,
    ShuffleDiscards,
    Void,
    VoidReason,
)
from tables.wording.names import total_text

from .settling_reasons import why_settled


def reason(house: House, round: Round, due: Due) -> str:
    match due:
        case Settlement():
            return why_settled(house, round, due)
        case Deal():
            return _why_dealt(round, due)
        case Announce():
            return _why_announced(round, due)
        case Call() | OpenOffer() | CloseOffer():
            return _why_called(due)
        case BetsOpen():
            return _("Bets are open. Check each one against the limits as it goes down.")
        case OfferChoice():
            return _("Every hand that has the offer answers before it is closed.")
        case ActionChoice():
            return _("The player has a choice, and no card leaves the shoe without a signal.")
        case Burn():
            return _("After a shuffle, the burn comes before any card is dealt.")
        case Peek():
            return _("With an ace or a ten up, check for blackjack before anyone plays a hand.")
        case Reveal() if round.dealer_has_blackjack:
            return _("You have blackjack, so nobody plays a hand. Show it at once.")
        case Reveal():
            return _("No player has anything left to decide. The hole card is always shown.")
        case Collect():
            return _(
                "Every bet is settled. Collect the cards from your right to your left, "
                "and your own last."
            )
        case Shuffle():
            return _("The cut card has come out and its round is over, so the shoe is finished.")
        case ShuffleDiscards():
            return _("The shoe is empty. The round goes on from the discards of earlier rounds.")
        case Void(reason=VoidReason.OUT_OF_CARDS):
            return _("No cards are left to finish the round, so unsettled bets go back.")
        case Void():
            return _("The round cannot go on, so unsettled bets go back.")


def _why_called(step: Call | OpenOffer | CloseOffer) -> str:
    match step:
        case Call(phrase=Phrase.PLACE_YOUR_BETS):
            return _("The table is clear and the shoe is ready. A round opens with the bets.")
        case Call(phrase=Phrase.NO_MORE_BETS):
            return _("Bets are closed before the first card leaves the shoe.")
        case Call():
            return _("The check found no blackjack. Tell the table before play goes on.")
        case OpenOffer(offer=Offer.EARLY_SURRENDER):
            return _("Early surrender is the first offer, and comes before the check.")
        case OpenOffer(offer=Offer.EVEN_MONEY):
            return _("You show an ace and a player has blackjack, so offer even money.")
        case OpenOffer():
            return _("You show an ace, so offer insurance before anyone knows your hand.")
        case CloseOffer():
            return _("Everyone has answered. Close the offer before you go on.")


def _why_announced(round: Round, step: Announce) -> str:
    if step.spot == DEALER:
        return _("Announce your own hand after each card, before you draw or settle.")
    if step.blackjack:
        return _("Blackjacks are announced before the other hands play, from your right.")
    if len(round.spot(step.spot).hands[step.hand].cards) > 2:
        return _("Announce the new total after every card.")
    return _("Hands play in turn from your left, and each turn starts with the hand's total.")


def _why_dealt(round: Round, step: Deal) -> str:
    if round.stage is Stage.DEALING:
        if step.face_down:
            return _("Every spot has two cards. Your second, the hole card, goes face down.")
        if step.spot == DEALER:
            return _("Every spot has one card. Your up card comes before their second.")
        return _("Cards go out one at a time from your left, to each spot that has a bet.")
    if step.spot == DEALER:
        return _why_drawn(round)
    hand = round.spot(step.spot).hands[step.hand]
    if len(hand.cards) == 1:
        return _(
            "A split hand gets its second card when its turn comes, "
            "and is finished before the next hand gets one."
        )
    if hand.doubled:
        return _("A double gets exactly one card, laid sideways.")
    return _("The player has signalled a hit, which is one card.")


def _why_drawn(round: Round) -> str:
    if len(round.dealer) == 1:
        return _("The players have finished. With no hole card, your second card comes now.")
    total = total_of(round.dealer)
    if total.best == DEALER_STANDS_ON:
        return _("You have a soft 17, which this house hits.")
    return _("You have %(total)s, and must draw to 17.") % {"total": total_text(total)}
