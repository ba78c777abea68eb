"""The example rounds. None uses a card twice, so all can happen with one deck."""

from functools import lru_cache, partial

from tables.blackjack.cards import format_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Offer
from tables.blackjack.premium_examples import example_hand
from tables.blackjack.settling import surrender_can_wait

from .example import Example, play
from .features import Features
from .stakes import plain_bet


@lru_cache(maxsize=32)
def example_rounds(house: House) -> dict[str, Example]:
    rules, has, bet = house.rules, Features(house), plain_bet(house)
    deal = partial(play, house, bet)
    rounds = {
        "win": deal("KH QS", "TC 8D"),
        "lose": deal("TD 7S", "9C JH"),
        "push": deal("JS 9D", "9H QC"),
        "bust": deal("TS 6H 9D", "8C KD"),
        "blackjack": deal("AS KH", "9C 8D"),
        "hit": deal("8H 4S 7D", "TC 7S"),
        "stand": deal("QH 4C", "6S TD 9H"),
        "double": deal("6H 5S 9D", "6C QS 2H", doubled=0),
        "dealer_draws": deal("TH 5C", "6D KS 4H"),
        "soft_17": deal("JD 8S", "6C AH 3S"),
        "dealer_blackjack": (
            deal("TH 9C", "KS AD") if rules.always_peeks else deal("7H 4C 9S", "KS AD", doubled=0)
        ),
    }
    if has.split:
        rounds["split"] = deal("8S KD, 8H 9C", "7D JC")
    if has.insurance:
        insured = partial(deal, accepts=Offer.INSURANCE)
        rounds["insurance_won"] = insured("TH 9C", "AS QD")
        rounds["insurance_lost"] = insured("TH 9C", "AS 7D")
    if has.even_money:
        rounds["even_money"] = deal("AH JS", "AC KD", accepts=Offer.EVEN_MONEY)
    if has.surrender_offer:
        rounds["surrender"] = deal("TS 6D", "KH AC", surrenders=True)
    elif has.surrender:
        rounds["surrender"] = deal("TS 6D", "KH QC", surrenders=True)
    if surrender_can_wait(rules):
        rounds["surrender_overruled"] = deal("TS 6D", "KH AC", surrenders=True)
    for name in rules.premiums:
        rounds[name] = deal(format_cards(example_hand(name)), "9C KD")
    return rounds
