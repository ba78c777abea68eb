"""The exact value of splitting a pair, and splitting again whenever that is allowed.

Each hand is played for its own cards. So the cards that the other hands draw average out, and all
that matters of them is whether their second cards matched the pair. "Did not match" is "any card"
less "matched", which makes every case a sum of simple ones: a hand with some pair cards gone.
"""

from collections import defaultdict
from functools import cache, lru_cache

import numpy as np

from tables.blackjack.rules import Rules

from .dealer import dealer_for
from .elsewhere import Elsewhere
from .multisets import ACE, TEN, VALUES, Floats, falling, ratio
from .outlook import Outlook
from .play import Role, Terms
from .split_hands import ANY, MATCHED, STARTS, hands_reached
from .stock import Stock

# With four hands: two resplits and two second cards that did not match, before the last hand.
_MOST_MATCHES = 5


@cache
def _cases(most_hands: int) -> dict[Role, Floats]:
    """By role, `[start, matches]`: how often that simple case counts, before its chance."""
    cases = {role: np.zeros((2, _MOST_MATCHES)) for role in (Role.FIRST_SPLIT, Role.LATER_SPLIT)}

    def deal(waiting: int, hands: int, past: Floats) -> None:
        if not waiting:
            return
        counted = cases[Role.FIRST_SPLIT if waiting == hands else Role.LATER_SPLIT]
        counted[ANY] += past
        if hands == most_hands:
            deal(waiting - 1, hands, past)
            return
        counted[MATCHED] -= past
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
    """`[pair, start, matches]`: each case's count, over the chance of being dealt the pair."""
    values, kinds = np.array(stock.counts), np.array(matching_cards(rules, stock))
    # The chance that cards of the pair's value are also of its kind: 1, but for tens by rank.
    alike = ratio(falling(kinds - 2, _MOST_MATCHES), falling(values - 2, _MOST_MATCHES))
    given_pair = ratio(alike, stock.chance_in_order(2 * np.eye(10, dtype=np.int64))[:, None])
    scale = np.stack([given_pair[:, start : start + _MOST_MATCHES] for start in STARTS], axis=1)
    usual = _cases(rules.max_split_hands)
    aces = usual if rules.resplit_aces else _cases(2)
    weights: dict[Terms, Floats] = defaultdict(lambda: np.zeros_like(scale))
    for role in usual:
        counted = np.stack([(aces if pair == ACE else usual)[role] for pair in VALUES])
        weights[Terms.of(rules, role)] += counted * scale
    return weights


def split_values(rules: Rules, stock: Stock) -> Floats:
    """`[pair, up]`: the net of all the hands where play counts, times the up card's chance."""
    hits_soft_17, net = rules.dealer_hits_soft_17, np.zeros((10, 10))
    for terms, weights in _weights(rules, stock).items():
        for pair, start in np.argwhere(weights.any(axis=2)).tolist():
            # The pair's other card always lies elsewhere, so no case has none there.
            elsewhere = Elsewhere(pair, (0.0, *weights[pair, start].tolist()))
            net[pair] += _net(stock, hits_soft_17, terms, rules.hit_split_aces, start, elsewhere)
    return net


@lru_cache(maxsize=1024)
def _net(
    stock: Stock,
    hits_soft_17: bool,
    terms: Terms,
    hit_split_aces: bool,
    start: int,
    elsewhere: Elsewhere,
) -> Floats:
    reached = hands_reached(stock, hits_soft_17, terms, hit_split_aces)[elsewhere.value, start]
    held = reached.held
    outlook = Outlook.of(dealer_for(stock, hits_soft_17), held, elsewhere, peek=terms.peek)
    by_hand = (
        reached.standing * terms.ending(outlook, held)
        + reached.doubled * 2 * terms.ending(outlook, held, doubled=True)
        - reached.staked * outlook.live
    )
    net: Floats = by_hand.sum(axis=0)
    return net
