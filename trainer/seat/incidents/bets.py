"""Stakes that are outside the limits, late, changed or too large."""

from collections.abc import Iterator
from random import Random

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.house import mending
from tables.blackjack.house.cage import with_chips
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.irregularities import Irregularity, Remedy
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Amount
from tables.blackjack.moves import Offer
from tables.blackjack.payouts import most_insurance
from tables.blackjack.round import Bettor, Round, Stage
from tables.blackjack.steps import CLOSE_BETS, CloseOffer, Deal, Wager
from trainer.dealing.notation import Stack

from ..duties import CHECK_BETS, Duty
from ..moves import Move, Verb
from ..places import Place, place_of
from ..plan import Planted
from .incident import Incident, Irregular, Moment


def _making_up(house: House, planted: Planted, right: Amount) -> Move:
    """The move that brings the chips at the incident's place to the right amount."""
    assert planted.place is not None
    excess = stake_of(planted.chips) - right
    verb = Verb.GIVE_BACK if excess > 0 else Verb.ASK_FOR_MORE
    return Move.in_chips(verb, planted.place, house.chips.stack(abs(excess)))


def _bettor_at(round: Round, planted: Planted) -> Bettor:
    assert planted.place is not None
    return round.spot(planted.spot).bettor(planted.place.bettor)


class _OutsideLimits(Incident):
    """The round is planned with a bet at the limit, which is what the player ends up with."""

    def limit(self, house: House) -> Amount:
        raise NotImplementedError

    def wrong_bets(self, house: House) -> list[Stack]:
        raise NotImplementedError

    def plant(self, moment: Moment, random: Random) -> Planted | None:
        house = moment.house
        places = [
            Place(spot.number, bettor=bettor.number)
            for spot in moment.round.spots
            for bettor in spot.bettors
            if bettor.bet == self.limit(house)
        ]
        if moment.upcoming != CLOSE_BETS or not places or not (wrong := self.wrong_bets(house)):
            return None
        return Planted(self.name, moment.at, random.choice(places), random.choice(wrong))

    def duties(self, house: House, round: Round, planted: Planted) -> Iterator[Duty]:
        yield self.duty(house, _making_up(house, planted, self.limit(house)))

    def bars(self, planted: Planted, duty: Duty) -> bool:
        return duty == CHECK_BETS or isinstance(duty.step, Deal)


class UnderMinimum(_OutsideLimits):
    name = "under_minimum"
    title = _("A bet under the minimum")
    why = _("This bet is under the table's minimum, so it must be made up before the deal.")
    drill = ("read-stack", "mixed_stack")

    def limit(self, house: House) -> Amount:
        return house.limits.least

    def wrong_bets(self, house: House) -> list[Stack]:
        least = house.limits.least
        short = (least - value * chips for value in house.chips.values for chips in (1, 2))
        return [house.chips.stack(amount) for amount in short if least <= 3 * amount]


class OverMaximum(_OutsideLimits):
    name = "over_maximum"
    title = _("A bet over the maximum")
    why = _("This bet is over the table's maximum, so the excess goes back before the deal.")
    drill = ("read-stack", "tall_stack")

    def limit(self, house: House) -> Amount:
        return house.limits.most

    def wrong_bets(self, house: House) -> list[Stack]:
        at_most = house.chips.stack(house.limits.most)
        on_top = [value for value in house.chips.values if value <= at_most[0].value][-4:]
        return [with_chips(at_most, (value, chips)) for value in on_top for chips in (1, 2)]


class LateBet(Irregular):
    name = "late_bet"
    title = _("A late bet")
    why = _("These chips came after the bets were closed.")
    drill = ("irregularities", "bets")
    irregularity = Irregularity.BET_CHANGED

    def plant(self, moment: Moment, random: Random) -> Planted | None:
        round = moment.round
        free = [spot for spot in round.rules.spot_numbers if not round.has_bet(spot)]
        if round.stage is not Stage.DEALING or len(round.dealer) != 1 or not free:
            return None
        chips = random.choice(
            [chips for at, chips in moment.stakes.items() if at == Place(at.spot)]
        )
        return Planted(self.name, moment.at, Place(random.choice(free)), chips)

    def putting_right(self, house: House, round: Round, planted: Planted) -> Iterator[Duty]:
        counted = Move(Verb.GIVE_BACK, planted.place, amount=stake_of(planted.chips))
        yield self.duty(house, Move(Verb.GIVE_BACK, planted.place), counted)

    def bars(self, planted: Planted, duty: Duty) -> bool:
        return not isinstance(duty.step, Deal)

    def is_overlooked_by(self, planted: Planted, move: Move) -> bool:
        return move == Move(Verb.DEAL, planted.place)


