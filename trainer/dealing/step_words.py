"""What is due, as an instruction to the dealer, and why. Each takes the round before the step."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import ActionChoice, BetsOpen, Offer, OfferChoice
from tables.blackjack.round import Due, Round
from tables.blackjack.steps import (
    DEALER,
    Announce,
    Burn,
    Call,
    CloseOffer,
    Collect,
    Deal,
    OpenOffer,
    Outcome,
    Pay,
    Peek,
    Reveal,
    Settlement,
    Shuffle,
    ShuffleDiscards,
    Take,
    Void,
    Wager,
)
from tables.wording.calls import call_for
from tables.wording.names import WAGERS, odds_text, total_text

from .step_reasons import reason


class StepWords(NamedTuple):
    """`gloss` is the reading and meaning of an English call, for readers of other languages."""

    instruction: str
    gloss: str
    reason: str


def words_for(house: House, round: Round, due: Due) -> StepWords:
    return StepWords(instruction(house, round, due), gloss(house, due), reason(house, round, due))


def words_for_total(house: House, round: Round, step: Announce) -> StepWords:
    """For a dealer who types the total: the words name just what is to be typed."""
    words, call = words_for(house, round, step), call_for(step, house.calls)
    if call is None:
        return words
    told = {"total": _("Blackjack") if step.blackjack else step.total.best, "call": call.english}
    return words._replace(instruction=_("Announce %(total)s, or call “%(call)s”") % told)


def gloss(house: House, due: Due) -> str:
    if isinstance(due, BetsOpen | ActionChoice | OfferChoice):
        return ""
    call = call_for(due, house.calls)
    return call.gloss if call else ""


def instruction(house: House, round: Round, due: Due) -> str:
    """It also words a step that is not due, and then reads no differently."""
    match due:
        case BetsOpen():
            return _("Wait for the bets")
        case OfferChoice():
            return _("Wait for an answer from %(place)s") % {"place": _place(round, due.spot)}
        case ActionChoice():
            place = _place(round, due.spot, due.hand)
            return _("Wait for a signal from %(place)s") % {"place": place}
        case Settlement():
            return _settle(round, due)
    call = call_for(due, house.calls)
    said = {"call": call.english if call else ""}
    match due:
        case Shuffle():
            return _("Call “%(call)s” and shuffle the shoe") % said
        case Void():
            return _("Call “%(call)s” and void the round") % said
        case Call() | OpenOffer():
            return _("Call “%(call)s”") % said
        case CloseOffer() | Announce() if call:
            return _("Call “%(call)s”") % said
        case CloseOffer(offer=Offer.EVEN_MONEY):
            return _("Close the offer of even money")
        case CloseOffer():
            return _("Close the offer of surrender")
        case Announce():
            return _announce(round, due)
    return _handle_cards(round, due)


def _place(round: Round, spot: int, hand: int | None = None) -> str:
    if hand is not None and round.has_bet(spot) and len(round.spot(spot).hands) > 1:
        return _("hand %(hand)s of spot %(spot)s") % {"spot": spot, "hand": hand + 1}
    return _("spot %(spot)s") % {"spot": spot}


def _handle_cards(
    round: Round, step: Burn | ShuffleDiscards | Peek | Reveal | Deal | Collect
) -> str:
    match step:
        case Burn():
            return _("Burn a card")
        case ShuffleDiscards():
            return _("Shuffle the discards")
        case Peek():
            return _("Peek to check for blackjack")
        case Reveal():
            return _("Turn over the hole card")
        case Deal(face_down=True):
            return _("Deal yourself a card face down")
        case Deal() if step.spot == DEALER:
            return _("Deal yourself a card face up")
        case Deal():
            return _("Deal a card to %(place)s") % {"place": _place(round, step.spot, step.hand)}
        case Collect() if step.spot == DEALER:
            return _("Collect your own cards")
        case Collect():
            return _("Collect the cards from %(place)s") % {"place": _place(round, step.spot)}


def _announce(round: Round, step: Announce) -> str:
    if step.spot == DEALER:
        return _("Announce your total, %(total)s") % {"total": total_text(step.call)}
    told = {"place": _place(round, step.spot, step.hand), "total": total_text(step.call)}
    if step.blackjack:
        return _("Announce the blackjack on %(place)s") % told
    return _("Announce %(total)s on %(place)s") % told


def _settle(round: Round, step: Settlement) -> str:
    if step.wager is not Wager.HAND:
        return _settle_beside(round, step)
    told = {"place": _place(round, step.spot, step.hand)}
    match step:
        case Pay():
            return _("Pay %(place)s at %(odds)s") % {**told, "odds": odds_text(step.odds)}
        case Take(outcome=Outcome.SURRENDER):
            return _("Take half the bet on %(place)s") % told
        case Take() if step.amount < step.stake:
            return _("Take only the original bet on %(place)s") % told
        case Take():
            return _("Take the bet on %(place)s") % told
    if step.outcome is Outcome.VOID:
        return _("Return the bet on %(place)s") % told
    return _("Leave the bet on %(place)s as a push") % told


def _settle_beside(round: Round, step: Settlement) -> str:
    told = {"place": _place(round, step.spot), "name": WAGERS[step.wager]}
    if isinstance(step, Pay):
        return _("Pay the %(name)s bet on %(place)s") % told
    if isinstance(step, Take):
        return _("Take the %(name)s bet on %(place)s") % told
    return _("Return the %(name)s bet on %(place)s") % told
