"""What players ask for, and what the shoe turns up."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.cage import cash_total
from tables.blackjack.house.chips import Pile, cut_of
from tables.blackjack.house.conduct import FloorCall
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.irregularities import Irregularity, Remedy
from tables.blackjack.house.paying import buy_in_chips, is_fit_to_bet_with, is_in_fewest
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Amount
from tables.blackjack.moves import Act, Action, ActionChoice
from tables.blackjack.round import Round
from tables.blackjack.steps import CLOSE_BETS, Deal
from trainer.dealing.cash import choose_cash
from trainer.dealing.mistakes import Drill, MistakeClass
from trainer.dealing.notation import Stack

from ..duties import CHECK_BETS, Duty
from ..moves import FLOOR, Move, Verb, call
from ..places import EXCHANGE, Place
from ..plan import Planted
from .incident import Incident, Irregular, Moment

_WHY_FORBIDDEN: dict[Action | None, StrOrPromise] = {
    Action.HIT: _("The player asks for a card, but split aces get only one each here."),
    Action.DOUBLE: _(
        "The player asks to double. The hand must be within the house's rules on the number of "
        "cards, on totals and on split hands."
    ),
    Action.STAND: _("The player asks to stand, but here a hand of 11 or less may not."),
    Action.SPLIT: _(
        "The player asks to split. That takes a pair as this house counts one, within its limits "
        "on hands and on aces."
    ),
    Action.SURRENDER: _(
        "The player asks to surrender. That can only be a spot's first action, and only where "
        "the house allows it against this up card."
    ),
}


def _asked(moment: Moment) -> ActionChoice | None:
    asked = (choice for choice in moment.round.choices if isinstance(choice, ActionChoice))
    return next(asked, None)


class SpokenHit(Incident):
    name = "spoken_hit"
    title = _("A spoken hit with no signal")
    why = _("No card leaves the shoe on words alone.")
    drill = ("hand-signals", "words")
    holds_the_player = True

    def plant(self, moment: Moment, random: Random) -> Planted | None:
        choice = _asked(moment)
        if choice is None or moment.upcoming != Act(choice.spot, Action.HIT):
            return None
        place = Place(choice.spot, str(choice.hand))
        return Planted(self.name, moment.at, place, request=Action.HIT)

    def duties(self, house: House, round: Round, planted: Planted) -> Iterator[Duty]:
        yield self.duty(house, Move(Verb.ASK_FOR_SIGNAL, Place(planted.spot)))


class ForbiddenRequest(Incident):
    name = "forbidden_request"
    title = _("A request that the rules forbid")
    why = _("The house's rules do not let this hand do that.")
    drill = ("hand-actions", "two_cards")
    mistake_class = MistakeClass.PROCEDURE
    holds_the_player = True

    def plant(self, moment: Moment, random: Random) -> Planted | None:
        choice = _asked(moment)
        if choice is None:
            return None
        hand = moment.round.spot(choice.spot).hands[choice.hand]
        points = [card.points for card in hand.cards]
        tempting = {
            Action.HIT: True,
            Action.STAND: True,
            Action.DOUBLE: hand.total.hard <= 11,
            Action.SPLIT: len(points) == 2 and points[0] == points[1],
            Action.SURRENDER: 14 <= hand.total.hard <= 16 and moment.round.ace_or_ten_up,
        }
        wishes = [wish for wish in tempting if tempting[wish] and wish not in choice.options]
        if not wishes:
            return None
        place = Place(choice.spot, str(choice.hand))
        return Planted(self.name, moment.at, place, request=random.choice(wishes))

    def duties(self, house: House, round: Round, planted: Planted) -> Iterator[Duty]:
        why = _WHY_FORBIDDEN.get(planted.request, self.why)
        yield self.duty(house, Move(Verb.REFUSE, Place(planted.spot)), why=why)


class _Exchange(Incident):
    """Call it, hand over the chips, and only then take in what the player brought."""

    mistake_class = MistakeClass.MONEY
    floor_call: FloorCall
    is_proper: Callable[[House, Stack], bool]

    def chips_for(self, house: House, amount: Amount) -> Stack:
        return house.chips.stack(amount)

    def duties(self, house: House, round: Round, planted: Planted) -> Iterator[Duty]:
        assert planted.place is not None
        amount = stake_of(planted.chips) + cash_total(planted.cash)
        yield self.duty(house, call(self.floor_call), mistake_class=MistakeClass.CALL)
        if house.procedure.needs_approval(self.floor_call):
            yield self.duty(house, call(FLOOR), mistake_class=MistakeClass.CALL)
        chips = self.chips_for(house, amount)
        paying = self.duty(house, Move.in_chips(Verb.PAY, planted.place, chips))
        yield replace(paying, is_proper=partial(self.is_proper, house))
        yield self.duty(house, Move(Verb.TAKE, planted.place), mistake_class=MistakeClass.PROCEDURE)

    def bars(self, planted: Planted, duty: Duty) -> bool:
        return duty != CHECK_BETS

    def drill_for(self, missed: Duty) -> Drill:
        if missed.mistake_class is not MistakeClass.CALL:
            return self.drill
        return "calls", "wait_chips" if missed.move == call(FLOOR) else "floor"

    def reason(self, house: House, move: Move) -> str:
        if move == call(FLOOR):
            return str(_("At this house that needs the floor's approval."))
        return str(self.why)

    def place(self, moment: Moment, random: Random) -> Place | None:
        if moment.upcoming != CLOSE_BETS:
            return None
        return Place(random.choice(moment.round.spots).number, EXCHANGE)


class BuyIn(_Exchange):
    name = "buy_in"
    title = _("A buy-in")
    why = _("A player has put down cash. Call it, hand over the chips, and then take the cash.")
    drill = ("buy-in", "two_values")
    floor_call = FloorCall.BUY_IN
    is_proper = staticmethod(is_fit_to_bet_with)

    def chips_for(self, house: House, amount: Amount) -> Stack:
        return buy_in_chips(house, amount)

    def plant(self, moment: Moment, random: Random) -> Planted | None:
        place = self.place(moment, random)
        cash = place and choose_cash(moment.house, random, random.randint(1, 2), most_of_each=3)
        return Planted(self.name, moment.at, place, cash=cash) if cash else None


class ColourUp(_Exchange):
    name = "colour_up"
    title = _("A colour-up")
    why = _("A player wants larger chips. Call it, hand them over, and then take the small ones.")
    drill = ("colour-up", "even")
    floor_call = FloorCall.COLOR_UP
    is_proper = staticmethod(is_in_fewest)

    def plant(self, moment: Moment, random: Random) -> Planted | None:
        house, place = moment.house, self.place(moment, random)
        piles = [
            Pile(value, cut_of(value) * cuts)
            for value in house.chips.values
            if value <= house.limits.most
            for cuts in (1, 2, 3)
        ]
        worthwhile = [
            pile
            for pile in piles
            if pile.amount >= house.limits.least
            and house.chips.stack(pile.amount)[-1].value > pile.value
        ]
        if place is None or not worthwhile:
            return None
        return Planted(self.name, moment.at, place, (random.choice(worthwhile),))


class FaceUpCard(Irregular):
    name = "face_up_card"
    title = _("A card face up in the shoe")
    why = _("The next card lies face up in the shoe.")
    drill = ("irregularities", "shoe")
    irregularity = Irregularity.FACE_UP_CARD

    def plant(self, moment: Moment, random: Random) -> Planted | None:
        deal = moment.upcoming
        if not isinstance(deal, Deal) or deal.face_down or not moment.round.dealer:
            return None
        # One that is discarded is never dealt, so it comes from the far end of the cards.
        is_played = self.remedy(moment.house) is Remedy.NEXT_CARD
        return Planted(
            self.name, moment.at, card=deal.card if is_played else moment.round.shoe.cards[-1]
        )

    def putting_right(self, house: House, round: Round, planted: Planted) -> Iterator[Duty]:
        if self.remedy(house) is Remedy.DISCARD:
            yield self.duty(house, Move(Verb.BURN))
