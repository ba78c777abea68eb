"""Every card is as likely at every place, by a chi-square test over fixed seeds."""

import random
from collections import Counter
from math import sqrt
from statistics import NormalDist

import pytest

from tables.blackjack import shuffle
from tables.blackjack.cards import DECK
from tables.blackjack.shoe import shoe_order

# A fair shuffle falls outside each bound for one choice of seeds in a million. The lower bound
# catches counts that are too even to be random.
TAIL = 1e-6


def chi_square(shuffle_with, shuffles):
    """The statistic for the table of places by cards, and its two bounds."""
    rng, counts = random.Random(21), Counter()
    for _ in range(shuffles):
        order = shuffle_with(rng.randbytes(32))
        counts.update(enumerate(order))
    places, expected = len(order), shuffles / len(DECK)
    pearson = sum((counts[p, card] - expected) ** 2 for p in range(places) for card in DECK)
    # A shuffle draws without replacement, which inflates Pearson's sum by places / (places - 1).
    statistic = pearson / expected * (places - 1) / places
    freedom = (places - 1) * (len(DECK) - 1)
    return quantile(TAIL, freedom), statistic, quantile(1 - TAIL, freedom)


def quantile(probability, freedom):
    """Wilson and Hilferty's approximation, which is very close at thousands of degrees."""
    variance = 2 / (9 * freedom)
    return freedom * NormalDist(1 - variance, sqrt(variance)).inv_cdf(probability) ** 3


@pytest.mark.parametrize(("decks", "shuffles"), [(1, 6000), (6, 1000)])
def test_each_card_is_as_likely_at_each_place(decks, shuffles):
    low, statistic, high = chi_square(lambda seed: shoe_order(seed, decks), shuffles)
    assert low < statistic < high


def swap_with_any(seed):
    order, words = list(DECK), shuffle._words(seed, "shoe")
    for last in range(len(order) - 1, -1, -1):
        other = shuffle._below(len(order), words)
        order[last], order[other] = order[other], order[last]
    return order


def test_the_same_test_fails_a_naive_shuffle_on_the_same_random_words():
    _, statistic, high = chi_square(swap_with_any, 6000)
    assert statistic > high
