"""Counts the dealer's finished hands that pay each line of a bet on them.

A hand is first a set of ranks. Each rank's cards then get their suits apart from the others', and
all that matters of those suits is which tests they pass. A test is a bit: one line, one group of
suits. A hand passes it if every rank does.
"""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, perm, prod
from random import Random

from ..cards import DECK, RANKS, SUITS, Card, is_two_card_21, total_of
from ..conditions import Conditions
from ..procedure import dealer_must_draw
from ..rules import Rules
from .bets import Line, SideBet

Cards = tuple[Card, ...]
# For each set of tests passed, the number of ordered draws that pass just those.
Passes = tuple[tuple[int, int], ...]

_TESTS_A_LINE = len(SUITS)
_ALL_TESTS = -1


def chances(bet: SideBet, rules: Rules) -> dict[Line, Fraction]:
    count, shoe = _count(bet, rules.decks, rules.dealer_hits_soft_17), len(DECK) * rules.decks
    found = {}
    for line, hands in count.paid.items():
        by_size: Counter[int] = Counter()
        for ranks, ways in hands.items():
            by_size[len(ranks)] += ways
        parts = (Fraction(ways, perm(shoe, size)) for size, ways in by_size.items())
        found[line] = sum(parts, Fraction())
    return found


def some_deal(bet: SideBet, line: Line, rules: Rules, random: Random) -> Cards:
    count, shoe = _count(bet, rules.decks, rules.dealer_hits_soft_17), len(DECK) * rules.decks
    hands = count.paid[line]
    weights = [ways / perm(shoe, len(ranks)) for ranks, ways in hands.items()]
    (ranks,) = random.choices(list(hands), weights)
    suits = count.some_suits(ranks, line, random)
    order = _some_order(ranks, rules.dealer_hits_soft_17, random)
    dealer = tuple(Card(rank, suits[rank].pop()) for rank in order)
    left = [card for card in DECK if dealer.count(card) < rules.decks]
    return (*random.sample(left, 2), *dealer)


@cache
def _hands(hits_soft_17: bool) -> tuple[dict[str, int], dict[str, int]]:
    """Those that draw and those that are finished, as sorted ranks, with their number of orders."""
    rules = Rules(dealer_hits_soft_17=hits_soft_17)
    drawing = {"": 1}
    finished: dict[str, int] = {}
    latest = drawing.copy()
    while latest:
        longer: Counter[str] = Counter()
        for held, orders in latest.items():
            for rank in RANKS:
                longer["".join(sorted(held + rank))] += orders
        latest = {
            ranks: orders
            for ranks, orders in longer.items()
            if dealer_must_draw(rules, total_of(_in_spades(ranks)))
        }
        drawing |= latest
        finished |= {ranks: orders for ranks, orders in longer.items() if ranks not in latest}
    return drawing, finished


def _in_spades(ranks: str) -> Cards:
    return tuple(Card(rank, "S") for rank in ranks)


def _some_order(ranks: str, hits_soft_17: bool, random: Random) -> str:
    drawing, order = _hands(hits_soft_17)[0], ""
    while ranks:
        lasts = sorted(set(ranks))
        (last,) = random.choices(lasts, [drawing.get(ranks.replace(r, "", 1), 0) for r in lasts])
        ranks, order = ranks.replace(last, "", 1), last + order
    return order


@cache
def _suitings(copies: int, decks: int) -> dict[str, int]:
    """The suits that so many cards of one rank can have, with the ordered draws of each."""
    found = {}
    for suits in combinations_with_replacement(SUITS, copies):
        each = Counter(suits).values()
        orders = factorial(copies) // prod(map(factorial, each))
        if ways := orders * prod(perm(decks, count) for count in each):
            found["".join(suits)] = ways
    return found


def _passes_test(conditions: Conditions, rank: str, held: int, in_group: int) -> bool:
    """For `of_a_kind` one rank is enough, so there the test is that this rank does not make it."""
    if conditions.of_a_kind:
        return in_group < conditions.of_a_kind
    return in_group >= (conditions.ranks.count(rank) if conditions.ranks else held)


