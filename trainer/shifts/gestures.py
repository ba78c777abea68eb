"""The gestures that Guided teaches: the stroke, the sweep, sizing in and taking."""

from itertools import takewhile
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.house.paying import Payment, payment_for
from tables.blackjack.procedure import opening_deal
from tables.blackjack.round import Stage
from tables.blackjack.steps import DEALER, Collect, Deal, Pay
from trainer.seat.duties import Duty
from trainer.seat.method import chips_staked
from trainer.seat.moves import Verb
from trainer.seat.places import HAND_PARTS, HOLE, Place
from trainer.seat.position import Position

SHOE, TRAY = "shoe", "tray"


class Gesture(NamedTuple):
    """Its `path` names what it goes through: places, the SHOE and the TRAY."""

    words: str
    path: str

    @classmethod
    def through(cls, words: str, *stops: Place | str) -> "Gesture":
        return cls(words, " ".join(map(str, stops)))


def sizing_in(position: Position, duty: Duty) -> Payment | None:
    """If the duty is a payout that the house's method begins by matching the bet."""
    step, house = duty.step, position.house
    if not (isinstance(step, Pay) and step.amount and duty.round):
        return None
    bet = chips_staked(house, position.plan.stakes if position.plan else {}, duty.round, step)
    payment = payment_for(house, bet, step.amount)
    if payment.chips == payment.bet:
        return Payment(payment.bet, 1, ())
    return payment if payment.times else None


def is_one_drag(duty: Duty, payment: Payment | None) -> bool:
    """Whether chips need only go from the tray to the bet, or the whole bet to the tray."""
    if payment:
        return payment.times == 1 and not payment.rest
    return duty.move.verb is Verb.TAKE and not duty.move.chips and not duty.incident


def gesture_for(position: Position, duty: Duty, payment: Payment | None) -> Gesture | None:
    """One that begins with this duty, if it is shorter than tapping."""
    place, stage = duty.move.place, position.round.stage
    if place and is_one_drag(duty, payment):
        if payment:
            return Gesture.through(_("Size in: drag from the tray to the bet."), TRAY, place)
        return Gesture.through(_("Drag the bet to the tray."), place, TRAY)
    if isinstance(duty.step, Deal) and stage is Stage.DEALING and not position.planted:
        stops = _way_round(position)
        words = _("Deal in one stroke: drag from the shoe along the dots.")
        return Gesture.through(words, SHOE, *stops) if len(stops) > 1 else None
    if isinstance(duty.step, Collect) and duty.step.spot != DEALER and position.round.dealer:
        words = _("Sweep up the cards: drag along the dots.")
        return Gesture.through(words, *_hands_left(position), Place(DEALER))
    return None


def _way_round(position: Position) -> list[Place]:
    """As far as the dealer's next card, or an incident that comes before it."""
    round, planted = position.round, position.plan and position.plan.planted
    dealt = len(round.dealer) + sum(len(spot.hands[0].cards) for spot in round.spots)
    to_come = opening_deal(round.rules, (spot.number for spot in round.spots))[dealt:]
    if planted and position.mended is None:
        to_come = to_come[: planted.at - len(round.log)]
    to_spots = len(list(takewhile(lambda deal: deal.spot != DEALER, to_come)))
    return [
        Place(deal.spot, HOLE) if deal.face_down else Place(deal.spot)
        for deal in to_come[: to_spots + 1]
    ]


def _hands_left(position: Position) -> list[Place]:
    """One for each spot that has cards, from the dealer's right."""
    round, left = position.round, list[Place]()
    for spot in reversed(round.spots):
        hands = (Place(spot.number, part) for part in HAND_PARTS[: len(spot.hands)])
        if spot.hands[0].cards and Collect(spot.number) not in round.log:
            left += [place for place in hands if place not in position.cleared][:1]
    return left
