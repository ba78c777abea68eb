"""What a player can meet in a house. A setting that cannot apply is not taught."""

from dataclasses import dataclass
from typing import Self

from tables.blackjack.house.house_rules import House
from tables.blackjack.options import can_double_into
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
        return cls(
            hole_card=hole_card,
            split=rules.max_split_hands > 1,
            resplit=rules.max_split_hands > 2,
            insurance=rules.insurance and most_insurance(rules, house.limits.most) > 0,
            even_money=rules.even_money,
            surrender=rules.surrender != "none",
            surrender_offer=rules.surrender == "early" and hole_card,
            premiums=bool(rules.premiums),
            premium_by_doubling=any(can_double_into(rules, name) for name in rules.premiums),
            side_bets=bool(rules.side_bets),
        )
