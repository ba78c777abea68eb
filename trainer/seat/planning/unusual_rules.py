"""Rounds in which a rule that most houses do not have decides what the dealer does."""

from random import Random

from tables.blackjack.cards import ACE, TEN, TENS, total_of
from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Offer
from tables.blackjack.options import is_offered_against
from tables.blackjack.round import Hand, Round
from tables.blackjack.scripting import Script, SpotScript
from tables.blackjack.settling import bust_can_wait, dealer_pushes
from tables.blackjack.side_bets.bets import LooksAt
from tables.blackjack.steps import Outcome

from .themes import INSURANCE, Theme, doubling, hands_that_double, has_taken, one_hand

_NO_ACE_OR_TEN = "23456789"
_BUSTS_ON_A_TEN = 12


def _hands(round: Round) -> list[Hand]:
    return [hand for spot in round.spots for hand in spot.hands]


def _twenty_two(house: House, random: Random) -> Script:
    draws = random.choice(
        ((TENS, "2", TENS), ("6", TENS, "6"), ("9", "5", "8"), ("4", "3", "8", "7"))
    )
    return one_hand((TENS, "789"), draws)


def _unchecked_blackjack(house: House, random: Random) -> tuple[str, str]:
    is_ace_up = not house.rules.peeks_under(ACE) and random.random() < 0.5
    return ("A", TENS) if is_ace_up else (TENS, "A")


def _raised_into_a_blackjack(house: House, random: Random) -> Script:
    plays = [doubling(house.rules, 2, random)]
    if house.rules.max_split_hands > 1:
        plays += [
            SpotScript([("8", TENS), ("8", "9")]),
            SpotScript([("8", "6", TENS), ("8", TENS)]),
        ]
    return Script.of(_unchecked_blackjack(house, random), random.choice(plays))


def _raised_busts(house: House) -> list[SpotScript]:
    splits = (
        [SpotScript([("8", "6", TENS), ("8", TENS)])] if house.rules.max_split_hands > 1 else []
    )
    stiff = (c for c in hands_that_double(house.rules, 2) if total_of(c).hard >= _BUSTS_ON_A_TEN)
    lowest = sorted(stiff, key=total_of)[:1]
    return splits + [SpotScript([[*(card.rank for card in c), TENS]], doubled=0) for c in lowest]


def _waiting_bust(house: House, random: Random) -> Script:
    up, hole = _unchecked_blackjack(house, random)
    dealer = (up, random.choice((hole, _NO_ACE_OR_TEN)))
    return Script.of(dealer, random.choice(_raised_busts(house)))


def _blackjack_against_an_ace_or_ten(house: House, random: Random) -> Script:
    up, hole = random.sample(("A", TENS), 2)
    return one_hand(("A", TENS), (up, random.choice((hole, _NO_ACE_OR_TEN))))


def _is_played_out_for_a_side_bet(round: Round) -> bool:
    """A table of several players seldom has no hand left, so one spot with none will do."""
    dead = {spot.number for spot in round.spots if spot.hands[0].outcome is Outcome.BUST}
    bets = ((step.spot, round.rules.side_bets.get(step.wager)) for step in round.settlements)
    return any(spot in dead and bet and bet.cards is LooksAt.DEALER for spot, bet in bets)


DEALER_22 = Theme(
    _twenty_two,
    lambda round: dealer_pushes(round.rules, total_of(round.dealer)),
    lambda house: house.rules.dealer_22 == "push",
)
UNCHECKED_BLACKJACK = Theme(
    _raised_into_a_blackjack,
    lambda round: round.is_unchecked and round.dealer_has_blackjack,
    lambda house: not house.rules.always_peeks,
)
WAITING_BUST = Theme(
    _waiting_bust,
    lambda round: (
        round.is_unchecked
        and any(hand.total.is_bust and bust_can_wait(round.rules, hand) for hand in _hands(round))
    ),
    lambda house: bust_can_wait(house.rules, Hand(is_split=True)) and bool(_raised_busts(house)),
)
SURE_BLACKJACK = Theme(
    _blackjack_against_an_ace_or_ten,
    lambda round: round.ace_or_ten_up and any(hand.is_blackjack for hand in _hands(round)),
    lambda house: house.rules.blackjack_always_wins,
)
EVEN_MONEY_AGAINST_A_TEN = Theme(
    lambda house, random: one_hand(("A", TENS), (TENS,), accepts=Offer.EVEN_MONEY),
    lambda round: not round.up_card.is_ace and has_taken(Offer.EVEN_MONEY)(round),
    lambda house: is_offered_against(house.rules, Offer.EVEN_MONEY, TEN),
)
FULL_INSURANCE = INSURANCE._replace(
    is_possible=lambda house: (
        house.rules.insurance_limit == "full" and makes_offer(house, Offer.INSURANCE)
    )
)
LOW_HAND = Theme(
    lambda house, random: one_hand(("23", "45", "23"), ("456",), hits=True),
    lambda round: any(len(h.cards) > 3 and total_of(h.cards[:3]).best <= 11 for h in _hands(round)),
    lambda house: house.rules.must_hit_11,
)
LATE_DOUBLE = Theme(
    lambda house, random: Script.of(("3456",), doubling(house.rules, 3, random)),
    lambda round: any(hand.doubled and len(hand.cards) > 3 for hand in _hands(round)),
    lambda house: bool(hands_that_double(house.rules, 3)),
)
BUST_BESIDE_A_DEALER_BET = Theme(
    lambda house, random: one_hand((TENS, "23456", TENS), ("789", "2345"), hits=True),
    _is_played_out_for_a_side_bet,
    lambda house: any(bet.cards is LooksAt.DEALER for bet in house.rules.side_bets.values()),
    needs_side_bets=True,
)

THEMES = [
    DEALER_22,
    UNCHECKED_BLACKJACK,
    WAITING_BUST,
    SURE_BLACKJACK,
    EVEN_MONEY_AGAINST_A_TEN,
    FULL_INSURANCE,
    LOW_HAND,
    LATE_DOUBLE,
    BUST_BESIDE_A_DEALER_BET,
]
