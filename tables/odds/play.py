"""The best play of one hand for its own cards.

Every value here is by up card, and is multiplied by that up card's chance. The dealer's cards can
be reckoned as drawn after the player's, since the order of unseen cards changes nothing. A peek
then only means that rounds with a dealer blackjack count for nothing in a decision, which is
exactly how it conditions the player's draws.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from .finishes import DealerRules
from .hands import all_hands
from .multisets import Flags, Floats, Ints
from .outlook import outlook_given_hand
from .stock import Stock
from .terms import Terms


@dataclass(frozen=True)
class Play:
    """By hand and up card, what each action gets back, less any added stake. Illegal is -inf."""

    stand: Floats
    hit: Floats
    double: Floats

    @property
    def doubles(self) -> Flags:
        return self.double > np.maximum(self.stand, self.hit)

    @property
    def hits(self) -> Flags:
        return (self.hit > self.stand) & ~self.doubles


@lru_cache(maxsize=8)
def best_play(stock: Stock, dealer_rules: DealerRules, terms: Terms) -> Play:
    hands, every = all_hands(), slice(None)
    outlook = outlook_given_hand(stock, dealer_rules, terms.unchecked)

    def after_a_card(rows: Ints, gains: Floats) -> Floats:
        # The player's next card has the same chances as an up card.
        mean: Floats = np.einsum("hv,hvu->hu", outlook.up[rows], gains[hands.after[rows]])
        return mean

    # Gains are over what a bust gets back, so the extra row, which is the bust hand, has none.
    stand, floor = terms.ending(outlook, every), terms.if_bust(outlook, doubled=True)
    gains = np.vstack([terms.ending(outlook, every, doubled=True) - floor, np.zeros(10)])
    hit, double = np.full_like(stand, -np.inf), np.full_like(stand, -np.inf)
    rows = np.flatnonzero(terms.may_double())
    double[rows] = 2 * (floor[rows] + after_a_card(rows, gains)) - outlook.live[rows]

    stand[terms.may_not_stand()] = -np.inf
    may_hit, floor = terms.may_hit(), terms.if_bust(outlook)
    gains = np.vstack([np.maximum(stand, double) - floor, np.zeros(10)])
    for level in reversed(hands.of_size[2:]):
        rows = level.start + np.flatnonzero(may_hit[level])
        by_hitting = after_a_card(rows, gains)
        hit[rows], gains[rows] = floor[rows] + by_hitting, np.maximum(gains[rows], by_hitting)
    return Play(stand, hit, double)
