"""Moves, places and calls in the reader's language."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from tables.blackjack.house.conduct import FloorCall
from tables.blackjack.house.house_rules import House
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.blackjack.steps import DEALER, Burn, Deal, FeedShuffler, Peek, Reveal, Step, Wager
from tables.wording.calls import STOCK_CALLS, Spoken, house_call
from tables.wording.floor_calls import floor_call
from tables.wording.names import WAGERS, written_total_text
from tables.wording.routines import step_words
from tables.wording.side_bets import side_bet_words
from tables.wording.steps import ORDER_TO_CALL, wording_of
from trainer.dealing.currency import money
from trainer.dealing.step_words import behind

from .moves import BLACKJACK, FLOOR, Move, Verb
from .places import EXCHANGE, HAND_PARTS, HOLE, Place

_FLOOR = Spoken("Floor!", pgettext_lazy("call", "Floor!"))
_STEPS: dict[Verb, Step] = {Verb.BURN: Burn(), Verb.PEEK: Peek(), Verb.REVEAL: Reveal()}


def spoken(house: House, name: str) -> Spoken:
    if name in STOCK_CALLS:
        return house_call(name, house.calls)
    return _FLOOR if name == FLOOR else floor_call(FloorCall(name), house.calls)


def total_words(words: str) -> str:
    return _("Blackjack") if words == BLACKJACK else written_total_text(words)


def amounts_words(house: House, said: Move) -> str:
    return " / ".join(money(house, amount) for amount in said.amounts)


def wager_words(house: House, wager: str) -> str:
    """Keys can name one of our side bets at a house that does not deal it."""
    if wager == Wager.INSURANCE:
        return str(WAGERS[wager])
    return str(side_bet_words(house.rules.side_bets.get(wager) or SIDE_BETS[wager]).name)


def place_words(house: House, place: Place) -> str:
    if place.bettor:
        return behind(place_words(house, place.owners), place.bettor)
    if place.spot == DEALER:
        return _("your hole card") if place.part == HOLE else _("your own hand")
    told = {"spot": place.spot}
    if place.part == HAND_PARTS[0]:
        return _("spot %(spot)s") % told
    if place.part in HAND_PARTS:
        return _("hand %(hand)s of spot %(spot)s") % {**told, "hand": int(place.part) + 1}
    if place.part == EXCHANGE:
        return _("the exchange at spot %(spot)s") % told
    return _("the %(name)s bet on spot %(spot)s") % {
        **told,
        "name": wager_words(house, place.wager),
    }


def instruction_for(house: House, move: Move) -> str:
    """A move as an order, whether or not it is due. It names any amount."""
    told = {
        "place": place_words(house, move.place) if move.place else "",
        "amount": money(house, move.amount or 0),
    }
    if move.verb is Verb.CALL:
        return ORDER_TO_CALL % {"call": spoken(house, move.words).english}
    if move.verb is Verb.ANNOUNCE:
        return _("Announce %(total)s on %(place)s") % {**told, "total": total_words(move.words)}
    if move.verb is Verb.ROUTINE:
        return step_words(house, house.routine_step(move.words))
    if move.verb is Verb.SAY:
        return _("Say %(amount)s") % {"amount": amounts_words(house, move)}
    if move.verb is Verb.DEAL and move.place:
        step = Deal(move.place.spot, face_down=move.place.part == HOLE)
        return wording_of(step, house.rules).order(told["place"])
    if move.verb is Verb.SHUFFLE and house.shuffler == "continuous":
        return wording_of(FeedShuffler(), house.rules).order()
    if move.verb in _STEPS:
        return wording_of(_STEPS[move.verb], house.rules).order()
    in_chips = {
        Verb.PAY: _("Pay %(amount)s to %(place)s"),
        Verb.TAKE: _("Take %(amount)s from %(place)s"),
        Verb.GIVE_BACK: _("Give back %(amount)s from %(place)s"),
        Verb.ASK_FOR_MORE: _("Ask for %(amount)s more on %(place)s"),
    }
    plain = {
        Verb.PAY: _("Pay nothing to %(place)s"),
        Verb.TAKE: _("Take everything from %(place)s"),
        Verb.PUSH: _("Leave the bet on %(place)s as a push"),
        Verb.COLLECT: _("Collect the cards from %(place)s"),
        Verb.GIVE_BACK: _("Give back everything from %(place)s"),
        Verb.ASK_FOR_MORE: _("Ask for more on %(place)s"),
        Verb.ASK_FOR_SIGNAL: _("Ask %(place)s for a hand signal"),
        Verb.REFUSE: _("Refuse the request from %(place)s"),
        Verb.CHECK_BETS: _("Check the bets"),
        Verb.SHUFFLE: _("Shuffle the shoe"),
        Verb.MISHEARD: _("Mark that as misheard"),
    }
    return (in_chips if move.amount else plain)[move.verb] % told
