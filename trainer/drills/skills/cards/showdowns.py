"""Rounds whose hands end in the ways that dealers get wrong. The engine decides each result."""

from collections.abc import Callable, Sequence
from random import Random

from tables.blackjack.cards import BEST_TOTAL, RANKS
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Action
from tables.blackjack.premium_examples import near_miss_ranks, premium_ranks
from tables.blackjack.round import Round
from trainer.drills.stacked import (
    NO_ACES,
    SMALL_CARDS,
    TENS,
    Plan,
    deal_planned,
    dealer_ranks,
    first_that,
    hitting,
    player_ranks,
    ranks_of,
    total_of_ranks,
)

MOST_CARDS = 6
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


def player_on(totals: Sequence[int], random: Random, cards: int = 2) -> Plan | None:
    pool = SMALL_CARDS if cards > 3 else RANKS
    ranks = first_that(_ending_on(totals, cards), lambda: player_ranks(random, pool))
    return hitting(ranks) if ranks else None


def near(dealer: str, *margins: int) -> list[int]:
    """The live totals that are so many points from the dealer's."""
    total = min(total_of_ranks(dealer).best, BEST_TOTAL)
    return [total + margin for margin in margins if total + margin <= BEST_TOTAL]


def blackjack(random: Random) -> str:
    return "".join(random.sample(["A", random.choice(TENS)], 2))


def split_21(random: Random) -> Plan:
    """The first of the two hands has an ace and a ten."""
    ten = random.choice(TENS)
    first = random.choice((f"AA{ten}", f"AA{ten}", f"{ten}{ten}A"))
    return Plan(first + random.choice("789K"), (Action.SPLIT,))


def doubled(random: Random) -> Plan:
    first_two = random.choice(("64", "73", "28", "65", "47", "83", "92"))
    return Plan(first_two + random.choice(RANKS), (Action.DOUBLE,))


def premium_shape(name: str, random: Random) -> Plan:
    """The cards of a premium hand, whether or not the house pays it."""
    return hitting(premium_ranks(name, random))


def premium_after_split(name: str, random: Random) -> Plan | None:
    plan = premium_shape(name, random)
    if plan.ranks[0] == "A":
        return None
    return Plan(plan.ranks[0] + plan.ranks + random.choice(TENS), (Action.SPLIT, *plan.actions))


def nearly_premium(name: str, random: Random) -> Plan:
    return hitting(near_miss_ranks(name, (*MADE, *BUST[:2]), random))


def two_cards(random: Random) -> Plan:
    return Plan(random.choice(TENS) + random.choice(NO_ACES))


def deal_showdown(
    house: House, dealer: str | None, plans: Sequence[Plan | None], random: Random
) -> Round | None:
    """A round in which the dealer plays the whole of `dealer`, if every plan could be made."""
    made = [plan for plan in plans if plan]
    if dealer is None or len(made) < len(plans):
        return None
    round = deal_planned(house, dealer, made, random)
    return round if round and ranks_of(round.dealer) == dealer else None
