"""The exact value of splitting a pair, and splitting again whenever that is allowed.

Each hand is played for its own cards. So the cards that the other hands draw average out, and all
that matters of them is whether their second cards matched the pair. "Did not match" is "any card"
less "matched", which makes every case a sum of simple ones: a hand with some pair cards gone.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tables.blackjack.rules import Rules

from .dealer import Dealer
from .hands import all_hands
from .multisets import ACE, TEN, UNITS, VALUES, Flags, Floats, Ints, counts_of, falling, ratio
from .play import Outlook, Play, Role, Terms
from .stock import Stock

# With four hands: two resplits and two second cards that did not match, before the last hand.
_MOST_MATCHES = 5
_ANY, _MATCHED = 0, 1


def _cases(most_hands: int) -> dict[Role, Floats]:
    """By role, `[start, matches]`: how often that simple case counts, before its chance."""
    cases = {role: np.zeros((2, _MOST_MATCHES)) for role in (Role.FIRST_SPLIT, Role.LATER_SPLIT)}

    def deal(waiting: int, hands: int, past: Floats) -> None:
        if not waiting:
            return
        counted = cases[Role.FIRST_SPLIT if waiting == hands else Role.LATER_SPLIT]
        counted[_ANY] += past
        if hands == most_hands:
            deal(waiting - 1, hands, past)
            return
        counted[_MATCHED] -= past
        matched = np.roll(past, 1)
        deal(waiting + 1, hands + 1, matched)
        deal(waiting - 1, hands, past - matched)

    deal(2, 2, np.eye(_MOST_MATCHES)[0])
    return cases


def matching_cards(rules: Rules, stock: Stock) -> list[int]:
    """By value: how many cards of the shoe are of one kind for a split."""
    tens = stock.counts[TEN] // (stock.ten_ranks if rules.split_by == "rank" else 1)
    return [*stock.counts[:TEN], tens]


def _weights(rules: Rules, stock: Stock) -> dict[Terms, Floats]:
    """`[pair, start, matches]`: each case's count times the chance of its matching cards."""
    longest = _MOST_MATCHES
    kinds = np.array(matching_cards(rules, stock))
    chance = ratio(falling(kinds - 2, longest), falling(np.array(sum(stock.counts) - 2), longest))
    chances = np.stack([chance[:, :-1], chance[:, 1:]], axis=1)
    usual = _cases(rules.max_split_hands)
    aces = usual if rules.resplit_aces else _cases(2)
    weights: dict[Terms, Floats] = defaultdict(lambda: np.zeros_like(chances))
    for role in usual:
        counted = np.stack([(aces if pair == ACE else usual)[role] for pair in VALUES])
        weights[Terms.of(rules, role)] += counted * chances
    return weights


class _Orders(NamedTuple):
    """`[hand, pair, start, up]`: in how many orders of its cards a split hand comes to each."""

    staked: Floats
    standing: Floats
    doubled: Floats


def _orders(rules: Rules, play: Play) -> _Orders:
    hands = all_hands()
    two, three = hands.of_size[2], hands.of_size[3]
    reached = np.zeros((hands.bust, 10, 2, 10))
    for pair in VALUES:
        reached[hands.dealt[pair], pair, _ANY] = 1
        reached[hands.dealt[pair, pair], pair, _MATCHED] = 1
    may_draw = np.ones((10, 1, 1), dtype=bool)
    may_draw[ACE] = rules.hit_split_aces

    def draw(rows: Ints, decides: Flags, into: Floats) -> Floats:
        drawing: Floats = reached[rows] * (decides[rows, None, None] & may_draw)
        reached[rows] -= drawing
        for after in hands.after[rows].T:
            fits = after != hands.bust
            into[after[fits]] += drawing[fits]
        return drawing

    staked, doubled = reached[: two.stop].copy(), np.zeros_like(reached[: three.stop])
    staked[two] += draw(np.arange(two.start, two.stop), play.doubles, doubled)
    hits, rows = play.hits, np.arange(two.start, two.stop)
    while len(rows := rows[hits[rows].any(axis=1)]):
        drawn = np.flatnonzero(draw(rows, hits, reached).any(axis=(1, 2, 3)))
        rows = np.setdiff1d(hands.after[rows[drawn]], [hands.bust])
    return _Orders(staked, reached, doubled)


def split_values(rules: Rules, stock: Stock, dealer: Dealer, plays: Mapping[Terms, Play]) -> Floats:
    """`[pair, up]`: the net of all the hands where play counts, times the up card's chance."""
    hands, one_of = all_hands(), np.eye(10, dtype=np.int64)
    # [pair, start, matches]: the chance of the pair cards that a case takes as given.
    given = 2 + np.arange(2)[:, None] + np.arange(_MOST_MATCHES)
    chance_given = stock.chance_in_order(given[None, :, :, None] * one_of[:, None, None])

    def weigh(orders: Floats, weights: Floats) -> tuple[Floats, Outlook, Ints]:
        """One row for each hand, pair and number of matches that can occur."""
        held, pairs = np.nonzero(orders.reshape(len(orders), 10, -1).any(axis=2))
        row, matches = np.nonzero(weights.any(axis=1)[pairs])
        held, pairs = held[row], pairs[row]
        gone = hands.codes[held] + (1 + matches) * UNITS[pairs]
        chance = stock.chance_in_order(counts_of(gone))
        scale = ratio(weights, chance_given)[pairs, :, matches] * chance[:, None]
        weight = np.einsum("rs,rsu->ru", scale, orders[held, pairs])
        return weight, Outlook.of(rules, stock, dealer, held, gone), pairs

    net = np.zeros((10, 10))
    for terms, weights in _weights(rules, stock).items():
        orders = _orders(rules, plays[terms])
        weight, outlook, pairs = weigh(orders.standing, weights)
        net += one_of[pairs].T @ (weight * outlook.ending(rules, terms))
        weight, outlook, pairs = weigh(orders.doubled, weights)
        net += one_of[pairs].T @ (weight * 2 * outlook.ending(rules, terms, doubled=True))
        weight, outlook, pairs = weigh(orders.staked, weights)
        net -= one_of[pairs].T @ (weight * outlook.live)
    return net
