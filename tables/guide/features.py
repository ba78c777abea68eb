"""What a player can meet in a house. A setting that cannot apply is not taught."""

from dataclasses import dataclass
from typing import Self

from tables.blackjack.house.house_rules import House
from tables.blackjack.payouts import most_insurance


@dataclass(frozen=True)
class Features:
    hole_card: bool
    split: bool
    resplit: bool
    insurance: bool
    even_money: bool
    surrender: bool
    surrender_offer: bool
    premiums: bool
    premium_by_doubling: bool
    side_bets: bool

    @classmethod
    def of(cls, house: House) -> Self:
        rules = house.rules
        hole_card = rules.hole_card == "peek"
        three_card_premium = bool(rules.six_seven_eight or rules.triple_seven)
        return cls(
            hole_card=hole_card,
            split=rules.max_split_hands > 1,
            resplit=rules.max_split_hands > 2,
            insurance=rules.insurance and most_insurance(rules, house.limits.most) > 0,
            even_money=rules.even_money,
            surrender=rules.surrender != "none",
            surrender_offer=rules.surrender == "early" and hole_card,
            premiums=bool(rules.premiums),
            # Any two cards of 6-7-8 or 7-7-7 total more than 11.
            premium_by_doubling=three_card_premium and rules.double_on == "any",
            side_bets=bool(rules.side_bets),
        )
