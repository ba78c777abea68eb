"""The deals that make each line of a side bet: exact chances, examples and near misses.

A deal is the spot's two cards and then the dealer's, as many of those as decide the bet.
"""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from random import Random

from ..cards import RANKS, SUITS, Card
from ..rules import DECKS, Rules
from . import dealer_hands, opening_deals
from .bets import Line, LooksAt, SideBet

Cards = tuple[Card, ...]

_EXAMPLES_TRIED = 20


def _as_far_as_it_counts(bet: SideBet, rules: Rules) -> Rules:
    hits_soft_17 = rules.dealer_hits_soft_17 and bet.cards is LooksAt.DEALER
    return Rules(decks=rules.decks, dealer_hits_soft_17=hits_soft_17)


def chances(bet: SideBet, rules: Rules) -> Mapping[Line, Fraction]:
    """Of being paid at each line, off the top of a fresh shoe."""
    return _chances(bet, _as_far_as_it_counts(bet, rules))


@lru_cache(maxsize=512)
def _chances(bet: SideBet, rules: Rules) -> Mapping[Line, Fraction]:
    if bet.cards is LooksAt.DEALER:
        return dealer_hands.chances(bet, rules)
    return opening_deals.chances(bet, rules.decks)


def average_return(bet: SideBet, rules: Rules) -> Fraction:
    """For a stake of 1."""
    return sum((p * line.pays.multiple for line, p in chances(bet, rules).items()), Fraction())


def paying_lines(bet: SideBet, rules: Rules) -> list[Line]:
    """The lines at which some deal is paid."""
    chance_of = chances(bet, rules)
    return [line for line in bet.lines if chance_of[line]]


def changes_a_payout(bet: SideBet, line: Line, rules: Rules) -> bool:
    others = {other.name: other.pays for other in bet.lines if other != line}
    if not chances(bet, rules)[line]:
        return False
    if all(pays.ratio != line.pays.ratio for pays in others.values()):
        return True
    return average_return(bet.paying(others), rules) < average_return(bet, rules)


def decks_needed(bet: SideBet, line: Line, rules: Rules) -> int | None:
    """For a line that is never paid: `rules.decks` if its cards do come up, else the fewest decks
    with which they would. None if no shoe can deal them."""
    alone = replace(bet, lines=(line,))

    def comes_up(decks: int) -> bool:
        return bool(paying_lines(alone, replace(rules, decks=decks)))

    enough = range(rules.decks, DECKS.most + 1) if comes_up(DECKS.most) else ()
    return next(filter(comes_up, enough), None)


def decks_for(cards: Cards) -> int:
    return max(map(cards.count, cards))


def some_deal(bet: SideBet, line: Line, rules: Rules, random: Random) -> Cards:
    """One that is paid at this line, which must be among `paying_lines`."""
    if bet.cards is LooksAt.DEALER:
        return dealer_hands.some_deal(bet, line, rules, random)
    return opening_deals.some_deal(bet, line, rules.decks, random)


def plainest_deal(bet: SideBet, line: Line, rules: Rules) -> Cards | None:
    """Always the same one. If a better line takes all of this one's deals, it is one of those."""
    return _plainest_deal(bet, line, _as_far_as_it_counts(bet, rules))


@lru_cache(maxsize=512)
def _plainest_deal(bet: SideBet, line: Line, rules: Rules) -> Cards | None:
    among = bet if chances(bet, rules)[line] else replace(bet, lines=(line,))
    if not chances(among, rules)[line]:
        return None
    random = Random(0)
    deal = min(
        (some_deal(among, line, rules, random) for _ in range(_EXAMPLES_TRIED)),
        key=lambda deal: (decks_for(deal), len(bet.lines_made_by(deal)), len(deal)),
    )
    size = 3 if bet.cards is LooksAt.TWO_AND_UP and len(deal) == 3 else 2
    tidier = (*sorted(deal[:size], key=lambda card: RANKS.index(card.rank)), *deal[size:])
    return tidier if bet.lines_made_by(tidier) == bet.lines_made_by(deal) else deal


def cards_that_count(bet: SideBet, line: Line, dealt: Cards) -> Cards:
    """Those of a deal that someone must see to know that it makes the line."""
    conditions = line.conditions
    if bet.cards is LooksAt.DEALER:
        return dealt[2:]
    if conditions.dealer_blackjack:
        return dealt[:4]
    is_matched = conditions.matches is not None or conditions.suited_matches is not None
    return dealt[:3] if is_matched else tuple(bet.cards.among(dealt))


def nearly(dealt: Cards, random: Random) -> Cards:
    """With one card moved a rank and to any suit, or the dealer's changed with a player's."""
    if random.random() < 0.25:
        return dealt[::-1]
    place = random.randrange(len(dealt))
    rank = RANKS[(RANKS.index(dealt[place].rank) + random.choice((1, -1))) % len(RANKS)]
    return (*dealt[:place], Card(rank, random.choice(SUITS)), *dealt[place + 1 :])
