"""The deals that make each line of a side bet, found from its conditions: counts and examples."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, permutations, product
from math import perm, prod
from random import Random

from ..cards import DECK, RANKS, SUITS, Card
from ..conditions import Conditions
from .bets import Line, LooksAt, SideBet, by_precedence

Cards = tuple[Card, ...]

# Examples take the earliest that will do, so the first three are far apart.
_RANKS_BY_PREFERENCE = "9Q2783456TJKA"
# Each renames SUITS so that two suits of one colour still share a colour.
_SUIT_RENAMINGS = ("SHDC", "CDHS", "HSCD", "DCSH")


@lru_cache(maxsize=256)
def _deals(looks_at: LooksAt, conditions: Conditions) -> tuple[Cards, ...]:
    """No condition names a suit or tells the cards apart by place.

    So each of these stands for every order of its ranks, under every renaming of the suits.
    """
    every = (
        tuple(map(Card, ranks, ("H", *suits)))
        for ranks in combinations_with_replacement(_RANKS_BY_PREFERENCE, looks_at.size)
        for suits in product(SUITS, repeat=looks_at.size - 1)
    )
    return tuple(filter(conditions.hold_for, every))


@lru_cache(maxsize=16384)
def _ways(deal: Cards, decks: int) -> int:
    """How many draws from a fresh shoe the deal stands for."""
    orders = len(set(permutations(card.rank for card in deal)))
    draws = prod(perm(decks, copies) for copies in Counter(deal).values())
    return len(_SUIT_RENAMINGS) * orders * draws


@lru_cache(maxsize=256)
def chances(bet: SideBet, decks: int) -> Mapping[Line, Fraction]:
    """Of being paid at each line, off the top of a fresh shoe."""
    found: dict[Line, Fraction] = {}
    paid: set[Cards] = set()
    for line in by_precedence(bet.lines):
        deals = set(_deals(bet.cards, line.conditions)) - paid
        ways = sum(_ways(deal, decks) for deal in deals)
        found[line] = Fraction(ways, perm(len(DECK) * decks, bet.cards.size))
        paid |= deals
    return found


def average_return(bet: SideBet, decks: int) -> Fraction:
    """For a stake of 1."""
    return sum((p * line.pays.multiple for line, p in chances(bet, decks).items()), Fraction())


def paying_lines(bet: SideBet, decks: int) -> list[Line]:
    """The lines at which some deal is paid."""
    chance_of = chances(bet, decks)
    return [line for line in bet.lines if chance_of[line]]


def changes_a_payout(bet: SideBet, line: Line, decks: int) -> bool:
    without = bet.paying({other.name: other.pays for other in bet.lines if other != line})
    return average_return(without, decks) < average_return(bet, decks)


def decks_for(cards: Cards) -> int:
    return max(map(cards.count, cards))


@lru_cache(maxsize=256)
def plainest_deal(bet: SideBet, line: Line) -> Cards:
    """Of those that need the fewest decks, one that makes as few other lines as it can."""
    plainest = min(
        _deals(bet.cards, line.conditions),
        key=lambda deal: (decks_for(deal), len(bet.lines_made_by(deal))),
    )
    return tuple(sorted(plainest, key=lambda card: RANKS.index(card.rank)))


def some_deal(bet: SideBet, line: Line, random: Random) -> Cards:
    """A spot's two cards and an up card that make the line, given enough decks."""
    deal = random.choice(_deals(bet.cards, line.conditions))
    renamed = dict(zip(SUITS, random.choice(_SUIT_RENAMINGS), strict=True))
    cards = [Card(card.rank, renamed[card.suit]) for card in random.sample(deal, len(deal))]
    return (*cards, *random.sample(DECK, LooksAt.TWO_AND_UP.size - len(cards)))


def nearly(dealt: Cards, random: Random) -> Cards:
    """With one card moved a rank and to any suit, or the dealer's changed with a player's."""
    if random.random() < 0.25:
        return dealt[::-1]
    place = random.randrange(len(dealt))
    rank = RANKS[(RANKS.index(dealt[place].rank) + random.choice((1, -1))) % len(RANKS)]
    return (*dealt[:place], Card(rank, random.choice(SUITS)), *dealt[place + 1 :])
