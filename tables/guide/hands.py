"""Example hands that have to be found, since the rules decide which cards will do."""

from collections.abc import Iterable
from itertools import combinations_with_replacement, count
from random import Random

from tables.blackjack.cards import BEST_TOTAL, DECK, RANKS, Card, format_cards, parse_cards
from tables.blackjack.payouts import premium_of
from tables.blackjack.premium_examples import premium_ranks
from tables.blackjack.round import Hand
from tables.blackjack.rules import Rules

_BEST_TO_DOUBLE = 11


def unused(ranks: Iterable[str], beside: Iterable[Card] = ()) -> tuple[Card, ...]:
    """Cards of these ranks, in mixed suits, that one deck still holds."""
    taken, found = set(beside), []
    for place, rank in enumerate(ranks):
        left = [card for card in DECK if card.rank == rank and card not in taken]
        found.append(left[(place + 1) % len(left)])
        taken.add(found[-1])
    return tuple(found)


def doubled_hand(rules: Rules, held: int, dealer: str) -> str | None:
    """So many cards that may double, and a last one that does not bust them."""
    totals = rules.double_totals or (_BEST_TO_DOUBLE,)
    for total in sorted(totals, key=lambda total: abs(total - _BEST_TO_DOUBLE)):
        hands = combinations_with_replacement(range(2, 11), held)
        if ways := [points for points in hands if sum(points) == total]:
            last = min(max(BEST_TOTAL - 1 - total, 1), 10)
            ranks = (RANKS[points - 1] for points in (*reversed(ways[-1]), last))
            return format_cards(unused(ranks, parse_cards(dealer)))
    return None


def premium_hand(rules: Rules, name: str) -> tuple[Card, ...]:
    """One that is paid as this premium, which must be payable, and as no other."""
    random = Random(name)
    hands = (unused(premium_ranks(name, random)) for _ in count())
    return next(cards for cards in hands if (premium_of(rules, Hand(cards)) or [None])[0] == name)
