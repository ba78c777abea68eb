"""Rounds whose hands end in the ways that dealers get wrong. The engine decides each result."""

from collections.abc import Callable, Sequence
from random import Random

from tables.blackjack.cards import BEST_TOTAL, RANKS, TENS
from tables.blackjack.house.house_rules import House
from tables.blackjack.premium_examples import near_miss_ranks, premium_ranks
from tables.blackjack.round import Round
from tables.blackjack.scripting import Script, SpotScript
from trainer.drills.ranks import (
    NO_ACES,
    SMALL_CARDS,
    dealer_ranks,
    doubling_two,
    first_that,
    player_ranks,
    total_of_ranks,
)
from trainer.drills.rounds import deal_scripted

MOST_CARDS = 6
PUSHING_TOTAL = 22
MADE = range(17, BEST_TOTAL + 1)
BUST = range(BEST_TOTAL + 1, 27)


def _ending_on(totals: Sequence[int], least_cards: int) -> Callable[[str], bool]:
    def fits(ranks: str) -> bool:
        total = total_of_ranks(ranks).best
        is_blackjack = len(ranks) == 2 and total == BEST_TOTAL
        return total in totals and least_cards <= len(ranks) <= MOST_CARDS and not is_blackjack

    return fits


def dealer_on(house: House, totals: Sequence[int], random: Random, cards: int = 2) -> str | None:
    """A dealer's hand of at least so many cards. It is never a blackjack."""
    pool = SMALL_CARDS if cards > 3 else RANKS
    return first_that(_ending_on(totals, cards), lambda: dealer_ranks(house, random, pool))


def player_on(totals: Sequence[int], random: Random, cards: int = 2) -> SpotScript | None:
    pool = SMALL_CARDS if cards > 3 else RANKS
    ranks = first_that(_ending_on(totals, cards), lambda: player_ranks(random, pool))
    return SpotScript([ranks]) if ranks else None


def near(dealer: str, *margins: int) -> list[int]:
    """The live totals that are so many points from the dealer's."""
    total = min(total_of_ranks(dealer).best, BEST_TOTAL)
    return [total + margin for margin in margins if total + margin <= BEST_TOTAL]


def split_21(random: Random) -> SpotScript:
    """The first of the two hands has an ace and a ten."""
    ten = random.choice(TENS)
    first = random.choice((f"A{ten}", f"A{ten}", f"{ten}A"))
    return SpotScript([first, first[0] + random.choice("789K")])


def doubled(house: House, random: Random) -> SpotScript:
    first_two = doubling_two(house, random, ("64", "73", "28", "65", "47", "83", "92"))
    return SpotScript([first_two + random.choice(RANKS)], doubled=0)


def premium_shape(name: str, random: Random) -> SpotScript:
    """The cards of a premium hand, whether or not the house pays it."""
    return SpotScript([premium_ranks(name, random)])


def premium_after_split(name: str, random: Random) -> SpotScript | None:
    ranks = premium_ranks(name, random)
    return None if ranks[0] == "A" else SpotScript([ranks, ranks[0] + random.choice(TENS)])


def nearly_premium(name: str, random: Random) -> SpotScript:
    return SpotScript([near_miss_ranks(name, (), (*MADE, *BUST[:2]), random)])


def two_cards(random: Random) -> SpotScript:
    return SpotScript([random.choice(TENS) + random.choice(NO_ACES)])


def deal_showdown(
    house: House, dealer: str | None, spots: Sequence[SpotScript | None], random: Random
) -> Round | None:
    """A round in which the dealer plays the whole of `dealer`, if every hand could be made."""
    if dealer is None or None in spots:
        return None
    round = deal_scripted(house, Script.of(dealer, *filter(None, spots)), random)
    return round if round and "".join(card.rank for card in round.dealer) == dealer else None
