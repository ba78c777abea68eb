"""What awaits a hand that takes no more cards."""

from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from tables.blackjack.cards import RANKS, SUITS, Card
from tables.blackjack.rules import Rules

from .dealer import Dealer, dealer_for
from .elsewhere import NOTHING_ELSEWHERE, Elsewhere, chance_per_way
from .finishes import DealerRules
from .hands import all_hands
from .multisets import ACE, TEN, VALUES, Floats, Ints, ratio
from .stock import Stock

UpCards = tuple[int, ...]


def unchecked_up_cards(rules: Rules) -> UpCards:
    """Those under which a blackjack may still come once the players have acted."""
    return tuple(up for up in (ACE, TEN) if not rules.peeks_under(Card(RANKS[up], SUITS[0])))


class Outlook(NamedTuple):
    """By hand and up card: the chances of that up card, of its blackjack, and that play counts.

    `unseen` is the chance of a blackjack that no peek finds. `standing` is what a unit stake gets
    back from the dealer's other hands.
    """

    up: Floats
    blackjack: Floats
    unseen: Floats
    live: Floats
    standing: Floats

    @classmethod
    def of(cls, dealer: Dealer, held: Ints, elsewhere: Elsewhere, unchecked: UpCards) -> Self:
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
        unseen = np.zeros_like(up)
        unseen[:, unchecked] = blackjack[:, unchecked]
        return cls(up, blackjack, unseen, up - (blackjack - unseen), standing)


@lru_cache(maxsize=4)
def outlook_given_hand(stock: Stock, dealer_rules: DealerRules, unchecked: UpCards) -> Outlook:
    """For every hand, with no other card gone. All zero for a hand that the shoe cannot deal."""
    hands, dealer = all_hands(), dealer_for(stock, dealer_rules)
    with_hand = Outlook.of(dealer, np.arange(hands.bust), NOTHING_ELSEWHERE, unchecked)
    chance = stock.chance_in_order(hands.counts)[:, None]
    return Outlook(*(ratio(part, chance) for part in with_hand))
