"""The simulated player of practice rounds. What sets one apart from another is data."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import Amount
from tables.blackjack.moves import (
    Act,
    Action,
    Answer,
    Choice,
    Follow,
    FollowChoice,
    Following,
    Offer,
    OfferChoice,
    PlayerMove,
    StakeRange,
)
from tables.blackjack.round import Hand, Round

from .bets import smaller_stake

if TYPE_CHECKING:
    # It brings NumPy, which a worksheet does without.
    from tables.odds.strategy import Strategy

_ACE = 1
_UP_TO_SEVEN = range(2, 8)
_ANY = range(_ACE, 11)


class Habit(NamedTuple):
    """An action, taken so often on these totals or pairs against these up cards."""

    action: Action
    hard: Container[int] = ()
    soft: Container[int] = ()
    pairs: Container[int] = ()
    against: Container[int] = _ANY
    chance: float = 1

    def fits(self, hand: Hand, up: int) -> bool:
        totals = self.soft if hand.total.is_soft else self.hard
        return up in self.against and (
            hand.total.best in totals or hand.cards[0].points in self.pairs
        )


class Style(NamedTuple):
    """The first habit that applies decides, and with none the player stands.

    `offers` is how often each is taken, and `for_less` how often a stake is short of the full one.
    An early surrender is weighed only on a hand that the player would surrender later.
    `matches` is how often they follow a split or a double, when betting behind.
    """

    habits: Sequence[Habit]
    offers: Mapping[Offer, float]
    for_less: float = 0
    matches: float = 0.6

    def taking_offers(self, chance: float) -> "Style":
        return self._replace(offers=dict.fromkeys(Offer, chance))


SENSIBLE = Style(
    (
        Habit(Action.SPLIT, pairs=(_ACE, 8)),
        Habit(Action.SPLIT, pairs=(2, 3, 6, 7, 9), against=_UP_TO_SEVEN),
        Habit(Action.SURRENDER, hard=(15, 16), against=(10, _ACE)),
        Habit(Action.DOUBLE, hard=(10,), against=range(2, 10)),
        Habit(Action.DOUBLE, hard=(11,), against=range(2, 11)),
        Habit(Action.HIT, hard=range(12), soft=range(18)),
        Habit(Action.HIT, hard=range(17), against=(7, 8, 9, 10, _ACE)),
    ),
    dict.fromkeys(Offer, 0.4),
)
TIMID = Style(
    (
        Habit(Action.SPLIT, pairs=(_ACE, 8), against=_UP_TO_SEVEN),
        Habit(Action.SURRENDER, hard=(14, 15, 16), against=(9, 10, _ACE)),
        Habit(Action.DOUBLE, hard=(11,), against=range(2, 7)),
        Habit(Action.HIT, hard=range(12), soft=range(18)),
        Habit(Action.HIT, hard=range(15), against=(7, 8, 9, 10, _ACE)),
    ),
    {**dict.fromkeys(Offer, 0.8), Offer.EARLY_SURRENDER: 1},
    for_less=0.3,
    matches=0.3,
)
WILD = Style(
    (
        Habit(Action.SPLIT, pairs=range(_ACE, 10)),
        Habit(Action.SPLIT, pairs=(10,), chance=0.3),
        Habit(Action.DOUBLE, hard=range(7, 13), soft=(17, 18, 19), chance=0.7),
        Habit(Action.HIT, hard=range(15), soft=range(19)),
        Habit(Action.HIT, hard=(15, 16), chance=0.75),
        Habit(Action.HIT, hard=(17,), chance=0.25),
    ),
    dict.fromkeys(Offer, 0.4),
    for_less=0.3,
    matches=0.85,
)


@dataclass(frozen=True)
class Player:
    """Plays by a style's rules of thumb, or by a computed chart, and keeps to `actions`."""

    house: House
    random: Random
    style: "Style | Strategy" = SENSIBLE
    actions: Container[Action] = tuple(Action)

    def decide(self, round: Round, choice: Choice) -> PlayerMove:
        spot, style = round.spot(choice.spot), self.style
        if isinstance(choice, FollowChoice):
            return self._follow(style if isinstance(style, Style) else SENSIBLE, choice)
        if not isinstance(style, Style):
            return style.best(round.up_card, spot, choice)
        hand = spot.hands[0 if isinstance(choice, OfferChoice) else choice.hand]
        habits = [habit for habit in style.habits if habit.fits(hand, round.up_card.points)]
        if isinstance(choice, OfferChoice):
            would_surrender = any(habit.action is Action.SURRENDER for habit in habits)
            is_tempted = would_surrender or choice.offer is not Offer.EARLY_SURRENDER
            if is_tempted and self.random.random() < style.offers[choice.offer]:
                stake = self._less(style, choice.stake)
                return Answer(choice.spot, choice.offer, True, stake, choice.bettor)
            return choice.default
        for habit in habits:
            action = habit.action
            if action in choice.options and action in self.actions and self._happens(habit.chance):
                return Act(choice.spot, action, self._less(style, choice.options[action]))
        return choice.default

    def _follow(self, style: Style, choice: FollowChoice) -> Follow:
        """As a backer of the hand."""
        if self._happens(style.matches):
            stake = self._less(style, choice.options[Following.MATCH])
            return Follow(choice.spot, choice.bettor, Following.MATCH, stake)
        others = [answer for answer in choice.options if answer is not Following.MATCH]
        return Follow(choice.spot, choice.bettor, self.random.choice(others))

    def _less(self, style: Style, stake: StakeRange | None) -> Amount | None:
        """Now and then a smaller stake, where one is allowed. None is the full one."""
        if stake is None or stake.least == stake.most or not self._happens(style.for_less):
            return None
        chips = smaller_stake(self.house, stake.most, self.random)
        return stake_of(chips) if chips else None

    def _happens(self, chance: float) -> bool:
        """What is certain draws no number."""
        return self.random.random() < chance if 0 < chance < 1 else bool(chance)
