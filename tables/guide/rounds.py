"""The example rounds. None uses a card twice, so all can happen with one deck."""

from functools import lru_cache, partial

from tables.blackjack.cards import format_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import format_amount
from tables.blackjack.payouts import most_insurance
from tables.blackjack.premium_examples import example_hand

from .example import Example, play
from .features import Features
from .stakes import plain_bet


@lru_cache(maxsize=32)
def example_rounds(house: House) -> dict[str, Example]:
    rules, has, bet = house.rules, Features.of(house), plain_bet(house)
    deal = partial(play, house, bet)
    rounds = {
        "win": deal("KH QS", "TC 8D", "stand"),
        "lose": deal("TD 7S", "9C JH", "stand"),
        "push": deal("JS 9D", "9H QC", "stand"),
        "bust": deal("TS 6H 9D", "8C KD", "hit"),
        "blackjack": deal("AS KH", "9C 8D"),
        "hit": deal("8H 4S 7D", "TC 7S", "hit stand"),
        "stand": deal("QH 4C", "6S TD 9H", "stand"),
        "double": deal("6H 5S 9D", "6C QS 2H", "double"),
        "dealer_draws": deal("TH 5C", "6D KS 4H", "stand"),
        "soft_17": deal("JD 8S", "6C AH 3S", "stand"),
        "dealer_blackjack": (
            deal("TH 9C", "KS AD") if has.hole_card else deal("7H 4C 9S", "KS AD", "double")
        ),
    }
    if has.split:
        rounds["split"] = deal("8S 8H KD 9C", "7D JC", "split stand stand")
    if has.insurance:
        insured = partial(deal, insurance=format_amount(most_insurance(rules, bet)))
        rounds["insurance_won"] = insured("TH 9C", "AS QD", "" if has.hole_card else "stand")
        rounds["insurance_lost"] = insured("TH 9C", "AS 7D", "stand")
    if has.even_money:
        rounds["even_money"] = deal("AH JS", "AC KD", even_money=True)
    if has.surrender_offer:
        rounds["surrender"] = deal("TS 6D", "KH AC", early_surrender=True)
    elif has.surrender:
        rounds["surrender"] = deal("TS 6D", "KH QC", "surrender")
    if rules.surrender == "late" and not has.hole_card:
        rounds["surrender_overruled"] = deal("TS 6D", "KH AC", "surrender")
    for name in rules.premiums:
        cards = example_hand(name)
        rounds[name] = deal(format_cards(cards), "9C KD", "hit " * (len(cards) - 2))
    return rounds
