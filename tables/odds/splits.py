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
from .finishes import DealerRules
from .hands import all_hands
from .multisets import ACE, TEN, VALUES, Floats, falling, ratio
from .outlook import Outlook
from .split_hands import ANY, MATCHED, STARTS, hands_reached
from .stock import Stock
from .terms import SPLIT_ROLES, Role, Terms

# With four hands: two resplits and two second cards that did not match, before the last hand.
MOST_MATCHES = 5


@cache
def _cases(most: int) -> dict[Role, Floats]:
    """By role, `[start, matches]`: how often that simple case counts, before its chance."""
    cases = {role: np.zeros((2, MOST_MATCHES)) for role in SPLIT_ROLES}

    def deal(waiting: int, hands: int, past: Floats) -> None:
        if not waiting:
            return
        counted = cases[Role.FIRST_SPLIT if waiting == hands else Role.LATER_SPLIT]
        counted[ANY] += past
        if hands == most:
            deal(waiting - 1, hands, past)
            return
        counted[MATCHED] -= past
        matched = np.roll(past, 1)
        deal(waiting + 1, hands + 1, matched)
        deal(waiting - 1, hands, past - matched)

    deal(2, 2, np.eye(MOST_MATCHES)[0])
    return cases


def matching_cards(rules: Rules, stock: Stock) -> list[int]:
    """By value: how many cards of the shoe are of one kind for a split."""
    tens = stock.counts[TEN] // (stock.ten_ranks if rules.split_by == "rank" else 1)
    return [*stock.counts[:TEN], tens]


def most_hands(rules: Rules, pair: int) -> int:
    return rules.max_split_hands if pair != ACE or rules.resplit_aces else 2


def chances_alike(rules: Rules, stock: Stock) -> Floats:
    """`[pair, cards]`: that cards of the pair's value are of its kind. 1, but for tens by rank."""
    values, kinds = np.array(stock.counts), np.array(matching_cards(rules, stock))
    return ratio(falling(kinds - 2, MOST_MATCHES), falling(values - 2, MOST_MATCHES))


def case_scales(rules: Rules, stock: Stock) -> Floats:
    """`[pair, start, matches]`: what makes a case's chance one that is given the pair."""
    dealt = stock.chance_in_order(2 * np.eye(10, dtype=np.int64))
    given_pair = ratio(chances_alike(rules, stock), dealt[:, None])
    return np.stack([given_pair[:, start : start + MOST_MATCHES] for start in STARTS], axis=1)


def _weights(rules: Rules, stock: Stock) -> dict[Terms, Floats]:
    """`[pair, start, matches]`: each case's count, over the chance of being dealt the pair."""
    scale = case_scales(rules, stock)
    weights: dict[Terms, Floats] = defaultdict(lambda: np.zeros_like(scale))
    for role in SPLIT_ROLES:
        counted = np.stack([_cases(most_hands(rules, pair))[role] for pair in VALUES])
        weights[Terms.of(rules, role.as_played(rules))] += counted * scale
    return weights


def split_values(rules: Rules, stock: Stock) -> Floats:
    """`[pair, up]`: the net of all the hands where play counts, times the up card's chance.

    It leaves out a bet that the first open hand loses, which is no one hand's affair.
    """
    net = np.zeros((10, 10))
    for terms, weights in _weights(rules, stock).items():
        for pair, start in np.argwhere(weights.any(axis=2)).tolist():
            net[pair] += net_of_cases(rules, stock, terms, terms, pair, start, weights[pair, start])
    return net


def net_of_cases(
    rules: Rules, stock: Stock, played: Terms, paid: Terms, pair: int, start: int, weights: Floats
) -> Floats:
    """By up card, for a hand that is played on some terms and paid on those or others."""
    # The pair's other card always lies elsewhere, so no case has none there.
    elsewhere = Elsewhere(pair, (0.0, *weights.tolist()))
    return _net(stock, DealerRules.of(rules), played, paid, rules.hit_split_aces, start, elsewhere)


@lru_cache(maxsize=1024)
def _net(
    stock: Stock,
    dealer_rules: DealerRules,
    played: Terms,
    paid: Terms,
    hit_split_aces: bool,
    start: int,
    elsewhere: Elsewhere,
) -> Floats:
    reached = hands_reached(stock, dealer_rules, played, hit_split_aces)[elsewhere.value, start]
    held = reached.held
    outlook = Outlook.of(dealer_for(stock, dealer_rules), held, elsewhere, paid.unchecked)
    by_hand = (
        reached.standing * paid.ending(outlook, held)
        + reached.doubled * 2 * paid.ending(outlook, held, doubled=True)
        - reached.staked * outlook.live
    )
    if paid.busts_wait:
        # Bust hands are not listed: they are those that start, or double, and end in no other way.
        starting = all_hands().size[held, None] == 2
        doubling = reached.staked - starting
        by_hand += (starting - doubling - reached.standing) * paid.if_bust(outlook)
        by_hand += 2 * (doubling - reached.doubled) * paid.if_bust(outlook, doubled=True)
    net: Floats = by_hand.sum(axis=0)
    return net
