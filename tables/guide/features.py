"""What a player can meet in a house. A setting that cannot apply is not taught."""

from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Offer
from tables.blackjack.options import can_double_into


class Features:
    def __init__(self, house: House) -> None:
        rules = house.rules
        self.hole_card = rules.has_hole_card
        self.peek = rules.ever_peeks
        self.split = rules.max_split_hands > 1
        self.resplit = rules.max_split_hands > 2
        self.insurance = makes_offer(house, Offer.INSURANCE)
        self.even_money = rules.even_money
        self.surrender = rules.surrender != "none"
        self.surrender_offer = makes_offer(house, Offer.EARLY_SURRENDER)
        self.premiums = bool(rules.premiums)
        self.premium_by_doubling = any(can_double_into(rules, name) for name in rules.premiums)
        self.side_bets = bool(rules.side_bets)
