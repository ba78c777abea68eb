"""Counts the dealer's finished hands that pay each line of a bet on them."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from math import perm
from random import Random

from ..cards import BEST_TOTAL, DECK, Card
from ..conditions import Conditions
from ..rules import Rules
from .bets import Line, SideBet
from .dealer_ranks import Finish, dealer_ranks
from .suit_counting import ByLine, Prospect, SuitCounter, count_for

Cards = tuple[Card, ...]
# By precedence. Odds and titles are no part of a count, so typing them starts no new one.
Lines = tuple[Conditions, ...]


def chances(bet: SideBet, rules: Rules) -> dict[Line, Fraction]:
    paid = _paid(lines_of(bet), rules.decks, rules.dealer_hits_soft_17)
    by_size: dict[int, ByLine] = defaultdict(int)
    for ranks, ways in paid.items():
        by_size[len(ranks)] += ways
    shoe, found = len(DECK) * rules.decks, {}
    for place, line in enumerate(bet.by_precedence):
        parts = (Fraction(count_for(place, ways), perm(shoe, n)) for n, ways in by_size.items())
        found[line] = sum(parts, Fraction())
    return {line: found[line] for line in bet.lines}


def some_deal(bet: SideBet, line: Line, rules: Rules, random: Random) -> Cards:
    lines, place = lines_of(bet), bet.by_precedence.index(line)
    hands = dealer_ranks(rules.dealer_hits_soft_17)
    weights = _weights(lines, place, rules.decks, rules.dealer_hits_soft_17)
    (ranks,) = random.choices(list(weights), list(weights.values()))
    counter = SuitCounter(lines, rules.decks)
    prospect = prospects(counter)(ranks, hands.finished[ranks])
    suits = counter.some_suits(prospect, ranks, place, random)
    dealer = tuple(Card(rank, suits[rank].pop()) for rank in hands.some_order(ranks, random))
    left = [card for card in DECK if dealer.count(card) < rules.decks]
    return (*random.sample(left, 2), *dealer)


def lines_of(bet: SideBet) -> Lines:
    return tuple(line.conditions for line in bet.by_precedence)


@lru_cache(maxsize=8)
def _paid(lines: Lines, decks: int, hits_soft_17: bool) -> dict[str, ByLine]:
    """For each set of ranks, the ordered draws that each line is paid on."""
    counter = SuitCounter(lines, decks)
    prospect_of = prospects(counter)
    paid = {
        ranks: finish.orders * counter.ways(prospect_of(ranks, finish), ranks)
        for ranks, finish in dealer_ranks(hits_soft_17).finished.items()
    }
    # It refers to itself, so it would otherwise wait for the collector.
    counter.ways.cache_clear()
    return paid


@lru_cache(maxsize=24)
def _weights(lines: Lines, place: int, decks: int, hits_soft_17: bool) -> dict[str, float]:
    return {
        ranks: count / perm(len(DECK) * decks, len(ranks))
        for ranks, ways in _paid(lines, decks, hits_soft_17).items()
        if (count := count_for(place, ways))
    }


def prospects(counter: SuitCounter) -> Callable[[str, Finish], Prospect]:
    """It asks what `Conditions.hold_by_rank` does, but once for many hands."""
    lines = counter.lines
    named = {rank for line in lines for rank in line.ranks}
    unnamed = {ord(card.rank): None for card in DECK if card.rank not in named}
    needs = [[rank * line.ranks.count(rank) for rank in set(line.ranks)] for line in lines]

    @cache
    def by_ranks(ranks: str) -> int:
        has = ranks.__contains__
        return sum(1 << place for place, runs in enumerate(needs) if all(map(has, runs)))

    @cache
    def by_shape(size: int, total: int, most_of_a_kind: int) -> int:
        return sum(
            1 << place
            for place, line in enumerate(lines)
            if (not line.count or line.count.covers(size))
            and (not line.total or line.total.covers(total))
            and (not line.dealer_blackjack or (size, total) == (2, BEST_TOTAL))
            and line.of_a_kind <= most_of_a_kind
        )

    @cache
    def of_lines(bits: int) -> Prospect:
        return counter.prospect([place for place in range(len(lines)) if bits >> place & 1])

    def prospect_of(ranks: str, finish: Finish) -> Prospect:
        shaped = by_shape(len(ranks), finish.total, finish.most_of_a_kind)
        return of_lines(shaped and shaped & by_ranks(ranks.translate(unnamed)))

    return prospect_of
