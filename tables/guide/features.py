"""What a player can meet in a house. A setting that cannot apply is not taught."""

from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Offer
from tables.blackjack.options import can_double_into
from tables.blackjack.side_bets.bets import LooksAt


class Features:
    def __init__(self, house: House) -> None:
        rules = house.rules
        self.hole_card = rules.has_hole_card
        self.peek = rules.ever_peeks
        self.split = rules.max_split_hands > 1
        self.resplit = rules.max_split_hands > 2
        self.insurance = makes_offer(house, Offer.INSURANCE)
        self.even_money = makes_offer(house, Offer.EVEN_MONEY)
        self.surrender = rules.surrender != "none"
        self.surrender_offer = makes_offer(house, Offer.EARLY_SURRENDER)
        self.premiums = bool(rules.premiums)
        self.premium_by_doubling = any(can_double_into(rules, n) for n in rules.payable_premiums)
        self.side_bets = bool(rules.side_bets)
        bets = rules.side_bets.values()
        self.waiting_side_bets = any(bet.can_wait for bet in bets)
        self.side_bets_settled_at_once = any(bet.cards is not LooksAt.DEALER for bet in bets)
        self.bets_on_the_dealer = any(bet.cards is LooksAt.DEALER for bet in bets)
        self.waiting_busts = rules.blackjack_takes == "one_bet" and not rules.always_peeks
        self.backers = rules.bettors_per_spot - 1
        self.shuffler = house.shuffler == "continuous"
        self.burn = 0 if self.shuffler else house.burn
        self.relief_burn = house.procedure.burn_at_relief
