"""Hands planned by rank, and a shoe stacked so that the engine deals them in a real round."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from tables.blackjack.cards import RANKS, SUITS, Card, Total, total_of
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Act, Action, ActionChoice, Bet, Choice, PlayerMove
from tables.blackjack.procedure import dealer_must_draw
from tables.blackjack.round import Round

from .rounds import TENS as TENS
from .rounds import cards_of, in_dealing_order, play_round

NO_ACES = RANKS.replace("A", "")
SMALL_CARDS = "AA22334455678K"

# Planning by rank is so much quicker than dealing that it can afford many tries.
_TRIES = 300


class Plan(NamedTuple):
    """A spot's ranks in the order drawn. It stands once its actions are used up."""

    ranks: str
    actions: tuple[Action, ...] = ()


def hitting(ranks: str) -> Plan:
    return Plan(ranks, (Action.HIT,) * (len(ranks) - 2))


def total_of_ranks(ranks: str) -> Total:
    return total_of(Card(rank, SUITS[0]) for rank in ranks)


def ranks_of(cards: Sequence[Card]) -> str:
    return "".join(card.rank for card in cards)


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


def deal_planned(house: House, dealer: str, plans: Sequence[Plan], random: Random) -> Round | None:
    """None if the shoe lacks the cards, or the rules do not let every spot play as planned."""
    order = in_dealing_order(house, [plan.ranks for plan in plans], dealer)
    top = cards_of(house, order, random)
    if top is None:
        return None
    to_make = {spot: list(plan.actions) for spot, plan in enumerate(plans, 1)}

    def player(round: Round, choice: Choice) -> PlayerMove:
        actions = to_make[choice.spot]
        if isinstance(choice, ActionChoice) and actions and actions[0] in choice.options:
            return Act(choice.spot, actions.pop(0))
        return choice.default

    round = play_round(house, [Bet(spot, house.bets[0]) for spot in to_make], top, player, random)
    return None if any(to_make.values()) else round


def deal_alone(house: House, plan: Plan, random: Random, up_card: str = "") -> Round | None:
    """One spot, against a dealer who has no blackjack."""
    dealer = (up_card or random.choice(NO_ACES)) + random.choice("789")
    return deal_planned(house, dealer, [plan], random)
