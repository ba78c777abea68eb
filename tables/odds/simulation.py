"""Rounds on one spot, dealt by the engine and played by the strategy."""

import hashlib
from dataclasses import dataclass, replace
from itertools import islice
from math import lcm
from typing import NamedTuple

from tables.blackjack import dealer
from tables.blackjack.cards import DECK, Card
from tables.blackjack.money import HALF, Amount
from tables.blackjack.moves import Bet
from tables.blackjack.round import Round
from tables.blackjack.rules import Rules
from tables.blackjack.shoe import Shoe
from tables.blackjack.shuffle import picked
from tables.blackjack.steps import CLOSE_BETS

from .strategy import Strategy

_SPOT = 1
# Enough for nearly every round.
_CARDS_AT_A_TIME = 12


class CutCard(NamedTuple):
    burn: int
    penetration: int


def unrounded_bet(rules: Rules) -> Amount:
    """A bet for which every payout, and the half of a surrender, is a whole number of chips."""
    all_odds = (HALF, rules.blackjack_pays, *rules.premiums.values())
    return rules.smallest_chip * lcm(*(odds.stake for odds in all_odds))


@dataclass(frozen=True)
class Simulation:
    """An endless row of numbered shoes. With no cut card, each deals one round."""

    strategy: Strategy
    seed: int
    cut_card: CutCard | None

    @property
    def bet(self) -> Amount:
        return unrounded_bet(self.strategy.rules)

    def play_shoes(self, numbers: range) -> list[list[Amount]]:
        """The net of each round, by shoe. A shoe depends only on the seed and its number."""
        rules = replace(self.strategy.rules, min_bet=None, max_bet=None)
        bet = Bet(_SPOT, self.bet)
        seeds = (hashlib.sha256(f"{self.seed}:{number}".encode()).digest() for number in numbers)
        if self.cut_card is None:
            return [[self._play_fresh(rules, bet, seed)] for seed in seeds]
        return [self._play_to_cut_card(rules, bet, seed, self.cut_card) for seed in seeds]

    def _play_to_cut_card(self, rules: Rules, bet: Bet, seed: bytes, cut: CutCard) -> list[Amount]:
        nets, position = [], 0
        while True:
            shoe = Shoe.from_seed(
                seed, rules.decks, burn=cut.burn, penetration=cut.penetration, position=position
            )
            round = self._play(rules, bet, shoe)
            nets.append(round.spot(_SPOT).net)
            if round.shoe.cut_card_is_out:
                return nets
            position = round.shoe.position

    def _play_fresh(self, rules: Rules, bet: Bet, seed: bytes) -> Amount:
        """Shuffle only a few cards. A round that runs out is played again, with more behind."""
        order = picked(DECK * rules.decks, seed, "shoe")
        cards: tuple[Card, ...] = ()
        while True:
            cards += tuple(islice(order, _CARDS_AT_A_TIME))
            round = self._play(rules, bet, Shoe(cards))
            if not round.is_void:
                return round.spot(_SPOT).net

    def _play(self, rules: Rules, bet: Bet, shoe: Shoe) -> Round:
        round = dealer.play(dealer.start(rules, shoe), bet, CLOSE_BETS)
        while not round.is_over:
            move = self.strategy.best(round.up_card, round.spot(_SPOT), round.choices[0])
            round = dealer.play(round, move)
        return round
