"""What can come up at all in a house, given its rules and its limits."""

from ..cards import ACE, TEN
from ..moves import Offer
from ..options import is_offered_against
from ..payouts import most_insurance
from .house_rules import House


def makes_offer(house: House, offer: Offer) -> bool:
    rules = house.rules
    if offer is Offer.INSURANCE and not most_insurance(rules, house.limits.most):
        return False
    return any(is_offered_against(rules, offer, up_card) for up_card in (ACE, TEN))


def makes_call(house: House, name: str) -> bool:
    """Of the calls of a round. Those not named here are made under any rules."""
    if name == "no_blackjack":
        return house.rules.ever_peeks
    if name == "dealer_pushes":
        return house.rules.dealer_22 == "push"
    if name == "shuffle":
        return house.shuffler == "shoe"
    offer = Offer.INSURANCE if name == "insurance_closed" else name
    return offer not in set(Offer) or makes_offer(house, Offer(offer))
