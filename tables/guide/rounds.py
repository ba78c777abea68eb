"""The example rounds. None uses a card twice, so all can happen with one deck."""

from collections.abc import Callable
from functools import lru_cache, partial

from tables.blackjack.cards import format_cards, parse_cards, total_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Following, Offer
from tables.blackjack.rules import Rules
from tables.blackjack.settling import surrender_can_wait
from tables.blackjack.steps import Outcome

from .example import Example, play
from .features import Features
from .hands import doubled_hand, premium_hand, unused
from .stakes import plain_bet

Dealing = Callable[..., Example]

_BLACKJACK_UNDER_A_TEN = "KS AD"
_DEALERS_18, _DEALERS_25 = "6C QS 2H", "6C QS 9H"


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
        "dealer_draws": deal("TH 5C", "6D KS 4H"),
        "soft_17": deal("JD 8S", "6C AH 3S"),
        **_doubles(deal, rules),
        **_dealer_blackjacks(deal, rules, has),
    }
    if rules.dealer_22 == "push":
        rounds["dealer_22"] = deal("KH 9S", "6D TS 6C")
    if has.split:
        rounds["split"] = deal("8S KD, 8H 9C", "7D JC")
    if has.split and has.backers:
        for answer in (Following.MATCH, Following.FIRST, Following.SECOND):
            rounds[f"split_{answer}"] = deal("8S KD, 8H 7C", "7D JC", follows=answer)
    if has.insurance:
        insured = partial(deal, accepts=Offer.INSURANCE)
        rounds["insurance_won"] = insured("TH 9C", "AS QD")
        rounds["insurance_lost"] = insured("TH 9C", "AS 7D")
    if has.even_money:
        dealer = "KD AC" if rules.even_money_against_ten else "AC KD"
        rounds["even_money"] = deal("AH JS", dealer, accepts=Offer.EVEN_MONEY)
    if has.surrender_offer:
        rounds["surrender"] = deal("TS 6D", "KH AC", surrenders=True)
    elif has.surrender:
        rounds["surrender"] = deal("TS 6D", "KH QC", surrenders=True)
    if surrender_can_wait(rules):
        rounds["surrender_overruled"] = deal("TS 6D", "KH AC", surrenders=True)
    for name in rules.payable_premiums:
        cards = premium_hand(rules, name)
        rounds[name] = deal(format_cards(cards), format_cards(unused("9Q", cards)))
    return rounds


def _won_double(
    deal: Dealing, rules: Rules, held: int, follows: Following | None
) -> Example | None:
    for dealer in (_DEALERS_18, _DEALERS_25):
        hand = doubled_hand(rules, held, dealer)
        if hand and (dealer == _DEALERS_25 or total_of(parse_cards(hand)).best > 18):
            return deal(hand, dealer, doubled=0, follows=follows)
    return None


def _doubles(deal: Dealing, rules: Rules) -> dict[str, Example]:
    wanted: dict[str, tuple[int, Following | None]] = {"double": (2, None)}
    if rules.double_cards != 2:
        wanted["late_double"] = (3, None)
    if rules.bettors_per_spot > 1:
        wanted |= {f"double_{each}": (2, each) for each in (Following.MATCH, Following.DECLINE)}
    found = {name: _won_double(deal, rules, *how) for name, how in wanted.items()}
    return {name: example for name, example in found.items() if example}


def _dealer_blackjacks(deal: Dealing, rules: Rules, has: Features) -> dict[str, Example]:
    dealer = _BLACKJACK_UNDER_A_TEN
    rounds = {"dealer_blackjack": deal("TH 9C", dealer)}
    if rules.blackjack_always_wins:
        rounds["sure_blackjack"] = deal("AH QC", dealer)
    if rules.always_peeks:
        return rounds
    doubled = deal(doubled_hand(rules, 2, dealer), dealer, doubled=0)
    # Where only 20 may double, the one card that it can take may earn a premium.
    if doubled.outcome == Outcome.LOSE:
        rounds["dealer_blackjack"] = doubled
    if has.split:
        rounds["dealer_blackjack_split"] = deal("8S 5D KD, 8H JC", dealer)
    return rounds