class _ChangedBet(Irregular):
    """It happens after any offers, and must be seen by the time the dealer comes to that hand."""

    irregularity = Irregularity.BET_CHANGED

    def changed(self, house: House, bet: Stack, random: Random) -> Stack:
        raise NotImplementedError

    def plant(self, moment: Moment, random: Random) -> Planted | None:
        round = moment.round
        if not Stage.PEEK <= round.stage <= Stage.PLAYERS:
            return None
        waiting = [
            Place(spot.number, bettor=stake.bettor)
            for spot in round.spots
            if not (spot.hands[0].announced or spot.hands[0].is_split)
            for stake in spot.hands[0].open_stakes
            if self.may_befall(moment.house, stake.bettor)
        ]
        if not waiting:
            return None
        place = random.choice(waiting)
        chips = self.changed(moment.house, moment.stakes[place], random)
        return Planted(self.name, moment.at, place, chips) if chips else None

    def putting_right(self, house: House, round: Round, planted: Planted) -> Iterator[Duty]:
        yield self.duty(house, _making_up(house, planted, _bettor_at(round, planted).bet))

    def bars(self, planted: Planted, duty: Duty) -> bool:
        place = duty.move.place
        is_its_hand = place is not None and place.owners == Place(planted.spot)
        return is_its_hand or duty.move.verb is Verb.REVEAL


class Capped(_ChangedBet):
    name = "capped"
    title = _("A capped bet")
    why = _("Chips were added to this bet after the deal.")
    drill = ("game-protection", "plain_change")

    def changed(self, house: House, bet: Stack, random: Random) -> Stack:
        return with_chips(bet, (random.choice(bet).value, random.randint(1, 2)))


class Pinched(_ChangedBet):
    name = "pinched"
    title = _("A pinched bet")
    why = _("Chips were taken off this bet after the deal.")
    drill = ("game-protection", "plain_change")

    def changed(self, house: House, bet: Stack, random: Random) -> Stack:
        return with_chips(bet, (bet[-1].value, -random.randint(1, min(2, bet[-1].chips))))


class OverInsurance(Irregular):
    name = "over_insurance"
    title = _("Too much insurance")
    why = _("This insurance is more than half the bet.")
    drill = ("game-protection", "insurance")
    irregularity = Irregularity.WRONG_STAKE

    def why_at(self, house: House) -> StrOrPromise:
        is_full = house.rules.insurance_limit == "full"
        return _("This insurance is more than the bet.") if is_full else self.why

    def plant(self, moment: Moment, random: Random) -> Planted | None:
        house = moment.house
        in_full = [
            (place_of(spot.number, Wager.INSURANCE, bettor=bettor.number), bettor.insurance)
            for spot in moment.round.spots
            for bettor in spot.bettors
            if 0 < bettor.insurance == most_insurance(house.rules, bettor.bet)
            and self.may_befall(house, bettor.number)
        ]
        if moment.upcoming != CloseOffer(Offer.INSURANCE) or not in_full:
            return None
        place, most = random.choice(in_full)
        extras = [value for value in house.chips.values if value <= most][-3:]
        return Planted(self.name, moment.at, place, house.chips.stack(most + random.choice(extras)))

    def putting_right(self, house: House, round: Round, planted: Planted) -> Iterator[Duty]:
        if self.remedy(house) is Remedy.CORRECT_STAKE:
            yield self.duty(house, _making_up(house, planted, _bettor_at(round, planted).insurance))

    def mended(self, house: House, round: Round, planted: Planted) -> Round:
        if self.remedy(house) is Remedy.PLAY_AS_PLACED:
            bettor, placed = _bettor_at(round, planted).number, stake_of(planted.chips)
            return mending.let_insurance_stand(round, planted.spot, placed, bettor)
        return super().mended(house, round, planted)
