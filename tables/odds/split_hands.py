"""The hands that a split card can become, when each is played for its own cards."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from .finishes import DealerRules
from .hands import all_hands
from .multisets import ACE, VALUES, Floats, Ints
from .play import best_play
from .stock import Stock
from .terms import Terms

# How a split hand starts: with any second card, or with one that matched the pair.
ANY, MATCHED = STARTS = range(2)


class Reached(NamedTuple):
    """By hand and up card: in how many orders of its cards it stands, or ends a double.

    `staked` counts the stakes that are put down on it. `drawing` is for the hands of `drew`: in how
    many orders each takes a card, by a hit or a double.
    """

    held: Ints
    staked: Floats
    standing: Floats
    doubled: Floats
    drew: Ints
    drawing: Floats


@lru_cache(maxsize=4)
def hands_reached(
    stock: Stock, dealer_rules: DealerRules, terms: Terms, hit_split_aces: bool
) -> dict[tuple[int, int], Reached]:
    """By pair and start. All are walked together, a card at a time, as keys that hold all three."""
    hands, play = all_hands(), best_play(stock, dealer_rules, terms)
    shape = (len(VALUES), len(STARTS), hands.bust)
    is_dealt = np.zeros(shape, dtype=bool)
    for pair in VALUES:
        is_dealt[pair, ANY, hands.dealt[pair]] = True
        is_dealt[pair, MATCHED, hands.dealt[pair, pair]] = True
    keys, hits, doubles, levels = np.flatnonzero(is_dealt), play.hits, play.doubles, []
    playing, doubled = np.ones((len(keys), 10)), np.zeros((len(keys), 10))
    while len(keys):
        pairs, _, held = np.unravel_index(keys, shape)
        free = playing * (hit_split_aces | (pairs != ACE))[:, None]
        hitting, doubling = free * hits[held], free * doubles[held]
        staked = doubling + playing * (hands.size[held, None] == 2)
        drawing = hitting + doubling
        levels.append((keys, np.stack([staked, playing - drawing, doubled], axis=1), drawing))
        keys, drawn = _with_one_more(keys, held, np.hstack([hitting, doubling]))
        playing, doubled = np.hsplit(drawn, 2)

    keys, orders, drawing = (np.concatenate(part) for part in zip(*levels, strict=True))
    pairs, starts, held = np.unravel_index(keys, shape)
    matters, draws, reached = orders.sum(axis=(1, 2)) > 0, drawing.sum(axis=1) > 0, {}
    for pair, start in product(VALUES, STARTS):
        own = np.flatnonzero((pairs == pair) & (starts == start))
        rows, drew = own[matters[own]], own[draws[own]]
        staked, standing, doubled = orders[rows].swapaxes(0, 1)
        reached[pair, start] = Reached(
            held[rows], staked, standing, doubled, held[drew], drawing[drew]
        )
    return reached


def _with_one_more(keys: Ints, held: Ints, drawing: Floats) -> tuple[Ints, Floats]:
    """The keys after a card that does not bust, and the orders that lead to each."""
    hands = all_hands()
    draws = drawing.any(axis=1, keepdims=True)
    rows, values = np.nonzero(draws & (hands.after[held] != hands.bust))
    keys, places = np.unique(
        (keys - held)[rows] + hands.after[held[rows], values], return_inverse=True
    )
    columns = drawing.shape[1]
    cells = places[:, None] * columns + np.arange(columns)
    orders = np.bincount(cells.ravel(), drawing[rows].ravel()).astype(np.float64, copy=False)
    return keys, orders.reshape(-1, columns)
