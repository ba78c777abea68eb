"""Hands, by rank, on which a rule may tell. Whether it does is for the engine to say."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from tables.blackjack.cards import TENS, Card
from tables.blackjack.moves import Offer
from tables.blackjack.options import can_double_on
from tables.blackjack.premium_examples import premium_ranks
from tables.blackjack.scripting import SpotScript, Wanted

from ..ranks import (
    NO_ACES,
    blackjack,
    doubling_two,
    first_that,
    model_double,
    shuffled,
    split_double,
    standing_on,
    total_of_ranks,
    two_cards_of,
)
from .versions import Versions


class Plan(NamedTuple):
    """The first spot is the one that matters. `shoe` is as "What comes next" has it."""

    dealer: Sequence[Wanted]
    spots: Sequence[SpotScript]
    shoe: str = "used"
    bettors: int = 1
    side_bet: str = ""
    doubles_for_less: bool = False


Planner = Callable[[Versions, Random], Plan | None]

_STIFF = ("T6", "97", "Q5", "96", "T5", "J4", "87")
_STANDING = ("T9", "K8", "QJ", "J7", "98")
_TWO_CARDS = (*two_cards_of(range(5, 21)), *(f"A{rank}" for rank in "23456789"))
_PAIRS = "2346789"


def _one(dealer: str, *hands: str, doubled: int | None = None) -> Plan:
    return Plan(dealer, [SpotScript(hands, doubled=doubled)])


def _plain_dealer(random: Random) -> str:
    """A 17 to 19, with no card up that brings an offer or a peek."""
    return random.choice("789") + random.choice(TENS)


def _busting_dealer(random: Random) -> str:
    return random.choice(("6T9", "5KT", "6Q8", "4JK"))


def _under(ups: str, random: Random, *, has_blackjack: bool) -> str:
    up = random.choice(ups)
    hole = random.choice(TENS) if up == "A" else "A"
    return up + (hole if has_blackjack and up in "A" + TENS else random.choice("789"))


def _may_double(versions: Versions, ranks: str) -> tuple[bool, bool]:
    cards = tuple(Card(rank, "S") for rank in ranks)
    return can_double_on(versions.after.rules, cards), can_double_on(versions.undone.rules, cards)


def _with_a_good_card(ranks: str) -> str:
    total = total_of_ranks(ranks)
    return ranks + "A23456789T"[min(max(20 - total.best, 1), 10) - 1]


def natural(versions: Versions, random: Random) -> Plan:
    return _one(_plain_dealer(random), blackjack(random))


def against(
    ups: str, *, is_natural: bool = False, accepts: Offer | None = None, blackjacks: float = 0
) -> Planner:
    """A hand that stands. `blackjacks` is how often the dealer has one."""

    def plan(versions: Versions, random: Random) -> Plan:
        hand = blackjack(random) if is_natural else shuffled(random.choice(_STANDING), random)
        dealer = _under(ups, random, has_blackjack=random.random() < blackjacks)
        return Plan(dealer, [SpotScript([hand], accepts=accepts)])

    return plan


def either(*planners: Planner) -> Planner:
    return lambda versions, random: random.choice(planners)(versions, random)


def stiff(ups: str, *, surrenders: bool = False, blackjacks: float = 0) -> Planner:
    def plan(versions: Versions, random: Random) -> Plan:
        spot = SpotScript([shuffled(random.choice(_STIFF), random)], surrenders=surrenders)
        return Plan(_under(ups, random, has_blackjack=random.random() < blackjacks), [spot])

    return plan


def standing(*hands: str) -> Planner:
    """On one of these. A comma parts the hands of a split."""
    return lambda versions, random: _one(_plain_dealer(random), *random.choice(hands).split(","))


def soft_17(versions: Versions, random: Random) -> Plan:
    return _one("6A" + random.choice("34"), random.choice(("K8", "T9")))


def dealer_ends_on(*hands: str) -> Planner:
    return lambda versions, random: _one(random.choice(hands), random.choice((*_STANDING, "T4")))


dealer_22 = dealer_ends_on("2KT", "3Q9", "4J8", "5T7", "6K6", "958")


def double_against_22(versions: Versions, random: Random) -> Plan:
    hand = _with_a_good_card(doubling_two(versions.after, random))
    return _one(random.choice(("2KT", "4J8", "6K6")), hand, doubled=0)


def double_against_blackjack(versions: Versions, random: Random) -> Plan:
    hand = _with_a_good_card(doubling_two(versions.after, random))
    return _one(_under("A" + TENS, random, has_blackjack=True), hand, doubled=0)


def split_against_blackjack(versions: Versions, random: Random) -> Plan:
    bust = "8" + random.choice("567") + random.choice(TENS)
    hands = random.choice((("8J", "89"), (bust, "8Q"), (bust, "8Q"), ("8Q", bust)))
    return _one(_under("A" + TENS, random, has_blackjack=True), *hands)


raised_against_blackjack = either(double_against_blackjack, split_against_blackjack)


def low_total(versions: Versions, random: Random) -> Plan:
    two = random.choice(("23", "35", "45", "64", "65", "83", "92", "72"))
    return Plan(_plain_dealer(random), [SpotScript([_with_a_good_card(two)], hits=False)])


def double(versions: Versions, random: Random) -> Plan | None:
    """On a total that only one of the versions doubles, and best one that players would."""
    telling = [two for two in _TWO_CARDS if len(set(_may_double(versions, two))) > 1]
    usual = [two for two in telling if 8 <= total_of_ranks(two).hard <= 12 or "A" in two]
    if not telling:
        return None
    two = random.choice(usual or telling)
    return _one(_busting_dealer(random), _with_a_good_card(shuffled(two, random)), doubled=0)


def late_double(versions: Versions, random: Random) -> Plan | None:
    totals, size = versions.after.rules.double_totals or range(9, 13), random.choice((3, 3, 4))
    ranks = first_that(
        lambda ranks: total_of_ranks(ranks).best in totals,
        lambda: "".join(random.choices("22223334456", k=size)),
    )
    return _one(_busting_dealer(random), _with_a_good_card(ranks), doubled=0) if ranks else None


def double_for_less(versions: Versions, random: Random) -> Plan:
    plan = _one(_busting_dealer(random), model_double(versions.after), doubled=0)
    return plan._replace(doubles_for_less=True)


def double_after_split(versions: Versions, random: Random) -> Plan:
    rank = random.choice(_PAIRS)
    first = _with_a_good_card(split_double(versions.after, rank, random)[:2])
    return _one(_busting_dealer(random), first, rank + random.choice(TENS), doubled=0)


def one_split_more(versions: Versions, random: Random) -> Plan:
    """Than the stricter version allows."""
    rank = random.choice(_PAIRS)
    hands = 1 + min(house.rules.max_split_hands for house in (versions.after, versions.undone))
    return _one(_busting_dealer(random), *(rank + random.choice(TENS) for _ in range(hands)))


def split_tens(versions: Versions, random: Random) -> Plan:
    first, second = random.sample(TENS, 2)
    return _one(_busting_dealer(random), first + "9", second + "8")


def resplit_aces(versions: Versions, random: Random) -> Plan:
    return _one(_busting_dealer(random), *("A" + rank for rank in random.sample("6789", 3)))


def hit_split_aces(versions: Versions, random: Random) -> Plan:
    first = _with_a_good_card("A" + random.choice("234567"))
    return _one(_plain_dealer(random), first, "A" + random.choice("89"))


def _premium_hand(versions: Versions, random: Random) -> str | None:
    """Of the premium that changed, or else of any that is paid."""
    name, paid = versions.path[0], list(versions.after.rules.payable_premiums)
    if name in versions.before.rules.premiums or name in paid:
        return premium_ranks(name, random)
    return premium_ranks(random.choice(paid), random) if paid else None


def premium(versions: Versions, random: Random) -> Plan | None:
    hand = _premium_hand(versions, random)
    dealer = random.choice((_plain_dealer(random), standing_on(20, random), "65K"))
    return _one(dealer, hand) if hand else None


def one_card_short(versions: Versions, random: Random) -> Plan | None:
    hand = _premium_hand(versions, random)
    return _one(_plain_dealer(random), hand[:-1]) if hand else None


def doubled_premium(versions: Versions, random: Random) -> Plan | None:
    hand = _premium_hand(versions, random)
    return _one(_plain_dealer(random), hand, doubled=0) if hand else None


def split_premium(versions: Versions, random: Random) -> Plan | None:
    hand = _premium_hand(versions, random)
    if not hand or hand[0] not in NO_ACES or hand[0] == hand[1] != "7":
        return None
    return _one(standing_on(20, random), hand, hand[0] + random.choice("9" + TENS))


def winners_and_losers(versions: Versions, random: Random) -> Plan | None:
    count = min(versions.spots, random.choice((3, 3, 4)))
    hands = [SpotScript([random.choice(TENS) + random.choice("6799K")]) for _ in range(count)]
    return Plan("8T", hands) if count > 1 else None


def backed(versions: Versions, random: Random) -> Plan:
    most = max(house.rules.bettors_per_spot for house in (versions.before, versions.after))
    return _one("8T", "KQ")._replace(bettors=most)


def from_a_shoe(shoe: str) -> Planner:
    return lambda versions, random: _one("8T", "K9")._replace(shoe=shoe)
