"""What a player can meet in a house. A setting that cannot apply is not taught."""

from dataclasses import dataclass
from typing import Self

from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Offer
from tables.blackjack.options import can_double_into


@dataclass(frozen=True)
class Features:
    hole_card: bool
    peek: bool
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
        return cls(
            hole_card=rules.has_hole_card,
            peek=rules.ever_peeks,
            split=rules.max_split_hands > 1,
            resplit=rules.max_split_hands > 2,
            insurance=makes_offer(house, Offer.INSURANCE),
            even_money=rules.even_money,
            surrender=rules.surrender != "none",
            surrender_offer=makes_offer(house, Offer.EARLY_SURRENDER),
            premiums=bool(rules.premiums),
            premium_by_doubling=any(can_double_into(rules, name) for name in rules.premiums),
            side_bets=bool(rules.side_bets),
        )
