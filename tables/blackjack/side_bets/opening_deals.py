"""Counts the deals that pay each line of a bet on the spot's cards, with or without the up card.

Ranks and suits are counted apart: for three ranks, a bit stands for each way to give them suits.
"""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from math import perm, prod
from random import Random
from typing import NamedTuple

from ..cards import DECK, RANKS, SUITS, TENS, Card
from ..conditions import Conditions
from .bets import Line, LooksAt, SideBet

Cards = tuple[Card, ...]

_SUITINGS = tuple(product(SUITS, repeat=3))
_EVERY_SUITING = (1 << len(_SUITINGS)) - 1
_RANKINGS = tuple(
    "".join(two) + up for two in combinations_with_replacement(RANKS, 2) for up in RANKS
)


class _Deals(NamedTuple):
    """`ways` counts ordered draws of these three cards and the dealer's second."""

    ranks: str
    suitings: int
    is_blackjack: bool
    ways: int


def chances(bet: SideBet, decks: int) -> dict[Line, Fraction]:
    draws = perm(len(DECK) * decks, 4)
    paid = _paid(bet, decks)
    return {line: Fraction(sum(each.ways for each in paid[line]), draws) for line in bet.lines}


def some_deal(bet: SideBet, line: Line, decks: int, random: Random) -> Cards:
    paid = _paid(bet, decks)[line]
    (deals,) = random.choices(paid, [each.ways for each in paid])
    options = _dealt(deals.ranks, deals.suitings)
    (cards,) = random.choices(options, [_draws_of(each, decks) for each in options])
    dealt = (*random.sample(cards[:2], 2), cards[2])
    if not deals.is_blackjack:
        return dealt
    left = (card for card in DECK if card.rank in _completing(cards[2].rank))
    return (*dealt, random.choice([card for card in left if dealt.count(card) < decks]))


@lru_cache(maxsize=64)
def _paid(bet: SideBet, decks: int) -> dict[Line, list[_Deals]]:
    paid: dict[Line, list[_Deals]] = {line: [] for line in bet.lines}
    meeting = [
        (paid[line], line, _meeting(bet.cards, line.conditions)) for line in bet.by_precedence
    ]
    for place, ranks in enumerate(_RANKINGS):
        orders = 1 if ranks[0] == ranks[1] else 2
        for is_blackjack, holes in _hole_cards(ranks, decks, bet.can_wait):
            unpaid = _EVERY_SUITING
            for deals, line, suitings in meeting:
                won = unpaid & suitings[place]
                if won and (is_blackjack or not line.conditions.dealer_blackjack):
                    unpaid ^= won
                    if ways := orders * holes * _ways(_alike(ranks), won, decks):
                        deals.append(_Deals(ranks, won, is_blackjack, ways))
    return paid


def _completing(up: str) -> str:
    return TENS if up == "A" else "A" if up in TENS else ""


def _hole_cards(ranks: str, decks: int, do_they_count: bool) -> list[tuple[bool, int]]:
    """How many of the cards that are left give the dealer blackjack, and how many do not."""
    wanted = _completing(ranks[2]) if do_they_count else ""
    making = sum(len(SUITS) * decks - ranks.count(rank) for rank in wanted)
    return [(True, making)] * bool(making) + [(False, len(DECK) * decks - 3 - making)]


@lru_cache(maxsize=256)
def _meeting(looks_at: LooksAt, conditions: Conditions) -> tuple[int, ...]:
    """For each of _RANKINGS, the suitings that meet the conditions if the dealer has blackjack."""
    known: dict[object, int] = {}
    found = []
    for ranks in _RANKINGS:
        choices = conditions.choices_in(looks_at.among([Card(rank, "S") for rank in ranks]))
        key = choices, _alike(ranks)
        if key not in known:
            known[key] = sum(
                1 << bit
                for bit, cards in enumerate(_dealt(ranks, _EVERY_SUITING) if choices else ())
                if conditions.suits_agree(cards, choices) and conditions.match(cards[:2], cards[2])
            )
        found.append(known[key])
    return tuple(found)


@cache
def _alike(ranks: str) -> str:
    """Three ranks that are equal in the same places, which is all that suits can tell of them."""
    return "".join(RANKS[ranks.index(rank)] for rank in ranks)


def _dealt(ranks: str, suitings: int) -> list[Cards]:
    chosen = (suits for bit, suits in enumerate(_SUITINGS) if suitings >> bit & 1)
    return [tuple(map(Card, ranks, suits)) for suits in chosen]


@lru_cache(maxsize=4096)
def _ways(ranks: str, suitings: int, decks: int) -> int:
    return sum(_draws_of(cards, decks) for cards in _dealt(ranks, suitings))


def _draws_of(cards: Cards, decks: int) -> int:
    return prod(perm(decks, copies) for copies in Counter(cards).values())
