"""Every hand of the dealer's, as a string of its ranks from the king down to the ace."""

from collections import defaultdict
from functools import cache
from random import Random
from typing import NamedTuple

from ..cards import RANKS, TENS, Card, Total, total_of
from ..procedure import dealer_must_draw
from ..rules import Rules

_AS_TENS = str.maketrans(TENS, "T" * len(TENS))


class Finish(NamedTuple):
    orders: int
    total: int
    most_of_a_kind: int


class DealerRanks(NamedTuple):
    """`drawing` has the number of orders in which each unfinished hand can be drawn."""

    drawing: dict[str, int]
    finished: dict[str, Finish]

    def some_order(self, ranks: str, random: Random) -> str:
        order = ""
        while ranks:
            lasts = sorted(set(ranks))
            weights = [self.drawing.get(ranks.replace(last, "", 1), 0) for last in lasts]
            (last,) = random.choices(lasts, weights)
            ranks, order = ranks.replace(last, "", 1), last + order
        return order


@cache
def dealer_ranks(hits_soft_17: bool) -> DealerRanks:
    rules, cards = Rules(dealer_hits_soft_17=hits_soft_17), {r: Card(r, "S") for r in RANKS}
    found, latest = DealerRanks({}, {}), {"": 1}

    @cache
    def total(ranks: str) -> Total:
        return total_of([cards[rank] for rank in ranks])

    while latest:
        found.drawing.update(latest)
        longer: dict[str, int] = defaultdict(int)
        for held, orders in latest.items():
            lower = held
            for rank in reversed(RANKS):
                lower = lower.lstrip(rank)
                longer[held.removesuffix(lower) + rank + lower] += orders
        latest = {}
        for ranks, orders in longer.items():
            if dealer_must_draw(rules, made := total(ranks.translate(_AS_TENS))):
                latest[ranks] = orders
            else:
                found.finished[ranks] = Finish(orders, made.best, max(map(ranks.count, ranks)))
    return found
