"""Remedies that change a round in ways that no step or move can. Live tables never need them."""

from .. import dealer, settling
from ..money import Amount
from ..moves import OWNER
from ..round import Round


def void_spot(round: Round, number: int) -> Round:
    """All that the spot has staked goes back, and the round goes on without it."""
    for refund in settling.refunds(round.spot(number)):
        round = dealer.apply(round._replace(due=(refund,)), refund)
    return round


def let_insurance_stand(round: Round, number: int, amount: Amount, bettor: int = OWNER) -> Round:
    """For a house that plays insurance as it was placed, even above its limit."""
    spot = round.spot(number)
    return round.with_spot(spot.with_bettor(spot.bettor(bettor)._replace(insurance=amount)))
