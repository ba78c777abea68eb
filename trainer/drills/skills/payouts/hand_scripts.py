"""Hands as players commonly play them, written as ranks."""

from random import Random

from tables.blackjack.cards import RANKS
from tables.blackjack.procedure import DEALER_STANDS_ON
from trainer.drills.rounds import TENS
from trainer.drills.stacked import total_of_ranks

_DOUBLES = ("54", "63", "72", "64", "73", "82", "65", "74", "83", "92")
_FIRST_RISKY_TOTAL = 12
STRONG_UP_CARDS = "789" + TENS

total_in = total_of_ranks


def shuffled(ranks: str, random: Random) -> str:
    return "".join(random.sample(ranks, len(ranks)))


def doubling_hand(random: Random) -> str:
    return shuffled(random.choice(_DOUBLES), random) + random.choice(RANKS + "789" + TENS)


def split_hand(rank: str, up_card: str, random: Random) -> str:
    """It does not pair again, and it risks a bust only against a strong card."""
    hand = rank + random.choice([other for other in RANKS if other != rank])
    stands_on = DEALER_STANDS_ON if up_card in STRONG_UP_CARDS + "A" else _FIRST_RISKY_TOTAL
    while rank != "A" and total_in(hand).best < stands_on:
        hand += random.choice(RANKS)
    return hand


def split_double(rank: str, random: Random) -> str:
    """A split card from 2 to 9 that makes 10 or 11, and the card that it doubles for."""
    seconds = [str(total - int(rank)) for total in (10, 11)]
    second = random.choice([other for other in seconds if other not in ("1", rank)])
    return rank + second + random.choice(RANKS + TENS)


def standing_on(total: int, random: Random) -> str:
    """The dealer's two cards for a total from 17 to 20."""
    return random.choice(TENS) + (random.choice(TENS) if total == 20 else str(total - 10))


def busting_from(up_card: str, random: Random) -> str:
    stiff = [up_card + hole for hole in RANKS[1:] if 12 <= total_in(up_card + hole).best <= 16]
    return random.choice(stiff) + random.choice(TENS)
