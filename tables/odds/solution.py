"""A game solved: the value of every action, and the house edge that the best of them leave."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from tables.blackjack.moves import Action
from tables.blackjack.rules import Rules

from .hands import all_hands
from .multisets import ACE, TEN, Floats
from .outlook import Outlook, outlook_given_hand
from .play import Play, Role, Terms, best_play
from .splits import matching_cards, split_values
from .stock import Stock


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
        stock, hits_soft_17 = stock or Stock.of_decks(rules.decks), rules.dealer_hits_soft_17
        outlook = outlook_given_hand(stock, hits_soft_17, peek=rules.always_peeks)
        plays = {role: best_play(stock, hits_soft_17, Terms.of(rules, role)) for role in Role}
        split = np.full((10, 10), -np.inf)
        if rules.max_split_hands > 1:
            split = split_values(rules, stock) + outlook.live[all_hands().dealt.diagonal()]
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
        if self.takes_even_money():
            paid[ACE] = self._even_money()
        for action, value in values.items():
            value[natural] = paid if action is Action.STAND else -np.inf
        return values

    def takes_even_money(self) -> bool:
        """Whether it is offered, and worth more than playing the blackjack out."""
        return self.rules.even_money and self._even_money() > float(
            self._blackjack_played_out()[ACE]
        )

    def _even_money(self) -> float:
        return 2 * float(self.outlook.up[all_hands().dealt[ACE, TEN], ACE])

    def _blackjack_played_out(self) -> Floats:
        held = all_hands().dealt[ACE, TEN]
        up, pushed = self.outlook.up[held], self.outlook.blackjack[held]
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
