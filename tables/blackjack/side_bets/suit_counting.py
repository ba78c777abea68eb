"""Counts the ways to give suits to a dealer's hand, by the line that is then paid.

The ranks get their suits one at a time. All that matters of those so far is a `Prospect`: which
lines each suit can still make, and the best line that is already made. Many hands share a prospect
and their remaining ranks, and so share an answer.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from math import factorial, perm, prod
from random import Random

from ..cards import RANKS, SUITS
from ..conditions import Conditions
from .bets import MOST_LINES

# For each suit, a bit for each line. Above those is the place of the line that is made.
Prospect = int
# A number for each line, side by side in one integer, so that they are summed at once.
ByLine = int

_BY_COLOR = "SCHD"
ALL_LINES = (1 << MOST_LINES) - 1
IN_EVERY_SUIT = sum(1 << MOST_LINES * number for number in range(len(SUITS)))
MADE_AT = MOST_LINES * len(SUITS)
_OPEN = (1 << MADE_AT) - 1
_NOTHING_MADE: Prospect = MOST_LINES << MADE_AT
# Enough for the ordered draws of thirteen cards from eight decks.
_COUNT_BITS = 128


def count_for(place: int, counts: ByLine) -> int:
    return counts >> _COUNT_BITS * place & (1 << _COUNT_BITS) - 1


@cache
def _suitings(copies: int, decks: int) -> dict[tuple[int, ...], int]:
    """How many cards of one rank can be of each suit, with the ordered draws of each."""
    found = {}
    for three in product(range(min(copies, decks) + 1), repeat=len(SUITS) - 1):
        if 0 <= (last := copies - sum(three)) <= decks:
            each = (*three, last)
            orders = factorial(copies) // prod(map(factorial, each))
            found[each] = orders * prod(perm(decks, count) for count in each)
    return found


@cache
def _first_rank(ranks: str) -> tuple[str, str]:
    rest = ranks.lstrip(ranks[0])
    return ranks.removesuffix(rest), rest


def _having_made(prospect: Prospect, made: int) -> Prospect:
    """The best of these lines counts, and only better ones stay open."""
    in_any = (
        made | made >> MOST_LINES | made >> 2 * MOST_LINES | made >> 3 * MOST_LINES
    ) & ALL_LINES
    best = in_any & -in_any
    return prospect & (best - 1) * IN_EVERY_SUIT | best.bit_length() - 1 << MADE_AT


def _after(prospect: Prospect, kept: int, making: int) -> Prospect:
    prospect &= kept
    return _having_made(prospect, made) if (made := prospect & making) else prospect


def _bits(flags: Iterable[bool]) -> int:
    return sum(flag << place for place, flag in enumerate(flags))


def _side_by_side(suits: Sequence[int]) -> int:
    return (
        suits[0] | suits[1] << MOST_LINES | suits[2] << 2 * MOST_LINES | suits[3] << 3 * MOST_LINES
    )


class SuitCounter:
    """`lines` are by precedence. Its memory can grow to some megabytes, so do not keep one."""

    def __init__(self, lines: Sequence[Conditions], decks: int) -> None:
        self.lines, self._decks = lines, decks
        self.by_color = _bits(len(line.suit_groups[0]) == 2 for line in lines)
        self.of_all_cards = _bits(not (line.ranks or line.of_a_kind) for line in lines)
        self.effects, self._steps = cache(self._work_out_effects), cache(self._work_out_steps)
        self._plainest, self._needs = cache(self._work_out_plainest), cache(self._work_out_needs)
        self.ways = cache(self._work_out_ways)

    def prospect(self, places: Sequence[int]) -> Prospect:
        """Of a hand whose ranks would make these lines, before any card has a suit."""
        prospect = 0
        for place in places:
            groups = self.lines[place].suit_groups
            if groups == (SUITS,):
                return prospect | place << MADE_AT
            for suit in "".join(groups):
                prospect |= 1 << place + MOST_LINES * _BY_COLOR.index(suit)
        return prospect | _NOTHING_MADE

    def some_suits(
        self, prospect: Prospect, ranks: str, place: int, random: Random
    ) -> dict[str, list[str]]:
        """By rank, so that the line at this place is paid."""
        chosen = {}
        while ranks:
            alike, ranks = _first_rank(ranks)
            options = _suitings(len(alike), self._decks)
            after = {each: _after(prospect, *self._effect(alike, each)) for each in options}
            weights = [
                ways * count_for(place, self.ways(after[each], ranks))
                for each, ways in options.items()
            ]
            (each,) = random.choices(list(options), weights)
            suits = random.sample(_BY_COLOR, len(alike), counts=each)
            prospect, chosen[alike[0]] = after[each], suits
        return chosen

    def _work_out_ways(self, prospect: Prospect, ranks: str) -> ByLine:
        """The draws of these ranks in one order."""
        if not ranks:
            if made := prospect & self.of_all_cards * IN_EVERY_SUIT:
                prospect = _having_made(prospect, made)
            return 1 << _COUNT_BITS * (prospect >> MADE_AT)
        alike, rest = _first_rank(ranks)
        total, ways_from = 0, self.ways
        for after, ways in self._steps(prospect, alike):
            total += ways * ways_from(after, rest)
        return total

    def _work_out_steps(self, prospect: Prospect, alike: str) -> list[tuple[Prospect, int]]:
        steps: dict[Prospect, int] = defaultdict(int)
        for (kept, making), ways in self.effects(alike).items():
            steps[self._plainest(_after(prospect, kept, making))] += ways
        return list(steps.items())

    def _work_out_plainest(self, prospect: Prospect) -> Prospect:
        """One for all those that differ only by an exchange of suits, or of colours."""
        suits = [prospect >> MOST_LINES * number & ALL_LINES for number in range(len(SUITS))]
        if prospect & self.by_color * IN_EVERY_SUIT:
            one, other = sorted([sorted(suits[:2]), sorted(suits[2:])])
            suits = one + other
        else:
            suits.sort()
        return prospect & ~_OPEN | _side_by_side(suits)

    def _work_out_effects(self, alike: str) -> Counter[tuple[int, int]]:
        effects: Counter[tuple[int, int]] = Counter()
        for each, ways in _suitings(len(alike), self._decks).items():
            effects[self._effect(alike, each)] += ways
        return effects

    def _effect(self, alike: str, each: tuple[int, ...]) -> tuple[int, int]:
        """The lines that these cards keep open, and those that they make if they are open."""
        enough, of_a_kind, last = self._needs(alike)
        in_color = [each[0] + each[1]] * 2 + [each[2] + each[3]] * 2
        met = _side_by_side(
            [
                enough[suited] & ~self.by_color | enough[colored] & self.by_color
                for suited, colored in zip(each, in_color, strict=True)
            ]
        )
        return met | of_a_kind | ~_OPEN, met & (of_a_kind | last)

    def _work_out_needs(self, alike: str) -> tuple[list[int], int, int]:
        """By a number of these cards, the lines for which so many in one suit or colour will do.

        Also the lines that any one rank can make, and those that name no later rank than this.
        """
        rank, lines = alike[0], self.lines
        needed = [
            line.of_a_kind or (line.ranks.count(rank) if line.ranks else len(alike))
            for line in lines
        ]
        enough = [_bits(each <= cards for each in needed) for cards in range(len(alike) + 1)]
        of_a_kind = _bits(bool(line.of_a_kind) for line in lines)
        last = _bits(min(line.ranks, key=RANKS.index, default="") == rank for line in lines)
        return enough, of_a_kind * IN_EVERY_SUIT, last * IN_EVERY_SUIT
