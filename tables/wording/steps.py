"""One entry for everything that can fall due: as it is told, as it is ordered, and why."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, assert_never

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack import moves, steps
from tables.blackjack.cards import total_of
from tables.blackjack.moves import Offer
from tables.blackjack.procedure import DEALER_STANDS_ON, has_a_live_hand
from tables.blackjack.round import Due, Round, Stage
from tables.blackjack.rules import Rules
from tables.blackjack.steps import DEALER, Phrase

from . import settlements
from .names import card_text, odds_text, total_text, wager_name


class Wording(NamedTuple):
    """`told` follows a name, in a round's story. `ordered` is an instruction to the dealer.

    Both may name the `values`, and `ordered` the step's `place` and `call` too. `why` is worked
    out from the round before the step, where that matters.
    """

    told: StrOrPromise
    ordered: StrOrPromise
    why: StrOrPromise | Callable[[Round], StrOrPromise]
    values: Mapping[str, object] = {}

    def order(self, place: str = "", call: str = "") -> str:
        return self.ordered % {**self.values, "place": place, "call": call}

    def reason(self, round: Round) -> str:
        return str(self.why(round) if callable(self.why) else self.why)


# The story has only the step's call, if there is one.
UNTOLD = ""
ORDER_TO_CALL = _("Call “%(call)s”")

_WHY_CALLED = {
    Phrase.PLACE_YOUR_BETS: _(
        "The table is clear and the shoe is ready. A round opens with the bets."
    ),
    Phrase.NO_MORE_BETS: _("Bets are closed before the first card leaves the shoe."),
    Phrase.NO_BLACKJACK: _("The check found no blackjack. Tell the table before play goes on."),
}
_WHY_OFFERED = {
    Offer.EARLY_SURRENDER: _("Early surrender is the first offer, and comes before the check."),
    Offer.EVEN_MONEY: _("You show an ace and a player has blackjack, so offer even money."),
    Offer.INSURANCE: _("You show an ace, so offer insurance before anyone knows your hand."),
}
_ORDERS_TO_CLOSE = {
    Offer.EARLY_SURRENDER: _("Close the offer of surrender"),
    Offer.EVEN_MONEY: _("Close the offer of even money"),
    Offer.INSURANCE: ORDER_TO_CALL,
}


def wording_of(due: Due, rules: Rules) -> Wording:
    match due:
        case steps.Burn():
            return Wording(
                told=_("burns a card."),
                ordered=_("Burn a card"),
                why=_why_burned,
            )
        case steps.Call(phrase):
            return Wording(told=UNTOLD, ordered=ORDER_TO_CALL, why=_WHY_CALLED[phrase])
        case steps.Deal(face_down=True):
            return Wording(
                told=_("gets a card face down."),
                ordered=_("Deal yourself a card face down"),
                why=_("Every spot has two cards. Your second, the hole card, goes face down."),
            )
        case steps.Deal(spot, card=card):
            is_own = spot == DEALER
            return Wording(
                told=_("gets %(card)s.") if card else _("gets a card face down."),
                ordered=_("Deal yourself a card face up")
                if is_own
                else _("Deal a card to %(place)s"),
                why=_why_drawn if is_own else partial(_why_dealt, due),
                values={"card": card and card_text(card)},
            )
        case steps.OpenOffer(offer):
            return Wording(told=UNTOLD, ordered=ORDER_TO_CALL, why=partial(_why_offered, offer))
        case steps.CloseOffer(offer):
            why = _("Everyone has answered. Close the offer before you go on.")
            return Wording(told=UNTOLD, ordered=_ORDERS_TO_CLOSE[offer], why=why)
        case steps.Peek():
            return Wording(
                told=_("checks for blackjack."),
                ordered=_("Peek to check for blackjack"),
                why=_("With an ace or a ten up, check for blackjack before anyone plays a hand.")
                if rules.always_peeks
                else _("With an ace up, check for blackjack before anyone plays a hand."),
            )
        case steps.Reveal(card):
            return Wording(
                told=_("turns over %(card)s.") if card else UNTOLD,
                ordered=_("Turn over the hole card"),
                why=_why_revealed,
                values={"card": card and card_text(card)},
            )
        case steps.Announce():
            return _announcement(due)
        case steps.Settlement():
            odds = odds_text(due.odds) if isinstance(due, steps.Pay) else ""
            return Wording(
                told=settlements.told(due),
                ordered=settlements.ordered(due),
                why=partial(settlements.why, due),
                values={"name": wager_name(rules, due.wager), "odds": odds},
            )
        case steps.Collect(spot):
            own, theirs = _("Collect your own cards"), _("Collect the cards from %(place)s")
            return Wording(
                told=_("the cards are collected."),
                ordered=own if spot == DEALER else theirs,
                why=_(
                    "Every bet is settled. Collect the cards from your right to your left, "
                    "and your own last."
                ),
            )
        case steps.Shuffle():
            return Wording(
                told=_("the cut card is out, so the shoe is shuffled."),
                ordered=_("Call “%(call)s” and shuffle the shoe"),
                why=_("The cut card has come out and its round is over, so the shoe is finished."),
            )
        case steps.FeedShuffler():
            return Wording(
                told=_("the cards go back into the shuffler."),
                ordered=_("Put the cards back into the shuffler"),
                why=_("A continuous shuffler takes the cards back after every round."),
            )
        case steps.ShuffleDiscards():
            return Wording(
                told=_("the shoe is empty, so the discards are shuffled."),
                ordered=_("Shuffle the discards"),
                why=_("The shoe is empty. The round goes on from the discards of earlier rounds."),
            )
        case steps.Void(steps.VoidReason.OUT_OF_CARDS):
            return Wording(
                told=_("the cards have run out. The round is void."),
                ordered=_("Call “%(call)s” and void the round"),
                why=_("No cards are left to finish the round, so unsettled bets go back."),
            )
        case steps.Void():
            return Wording(
                told=_("the round is void."),
                ordered=_("Call “%(call)s” and void the round"),
                why=_("The round cannot go on, so unsettled bets go back."),
            )
        case moves.BetsOpen():
            why = _("Bets are open. Check each one against the limits as it goes down.")
            return Wording(told=UNTOLD, ordered=_("Wait for the bets"), why=why)
        case moves.OfferChoice():
            why = _("Every hand that has the offer answers before it is closed.")
            return Wording(told=UNTOLD, ordered=_("Wait for an answer from %(place)s"), why=why)
        case moves.ActionChoice():
            why = _("The player has a choice, and no card leaves the shoe without a signal.")
            return Wording(told=UNTOLD, ordered=_("Wait for a signal from %(place)s"), why=why)
        case moves.FollowChoice():
            why = _("Each backer answers a split or a double before the next card is dealt.")
            return Wording(told=UNTOLD, ordered=_("Wait for an answer from %(place)s"), why=why)
        case _:
            assert_never(due)


def _why_burned(round: Round) -> StrOrPromise:
    if round.shoe.burn and (round.stage > Stage.OPENING or round.shoe.position < round.shoe.burn):
        return _("After a shuffle, the burn comes before any card is dealt.")
    return _("At this house a dealer who takes over the table burns a card first.")


def _why_offered(offer: Offer, round: Round) -> StrOrPromise:
    if offer is Offer.EVEN_MONEY and round.dealer and not round.up_card.is_ace:
        return _("A player has blackjack, and this house offers even money against a ten too.")
    return _WHY_OFFERED[offer]


def _announcement(step: steps.Announce) -> Wording:
    told = _("%(total)s, bust.") if step.total.is_bust else _("has %(total)s.")
    ordered = _("Announce %(total)s on %(place)s")
    if step.pushes:
        told = _("%(total)s, a push.")
    if step.blackjack:
        told, ordered = _("blackjack."), _("Announce the blackjack on %(place)s")
    if step.spot == DEALER:
        is_called = step.blackjack or step.total.is_bust
        ordered = ORDER_TO_CALL if is_called else _("Announce your total, %(total)s")
    return Wording(told, ordered, partial(_why_announced, step), {"total": total_text(step.call)})


def _why_announced(step: steps.Announce, round: Round) -> StrOrPromise:
    if step.spot == DEALER:
        return _("Announce your own hand after each card, before you draw or settle.")
    if step.blackjack:
        return _("Blackjacks are announced before the other hands play, from your right.")
    if len(round.spot(step.spot).hands[step.hand].cards) > 2:
        return _("Announce the new total after every card.")
    return _("Hands play in turn from your left, and each turn starts with the hand's total.")


def _why_dealt(step: steps.Deal, round: Round) -> StrOrPromise:
    if round.stage is Stage.DEALING:
        return _("Cards go out one at a time from your left, to each spot that has a bet.")
    hand = round.spot(step.spot).hands[step.hand]
    if len(hand.cards) == 1:
        return _(
            "A split hand gets its second card when its turn comes, "
            "and is finished before the next hand gets one."
        )
    if hand.doubled:
        return _("A double gets exactly one card, laid sideways.")
    return _("The player has signalled a hit, which is one card.")


def _why_drawn(round: Round) -> StrOrPromise:
    if round.stage is Stage.DEALING:
        return _("Every spot has one card. Your up card comes before their second.")
    if len(round.dealer) == 1:
        return _("The players have finished. With no hole card, your second card comes now.")
    total = total_of(round.dealer)
    if not has_a_live_hand(round):
        return _("No hand is left to beat, but a side bet is on your hand, so play it out.")
    if total.best == DEALER_STANDS_ON:
        return _("You have a soft 17, which this house hits.")
    return _("You have %(total)s, and must draw to 17.") % {"total": total_text(total)}


def _why_revealed(round: Round) -> StrOrPromise:
    if round.peek_finds_blackjack:
        return _("You have blackjack, so nobody plays a hand. Show it at once.")
    return _("No player has anything left to decide. The hole card is always shown.")
