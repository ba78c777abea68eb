"""The return of a side bet on the dealer's hand.

It takes the steps of the engine's `suit_counting`, but for all hands at once and in floats. For
lines that tangle many ranks and suits, that is several times as fast.
"""

from functools import cache, lru_cache
from math import perm
from typing import NamedTuple

import numpy as np

from tables.blackjack.cards import DECK, RANKS, SUITS
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import MOST_LINES, SideBet
from tables.blackjack.side_bets.dealer_hands import Lines, lines_of, prospects
from tables.blackjack.side_bets.dealer_ranks import dealer_ranks
from tables.blackjack.side_bets.suit_counting import ALL_LINES, IN_EVERY_SUIT, MADE_AT, SuitCounter

from .multisets import Floats, Ints

# Enough to count the aces of the dealer's longest hand.
_BITS = 4
_SHIFTS = [MOST_LINES * number for number in range(len(SUITS))]
# The place of the best of some lines.
_BEST = np.array([(lines & -lines).bit_length() - 1 for lines in range(ALL_LINES + 1)])


class _Hands(NamedTuple):
    """`to_come` counts the cards that have no suit yet, with the next rank's in its lowest bits."""

    prospects: Ints
    to_come: Ints
    chances: Floats


def average_return(bet: SideBet, rules: Rules) -> float:
    chances = _chances(lines_of(bet), rules.decks, rules.dealer_hits_soft_17)
    return float(chances @ [float(line.pays.multiple) for line in bet.by_precedence])


@lru_cache(maxsize=64)
def _chances(lines: Lines, decks: int, hits_soft_17: bool) -> Floats:
    counter, finished = SuitCounter(lines, decks), dealer_ranks(hits_soft_17).finished
    to_come, sizes, orders = _finishes(hits_soft_17)
    draws = np.array([float(perm(len(DECK) * decks, size)) for size in range(sizes.max() + 1)])
    at_first = np.array(list(map(prospects(counter), finished, finished.values())))
    hands = _Hands(at_first, to_come, orders / draws[sizes])
    for rank in reversed(RANKS):
        hands = _with_suits(_merged(hands, counter), counter, rank)
    paid = _having_made(hands.prospects, counter.of_all_cards * IN_EVERY_SUIT) >> MADE_AT
    return np.bincount(paid, hands.chances, MOST_LINES)[: len(lines)].astype(np.float64)


@cache
def _finishes(hits_soft_17: bool) -> tuple[Ints, Ints, Ints]:
    """The cards of each, their number, and its orders."""
    unit = {rank: 1 << _BITS * place for place, rank in enumerate(reversed(RANKS))}
    finished = dealer_ranks(hits_soft_17).finished
    return (
        np.array([sum(map(unit.__getitem__, ranks)) for ranks in finished]),
        np.array([len(ranks) for ranks in finished]),
        np.array([finish.orders for finish in finished.values()]),
    )


def _with_suits(hands: _Hands, counter: SuitCounter, rank: str) -> _Hands:
    """Each hand, for each way in which its cards of this rank can have suits."""
    copies, to_come = hands.to_come % 2**_BITS, hands.to_come >> _BITS
    parts = [(hands.prospects[copies == 0], to_come[copies == 0], hands.chances[copies == 0])]
    for count in range(1, copies.max(initial=0) + 1):
        if effects := counter.effects(rank * count):
            rows, (kept, making) = copies == count, np.array(list(effects)).T
            after = _having_made(hands.prospects[rows, None] & kept, making)
            chances = np.outer(hands.chances[rows], np.array(list(effects.values()), float))
            parts.append((after.ravel(), to_come[rows].repeat(len(kept)), chances.ravel()))
    return _Hands(*map(np.concatenate, zip(*parts, strict=True)))


def _having_made(prospects: Ints, making: Ints | int) -> Ints:
    made = prospects & making
    made |= made >> 2 * MOST_LINES
    best = _BEST[(made | made >> MOST_LINES) & ALL_LINES]
    better = ((1 << best.clip(0)) - 1) * IN_EVERY_SUIT
    return np.where(best < 0, prospects, prospects & better | best << MADE_AT)


def _merged(hands: _Hands, counter: SuitCounter) -> _Hands:
    """Those that differ only by an exchange of suits, or of colours, become one."""
    prospects, places = np.unique(hands.prospects, return_inverse=True)
    suits = np.sort((prospects[:, None] >> _SHIFTS & ALL_LINES).reshape(-1, 2, 2))
    colors = np.sort(suits @ [1, 1 << MOST_LINES]) @ [1, 1 << 2 * MOST_LINES]
    in_any_order = np.sort(suits.reshape(-1, len(SUITS))) @ (1 << np.array(_SHIFTS))
    plainest = np.where(prospects & counter.by_color * IN_EVERY_SUIT, colors, in_any_order)
    prospects, kinds = np.unique(prospects >> MADE_AT << MADE_AT | plainest, return_inverse=True)
    to_come, rests = np.unique(hands.to_come, return_inverse=True)
    keys, places = np.unique(kinds[places] * len(to_come) + rests, return_inverse=True)
    kinds, rests = np.divmod(keys, len(to_come))
    return _Hands(
        prospects[kinds], to_come[rests], np.bincount(places, hands.chances).astype(float)
    )