class _Count:
    """`paid` has, for each line, the ordered draws of each set of ranks that it is paid on."""

    def __init__(self, bet: SideBet, decks: int, hits_soft_17: bool) -> None:
        self.lines, self.decks = bet.by_precedence, decks
        self._passed, self._passes = cache(self._work_out_passed), cache(self._work_out_passes)
        self._winners = cache(self._work_out_winners)
        self.paid: dict[Line, dict[str, int]] = {line: {} for line in bet.lines}
        for ranks, orders in _hands(hits_soft_17)[1].items():
            if tests := self._tests_for(ranks):
                of_ranks = (self._passes(rank, n, tests) for rank, n in Counter(ranks).items())
                for place, ways in self._winners(tests, *sorted(of_ranks)).items():
                    self.paid[self.lines[place]][ranks] = orders * ways

    def some_suits(self, ranks: str, line: Line, random: Random) -> dict[str, list[str]]:
        tests, place = self._tests_for(ranks), self.lines.index(line)
        to_come, so_far, chosen = Counter(ranks), _ALL_TESTS, {}
        while to_come:
            rank, held = to_come.popitem()
            rest = [self._passes(other, count, tests) for other, count in to_come.items()]
            options = _suitings(held, self.decks)
            after = {suits: so_far & tests & self._passed(rank, suits) for suits in options}
            weights = [
                ways * self._winners(tests, ((after[suits], 1),), *rest).get(place, 0)
                for suits, ways in options.items()
            ]
            (suits,) = random.choices(list(options), weights)
            so_far, chosen[rank] = after[suits], random.sample(suits, held)
        return chosen

    def _tests_for(self, ranks: str) -> int:
        """Of the lines that these ranks can make, down to the first that any suits will do for."""
        cards, tests = _in_spades(ranks), 0
        for place, line in enumerate(self.lines):
            conditions = line.conditions
            if conditions.dealer_blackjack and not is_two_card_21(cards):
                continue
            if conditions.hold_by_rank(cards):
                groups = conditions.suit_groups
                tests |= ((1 << len(groups)) - 1) << place * _TESTS_A_LINE
                if groups == (SUITS,):
                    break
        return tests

    def _work_out_passed(self, rank: str, suits: str) -> int:
        return sum(
            1 << place * _TESTS_A_LINE + number
            for place, line in enumerate(self.lines)
            for number, group in enumerate(line.conditions.suit_groups)
            if _passes_test(line.conditions, rank, len(suits), sum(map(suits.count, group)))
        )

    def _work_out_passes(self, rank: str, held: int, tests: int) -> Passes:
        found: Counter[int] = Counter()
        for suits, ways in _suitings(held, self.decks).items():
            found[self._passed(rank, suits) & tests] += ways
        return tuple(sorted(found.items()))

    def _work_out_winners(self, tests: int, *of_ranks: Passes) -> dict[int, int]:
        """Ordered draws, by the place of the line that is paid."""
        so_far = Counter({tests: 1})
        for passes in of_ranks:
            before, so_far = so_far, Counter()
            for passed, ways in before.items():
                for more, more_ways in passes:
                    so_far[passed & more] += ways * more_ways
        winners: Counter[int] = Counter()
        for passed, ways in so_far.items():
            if (place := self._winner(tests, passed)) is not None:
                winners[place] += ways
        return winners

    def _winner(self, tests: int, passed: int) -> int | None:
        for place, line in enumerate(self.lines):
            own = tests & ((1 << _TESTS_A_LINE) - 1) << place * _TESTS_A_LINE
            if own & (~passed if line.conditions.of_a_kind else passed):
                return place
        return None


@lru_cache(maxsize=8)
def _count(bet: SideBet, decks: int, hits_soft_17: bool) -> _Count:
    return _Count(bet, decks, hits_soft_17)
