"""What awaits a hand that takes no more cards."""

from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from .dealer import Dealer, dealer_for
from .elsewhere import NOTHING_ELSEWHERE, Elsewhere, chance_per_way
from .hands import all_hands
from .multisets import ACE, TEN, VALUES, Floats, Ints, ratio
from .stock import Stock


class Outlook(NamedTuple):
    """By hand and up card: the chances of that up card, of its blackjack, and that play counts.

    `standing` is what a unit stake gets back from the dealer's other hands.
    """

    up: Floats
    blackjack: Floats
    live: Floats
    standing: Floats

    @classmethod
    def of(cls, dealer: Dealer, held: Ints, elsewhere: Elsewhere, *, peek: bool) -> Self:
        """Times the chance of the hand, in one order, and of the cards that lie elsewhere."""
        hands, stock, value = all_hands(), dealer.stock, elsewhere.value
        counts, per_way = hands.counts[held], chance_per_way(stock, elsewhere)
        alike, size = counts[:, value, None], hands.size[held, None]
        left = np.array(stock.counts) - counts
        ways = stock.ways_to_draw(counts)[:, None] * left
        up = ways * per_way[alike + np.equal(VALUES, value), size + 1]
        blackjack = np.zeros_like(up)
        blackjack[:, [ACE, TEN]] = (
            ways[:, [ACE]] * left[:, [TEN]] * per_way[alike + (value in {ACE, TEN}), size + 2]
        )
        standing = 2 * (up - blackjack) - dealer.shortfall(held, elsewhere)
        return cls(up, blackjack, up - blackjack if peek else up, standing)


@lru_cache(maxsize=4)
def outlook_given_hand(stock: Stock, hits_soft_17: bool, *, peek: bool) -> Outlook:
    """For every hand, with no other card gone. All zero for a hand that the shoe cannot deal."""
    hands, dealer = all_hands(), dealer_for(stock, hits_soft_17)
    with_hand = Outlook.of(dealer, np.arange(hands.bust), NOTHING_ELSEWHERE, peek=peek)
    chance = stock.chance_in_order(hands.counts)[:, None]
    return Outlook(*(ratio(part, chance) for part in with_hand))
