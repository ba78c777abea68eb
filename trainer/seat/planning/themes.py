"""The kinds of round that a shoe can be stacked for."""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from random import Random
from typing import NamedTuple

from tables.blackjack.cards import RANKS, TENS, Card, total_of
from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Act, Action, Answer, Offer
from tables.blackjack.options import can_double_on
from tables.blackjack.premium_examples import premium_ranks
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.round import Round
from tables.blackjack.rules import Rules
from tables.blackjack.scripting import Script, SpotScript, Wanted
from tables.blackjack.side_bets.deals import chances, some_deal
from tables.blackjack.steps import Outcome, Pay

MANY_CARDS = 5
_SMALL = "A234"


class Theme(NamedTuple):
    """`script` has one spot, for whichever player takes the lead."""

    script: Callable[[House, Random], Script]
    is_in: Callable[[Round], bool]
    is_possible: Callable[[House], bool] = lambda house: True
    needs_side_bets: bool = False
    needs_backers: bool = False


def one_hand(
    player: Sequence[Wanted] = (),
    dealer: Sequence[Wanted] = (),
    *,
    hits: bool = False,
    accepts: Offer | None = None,
) -> Script:
    return Script.of(dealer, SpotScript([player], hits=hits, accepts=accepts))


def _has_action(action: Action) -> Callable[[Round], bool]:
    return lambda round: any(isinstance(m, Act) and m.action is action for m in round.log)


def has_taken(offer: Offer) -> Callable[[Round], bool]:
    return lambda round: any(
        isinstance(move, Answer) and move.offer is offer and move.accept for move in round.log
    )


def _has_outcome(*outcomes: str) -> Callable[[Round], bool]:
    return lambda round: any(step.outcome in outcomes for step in round.settlements)


def hands_that_double(rules: Rules, size: int) -> list[tuple[Card, ...]]:
    """Hard ones, of so many cards."""
    every = combinations_with_replacement([Card(rank, "S") for rank in "23456789T"], size)
    return [cards for cards in every if not total_of(cards).is_bust and can_double_on(rules, cards)]


def doubling(rules: Rules, size: int, random: Random) -> SpotScript:
    """On 10 or 11, or the nearest total that the house allows."""
    hands = hands_that_double(rules, size)
    random.shuffle(hands)
    held = min(hands, key=lambda cards: abs(2 * total_of(cards).hard - 21))
    return SpotScript([[*(card.rank for card in held), RANKS]], doubled=0)


def _pair(house: House, random: Random) -> Script:
    rank = random.choice("AA88823679")
    third = random.choice((rank, "23", RANKS, RANKS))
    return one_hand((rank, rank, third), ("34567",))


def _insured(house: House, random: Random) -> Script:
    hole = TENS if random.random() < 0.35 else "A23456789"
    return one_hand(("23456789",), ("A", hole), accepts=Offer.INSURANCE)


def _premium(house: House, random: Random) -> Script:
    ranks = premium_ranks(random.choice(list(house.rules.payable_premiums)), random)
    return one_hand(ranks, ("789",), hits=True)


def _side_bet(house: House, random: Random) -> Script:
    """Half the time any line is as likely as another, or the rare ones would never be met."""
    bet = random.choice(list(house.rules.side_bets.values()))
    chance_of = chances(bet, house.rules)
    if not any(chance_of.values()):
        return one_hand()
    is_even = random.random() < 0.5
    weights = [bool(chance) if is_even else chance for chance in chance_of.values()]
    (line,) = random.choices(list(chance_of), weights)
    cards = some_deal(bet, line, house.rules, random)
    return one_hand(cards[:2], cards[2:])


ORDINARY = Theme(lambda house, random: one_hand(), lambda round: True)
SPLIT = Theme(_pair, _has_action(Action.SPLIT), lambda house: house.rules.max_split_hands > 1)
DOUBLE = Theme(
    lambda house, random: Script.of(("3456",), doubling(house.rules, 2, random)),
    _has_action(Action.DOUBLE),
)
INSURANCE = Theme(
    _insured,
    has_taken(Offer.INSURANCE),
    lambda house: makes_offer(house, Offer.INSURANCE),
)
EVEN_MONEY = Theme(
    lambda house, random: one_hand(("A", TENS), ("A",), accepts=Offer.EVEN_MONEY),
    has_taken(Offer.EVEN_MONEY),
    lambda house: makes_offer(house, Offer.EVEN_MONEY),
)
LONG_HAND = Theme(
    lambda house, random: one_hand(
        ("2345", _SMALL, _SMALL, _SMALL, "A2345678"), ("789",), hits=True
    ),
    lambda round: any(len(h.cards) >= MANY_CARDS for spot in round.spots for h in spot.hands),
)
LONG_DRAW = Theme(
    lambda house, random: one_hand((TENS, "789"), ("23456", _SMALL, _SMALL, _SMALL)),
    lambda round: len(round.dealer) >= MANY_CARDS,
)
PREMIUM = Theme(
    _premium,
    _has_outcome(*PREMIUMS),
    lambda house: bool(house.rules.premiums),
)
BLACKJACK = Theme(
    lambda house, random: one_hand(random.sample(("A", TENS), 2), ("23456789T",)),
    _has_outcome(Outcome.BLACKJACK),
)
SURRENDER = Theme(
    lambda house, random: one_hand((TENS, "56"), (TENS, "23456789")),
    _has_outcome(Outcome.SURRENDER),
    lambda house: house.rules.surrender != "none",
)
SIDE_BET = Theme(
    _side_bet,
    lambda round: any(isinstance(step, Pay) and step.line for step in round.settlements),
    lambda house: bool(house.rules.side_bets),
    needs_side_bets=True,
)
CLOSE_RESULT = Theme(
    lambda house, random: one_hand((TENS, "789"), (TENS, "789")),
    lambda round: not round.dealer_has_blackjack,
)
# A third card that leaves a hand too late to double or to surrender.
LATE_WISH = Theme(
    lambda house, random: random.choice(
        (
            one_hand(("23", "45", "23"), ("789",), hits=True),
            one_hand(("789", "4", "3"), (TENS,), hits=True),
        )
    ),
    _has_action(Action.HIT),
)


def _backed(theme: Theme) -> Theme:
    return theme._replace(
        is_possible=lambda house: house.rules.bettors_per_spot > 1 and theme.is_possible(house),
        needs_backers=True,
    )


BACKED = [
    _backed(theme)
    for theme in (SPLIT, SPLIT, DOUBLE, DOUBLE, INSURANCE, EVEN_MONEY, BLACKJACK, SURRENDER)
]
