"""Hands that make a premium, or just miss it, found from its conditions. Ranks are as drawn."""

from collections.abc import Callable, Collection, Container
from functools import cache
from itertools import combinations_with_replacement
from random import Random

from .cards import RANKS, SUITS, Card, total_of
from .premiums import PREMIUMS, premiums_in

_BY_POINTS = RANKS[:10]
_MOSTLY_SMALL = "AA22334455678K"
_FOR_SIX_OR_MORE = "AA2222333445"
_USUAL_SIZES = (3, 3, 4)
_HITS_UP_TO = 16
_TRIES = 100_000


def premium_ranks(name: str, random: Random) -> str:
    premium = PREMIUMS[name]
    named, count = premium.conditions.ranks, premium.size or random.choice(_USUAL_SIZES)
    pool = _MOSTLY_SMALL if count < 6 else _FOR_SIX_OR_MORE

    def draw() -> str:
        ranks = [*named, *random.choices(pool, k=count - len(named))]
        return "".join(random.sample(ranks, count))

    return _first(draw, premium.is_made_by)


def near_miss_ranks(
    name: str, paid: Collection[str], totals: Container[int], random: Random
) -> str:
    """With one card left out or changed, so that it ends on one of `totals` and is not `paid`."""

    def draw() -> str:
        ranks = list(premium_ranks(name, random))
        ranks[random.randrange(len(ranks))] = random.choice(("", random.choice(RANKS)))
        return "".join(ranks)

    def misses(cards: tuple[Card, ...]) -> bool:
        return total_of(cards).best in totals and {name, *paid}.isdisjoint(premiums_in(cards))

    return _first(draw, misses)


@cache
def example_hand(name: str) -> tuple[Card, ...]:
    """Always the same one."""
    return _in_mixed_suits(premium_ranks(name, Random(name)))


@cache
def hands_one_short(name: str) -> tuple[tuple[Card, ...], ...]:
    """One of each size and total that the next card can make into this premium."""
    premium, found = PREMIUMS[name], {}
    for size in (premium.size - 1,) if premium.size else (2, 3):
        for ranks in combinations_with_replacement(_BY_POINTS, size):
            held = _in_mixed_suits("".join(ranks))
            if not total_of(held).is_bust and any(
                premium.is_made_by((*held, Card(rank, "S"))) for rank in _BY_POINTS
            ):
                found[size, total_of(held)] = held
    return tuple(found.values())


def _first(draw: Callable[[], str], fits: Callable[[tuple[Card, ...]], bool]) -> str:
    """Only a hand that one deck holds, and that a player might really draw to."""
    for _ in range(_TRIES):
        ranks = draw()
        cards = _in_mixed_suits(ranks)
        hit_on = (total_of(cards[:held]).best for held in range(2, len(cards)))
        if len(set(cards)) == len(cards) and max(hit_on, default=0) <= _HITS_UP_TO and fits(cards):
            return ranks
    raise LookupError("no such hand")


def _in_mixed_suits(ranks: str) -> tuple[Card, ...]:
    return tuple(
        Card(rank, SUITS[(RANKS.index(rank) + ranks[:place].count(rank)) % len(SUITS)])
        for place, rank in enumerate(ranks)
    )
