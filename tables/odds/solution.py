"""A game solved: the value of every action, and the house edge that the best of them leave."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from tables.blackjack.cards import RANKS, SUITS, Card
from tables.blackjack.moves import Action, Offer
from tables.blackjack.options import is_offered_against
from tables.blackjack.rules import Rules

from .closed_splits import closing_chances
from .finishes import DealerRules
from .hands import all_hands
from .multisets import ACE, TEN, Floats
from .outlook import Outlook, outlook_given_hand, unchecked_up_cards
from .play import Play, best_play
from .splits import matching_cards, split_values
from .stock import Stock
from .terms import Role, Terms, first_open_hand_loses


@dataclass(frozen=True)
class Solution:
    """Values are as in `play`. `split` is by pair and up card, and -inf where there is none.

    Solutions share their arrays, so never change one.
    """

    rules: Rules
    stock: Stock
    outlook: Outlook
    plays: dict[Role, Play]
    split: Floats

    @classmethod
    def of(cls, rules: Rules, stock: Stock | None = None) -> Self:
        """`stock` replaces the rules' decks, for a shoe small enough to check by other means."""
        stock, dealer_rules = stock or Stock.of_decks(rules.decks), DealerRules.of(rules)
        outlook = outlook_given_hand(stock, dealer_rules, unchecked_up_cards(rules))
        plays = {role: best_play(stock, dealer_rules, Terms.of(rules, role)) for role in Role}
        split, pairs = np.full((10, 10), -np.inf), all_hands().dealt.diagonal()
        if rules.max_split_hands > 1:
            split = split_values(rules, stock) + outlook.live[pairs]
            if first_open_hand_loses(rules):
                split -= outlook.unseen[pairs] * (1 - closing_chances(rules, stock).of_every_hand)
        return cls(rules, stock, outlook, plays, split)

    def opening(self) -> dict[Action, Floats]:
        """`[first, second, up]`: what each first action gets back, early surrender included."""
        rules, dealt, play = self.rules, all_hands().dealt, self.plays[Role.ORIGINAL]
        up, blackjack = self.outlook.up[dealt], self.outlook.blackjack[dealt]
        surrender = (up if rules.surrender == "early" else up - blackjack) / 2
        if rules.surrender == "none":
            surrender[:] = -np.inf
        if not rules.surrender_against_ace:
            surrender[..., ACE] = -np.inf
        values = {
            Action.STAND: play.stand[dealt],
            Action.HIT: play.hit[dealt],
            Action.DOUBLE: play.double[dealt],
            Action.SPLIT: np.where(np.eye(10, dtype=bool)[..., None], self.split, -np.inf),
            Action.SURRENDER: surrender,
        }
        # A blackjack is asked nothing, except whether it takes even money.
        natural = ([ACE, TEN], [TEN, ACE])
        paid = self._blackjack_played_out()
        for card in (ACE, TEN):
            if self.takes_even_money(card):
                paid[card] = self._even_money(card)
        for action, value in values.items():
            value[natural] = paid if action is Action.STAND else -np.inf
        return values

    def takes_even_money(self, up: int) -> bool | None:
        """Whether it is worth more than playing the blackjack out. None if it is not offered."""
        if not is_offered_against(self.rules, Offer.EVEN_MONEY, Card(RANKS[up], SUITS[0])):
            return None
        return self._even_money(up) > float(self._blackjack_played_out()[up])

    def _even_money(self, up: int) -> float:
        return 2 * float(self.outlook.up[all_hands().dealt[ACE, TEN], up])

    def _blackjack_played_out(self) -> Floats:
        held = all_hands().dealt[ACE, TEN]
        up, pushed = self.outlook.up[held], self.outlook.blackjack[held]
        if self.rules.blackjack_always_wins:
            pushed = np.zeros_like(up)
        back: Floats = float(self.rules.blackjack_pays.multiple) * (up - pushed) + pushed
        return back

    def deal_chances(self) -> Floats:
        """`[first, second]`."""
        hands = all_hands()
        return self.stock.chance_in_order(hands.counts[hands.dealt])

    def house_edge(self) -> float:
        """As a share of the opening bet."""
        values = self.opening()
        best = np.max(list(values.values()), axis=0)
        # Two tens of different ranks may be no pair.
        unsplit = np.max([v[TEN, TEN] for a, v in values.items() if a is not Action.SPLIT], axis=0)
        pairs = (matching_cards(self.rules, self.stock)[TEN] - 1) / max(
            self.stock.counts[TEN] - 1, 1
        )
        best[TEN, TEN] = pairs * best[TEN, TEN] + (1 - pairs) * unsplit
        return 1 - float((self.deal_chances() * best.sum(axis=2)).sum())
