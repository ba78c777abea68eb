"""Hands as they are commonly played, written as ranks in the order drawn, such as "T45"."""

from collections.abc import Callable, Container, Sequence
from itertools import combinations_with_replacement
from random import Random

from tables.blackjack.cards import RANKS, SUITS, TENS, Card, Total, total_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.procedure import DEALER_STANDS_ON, dealer_must_draw

NO_ACES = RANKS.replace("A", "")
SMALL_CARDS = "AA22334455678K"
STRONG_UP_CARDS = "789" + TENS

_DOUBLES = ("54", "63", "72", "64", "73", "82", "65", "74", "83", "92")
_FIRST_RISKY_TOTAL = 12
# Planning by rank is so much quicker than dealing that it can afford many tries.
_TRIES = 300


def total_of_ranks(ranks: str) -> Total:
    return total_of(Card(rank, SUITS[0]) for rank in ranks)


def first_that(fits: Callable[[str], bool], draw: Callable[[], str]) -> str | None:
    return next(filter(fits, (draw() for _ in range(_TRIES))), None)


def might_hit(total: Total) -> bool:
    """Hitting a hard 19 is legal, but a question should show what players really do."""
    return total.best <= (18 if total.is_soft else 16)


def is_sensible(ranks: str) -> bool:
    return all(might_hit(total_of_ranks(ranks[:held])) for held in range(2, len(ranks)))


def _drawn(pool: str, draws: Callable[[Total], bool], random: Random) -> str:
    ranks = "".join(random.choices(pool, k=2))
    while draws(total_of_ranks(ranks)):
        ranks += random.choice(pool)
    return ranks


def dealer_ranks(house: House, random: Random, pool: str = RANKS) -> str:
    return _drawn(pool, lambda total: dealer_must_draw(house.rules, total), random)


def player_ranks(random: Random, pool: str = RANKS) -> str:
    stands_on = random.choice((13, 17, 17, 17))
    return _drawn(pool, lambda total: total.best < (18 if total.is_soft else stands_on), random)


def shuffled(ranks: str, random: Random) -> str:
    return "".join(random.sample(ranks, len(ranks)))


def blackjack(random: Random) -> str:
    return shuffled("A" + random.choice(TENS), random)


def two_cards_of(totals: Container[int]) -> list[str]:
    """Every hard pair of ranks with one of these totals. A ten stands for the court cards."""
    pairs = map("".join, combinations_with_replacement(NO_ACES[:9], 2))
    return [two for two in pairs if total_of_ranks(two).best in totals]


def doubling_two(house: House, random: Random, usual: Sequence[str] = _DOUBLES) -> str:
    """A house that lists its totals may have left out those of the `usual` hands."""
    totals = house.rules.double_on
    return random.choice(two_cards_of(totals) if isinstance(totals, tuple) else usual)


def doubling_hand(house: House, random: Random) -> str:
    return shuffled(doubling_two(house, random), random) + random.choice(RANKS + "789" + TENS)


def model_double(house: House) -> str:
    """For a picture: two cards that may double, as near to 11 as can be, and a good third."""
    total = min(house.rules.double_totals or (11,), key=lambda total: abs(total - 11))
    return two_cards_of([total])[-1] + RANKS[min(max(20 - total, 1), 10) - 1]


def split_hand(rank: str, up_card: str, random: Random) -> str:
    """It does not pair again, and it risks a bust only against a strong card."""
    hand = rank + random.choice([other for other in RANKS if other != rank])
    stands_on = DEALER_STANDS_ON if up_card in STRONG_UP_CARDS + "A" else _FIRST_RISKY_TOTAL
    while rank != "A" and total_of_ranks(hand).best < stands_on:
        hand += random.choice(RANKS)
    return hand


def split_double(house: House, rank: str, random: Random) -> str:
    """A split card from 2 to 9, a second that lets it double if any does, and one card more."""
    listed = house.rules.double_on
    totals = listed if isinstance(listed, tuple) else (10, 11)
    others = NO_ACES[:9].replace(rank, "")
    seconds = [other for other in others if total_of_ranks(rank + other).best in totals]
    return rank + random.choice(seconds or others) + random.choice(RANKS + TENS)


def standing_on(total: int, random: Random) -> str:
    """The dealer's two cards for a total from 17 to 20."""
    return random.choice(TENS) + (random.choice(TENS) if total == 20 else str(total - 10))


def busting_from(up_card: str, random: Random) -> str:
    stiff = [
        up_card + hole for hole in RANKS[1:] if 12 <= total_of_ranks(up_card + hole).best <= 16
    ]
    return random.choice(stiff) + random.choice(TENS)
