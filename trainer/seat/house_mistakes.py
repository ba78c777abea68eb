"""Mistakes of a dealer who works as at a plainer table: with no backers, and the usual rules."""

from django.utils.translation import gettext as _

from tables.blackjack import settling
from tables.blackjack.cards import total_of
from tables.blackjack.round import Round, Spot, Stage
from tables.blackjack.steps import Outcome, Pay, Settlement, Wager
from trainer.dealing.drill_kinds import for_a_backer
from trainer.dealing.mistakes import Mistake, MistakeClass

from .duties import Duty
from .grading import WrongMove, settlement_at
from .moves import MOVES_CHIPS, Move, Verb, call
from .places import Place, place_of
from .position import Position


def against_a_rule(round: Round, move: Move) -> Mistake | None:
    """It goes only by cards that are face up."""
    place = move.place
    if not round.hole_card_down and settling.dealer_pushes(round.rules, total_of(round.dealer)):
        is_paid = move.verb is Verb.PAY and place is not None and place.wager is Wager.HAND
        if move == call("dealer_busts") or (is_paid and _is_pushed(round, place)):
            text = _("At this house your 22 is no bust: it pushes the hands that are left.")
            return Mistake("bust_on_22", text, drills=(("hand-result", "dealer_22"),))
    if move.verb is Verb.SHUFFLE and round.shoe.is_continuous and round.stage < Stage.CLEARING:
        return Mistake("fed_early", _("The shuffler is fed only once the table is clear."))
    is_early = Stage.DEALING < round.stage < Stage.SETTLING
    if not (is_early and move.verb in MOVES_CHIPS and place and round.has_bet(place.spot)):
        return None
    spot = round.spot(place.spot)
    if _has_a_side_bet_waiting(round, spot, place):
        text = _("That side bet waits until your own hand is finished.")
        return Mistake("side_bet_too_soon", text, drills=(("side-bets", "house_built"),))
    if has_a_bust_waiting(round, spot, place):
        text = _("That bust was split or doubled, so it waits to see whether you have blackjack.")
        return Mistake("bust_too_soon", text, drills=(("doubles-splits", "bust_and_blackjack"),))
    return None


def _is_pushed(round: Round, place: Place | None) -> bool:
    return any(
        settling.against_dealer(round, spot, index, stake.bettor).outcome is Outcome.PUSH
        for spot in round.spots
        for index, hand in enumerate(spot.hands)
        for stake in hand.open_stakes
        if place == place_of(spot.number, Wager.HAND, index, stake.bettor)
    )


def _has_a_side_bet_waiting(round: Round, spot: Spot, place: Place) -> bool:
    return any(
        settling.side_bet_waits(round, spot, name)
        for bettor in spot.bettors
        for name in bettor.side_bets
        if place == place_of(spot.number, name, bettor=bettor.number)
    )


def has_a_bust_waiting(round: Round, spot: Spot, place: Place) -> bool:
    return round.is_unchecked and any(
        hand.is_open and hand.total.is_bust and settling.bust_can_wait(round.rules, hand)
        for index, hand in enumerate(spot.hands)
        if place.owners == Place(spot.number, str(index))
    )


def among_backers(position: Position, wrong: WrongMove, due: Duty) -> Mistake | None:
    """The bettors of one hand were not settled apart, each by their own stake, the owner first."""
    step, move, owed = due.step, wrong.move, due.move.place
    if not (isinstance(step, Settlement) and owed and position.round.spot(step.spot).backers):
        return None
    drills = (for_a_backer(position.round, step),)
    is_beside = move.verb in MOVES_CHIPS and move.place and move.place.owners == owed.owners
    if is_beside and move.place != owed and wrong.mistake_class is not MistakeClass.MONEY:
        text = _("The chips were right, but the owner comes first, and then each backer in turn.")
        return Mistake("backer_out_of_turn", text, drills=drills)
    if step.bettor and not is_beside and (wrong.is_early or move.verb is Verb.COLLECT):
        text = _("You went on with a backer's stake still to be settled.")
        return Mistake("backer_overlooked", text, drills=drills)
    if move.verb is Verb.PAY and move.place == owed and isinstance(step, Pay):
        others = _paid_to_the_others(position, owed)
        if others and move.amount == step.amount + sum(others):
            text = _("That is what the bettors win together. Each stake is paid apart.")
            return Mistake("paid_together", text, drills=drills)
        if move.amount in others:
            text = _(
                "That is what another bettor on this spot wins. Each stake has its own payout."
            )
            return Mistake("wrong_bettor", text, drills=drills)
    return None


def _paid_to_the_others(position: Position, owed: Place) -> list[int]:
    """On the same hand or wager, whether they have had it or are about to."""
    round = position.round
    places = (owed._replace(bettor=bettor.number) for bettor in round.spot(owed.spot).bettors)
    to_come = (settlement_at(position, place) for place in places if place != owed)
    steps = (*round.settlements, *(duty.step for duty in to_come if duty))
    return [
        step.amount
        for step in steps
        if isinstance(step, Pay) and place_of(step.spot, step.wager, step.hand) == owed.owners
    ]
