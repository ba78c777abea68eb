"""The simulated players of a shift, who keep their spots, names and habits."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from random import Random
from typing import Self

from django.utils.translation import pgettext_lazy

from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Amount
from tables.blackjack.moves import Act, Action, Answer, Choice, Offer, OfferChoice, StakeRange
from tables.blackjack.round import Hand, Round
from tables.blackjack.rules import SPOTS
from tables.odds.strategy import Strategy
from trainer.dealing.bets import smaller_stake
from trainer.dealing.notation import Json, Stack

from ..moves import Place
from ..options import Crowd
from .stacks import stack_near

NAMES = {
    "ann": pgettext_lazy("a simulated player", "Ann"),
    "ben": pgettext_lazy("a simulated player", "Ben"),
    "eva": pgettext_lazy("a simulated player", "Eva"),
    "joe": pgettext_lazy("a simulated player", "Joe"),
    "ken": pgettext_lazy("a simulated player", "Ken"),
    "kim": pgettext_lazy("a simulated player", "Kim"),
    "leo": pgettext_lazy("a simulated player", "Leo"),
    "mia": pgettext_lazy("a simulated player", "Mia"),
    "sam": pgettext_lazy("a simulated player", "Sam"),
    "tom": pgettext_lazy("a simulated player", "Tom"),
}
# A player's usual bet in table minimums, and a round's bet in usual bets.
_USUAL = {Crowd.TIMID: (1, 1, 2), Crowd.BY_THE_CHART: (1, 2, 2, 3), Crowd.WILD: (1, 2, 3, 5)}
_SWINGS = {Crowd.TIMID: (1, 1, 2), Crowd.BY_THE_CHART: (1, 1, 2, 3), Crowd.WILD: (1, 1, 2, 3, 6)}
_LIKES_SIDE_BETS = {Crowd.TIMID: 0.3, Crowd.BY_THE_CHART: 0.2, Crowd.WILD: 0.8}
_AWKWARD = 0.2
_FOR_LESS = 0.3


@dataclass(frozen=True, slots=True)
class Regular:
    spot: int
    name: str
    style: Crowd
    minimums: int
    likes_side_bets: bool

    def to_json(self) -> Json:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(**stored | {"style": Crowd(stored["style"])})

    def stakes(self, house: House, random: Random, *, on_the_side: bool) -> dict[Place, Stack]:
        """`on_the_side` makes every side bet, whatever the habit."""
        amount = house.limits.least * self.minimums * random.choice(_SWINGS[self.style])
        bet = stack_near(house, house.bets, amount, random, is_awkward=random.random() < _AWKWARD)
        stakes = {Place(self.spot): bet}
        for name, limits in house.side_bet_limits.items():
            if on_the_side or (self.likes_side_bets and random.random() < 0.7):
                allowed = range(limits.least, limits.most + 1, house.rules.smallest_chip)
                stakes[Place(self.spot, str(name))] = stack_near(
                    house, allowed, limits.least, random
                )
        return stakes

    def decide(
        self, house: House, chart: Strategy | None, round: Round, choice: Choice, random: Random
    ) -> Answer | Act:
        spot = round.spot(choice.spot)
        if self.style is Crowd.BY_THE_CHART:
            assert chart is not None
            return chart.best(round.up_card, spot, choice)
        is_timid = self.style is Crowd.TIMID
        if isinstance(choice, OfferChoice):
            if choice.offer is Offer.EARLY_SURRENDER:
                return Answer(choice.spot, choice.offer, is_timid and _is_stiff(spot.hands[0]))
            if random.random() < (0.8 if is_timid else 0.4):
                return Answer(choice.spot, choice.offer, True, _less(house, choice.stake, random))
            return choice.default
        hand, up = spot.hands[choice.hand], 11 if round.up_card.is_ace else round.up_card.points
        wishes = _timid_wishes(hand, up) if is_timid else _wild_wishes(hand, random)
        allowed = (wish for wish, is_wished in wishes if is_wished and wish in choice.options)
        action = next(allowed, Action.STAND)
        return Act(choice.spot, action, _less(house, choice.options[action], random))


def seat_players(count: int, crowd: Crowd, random: Random) -> list[Regular]:
    """A mixed table has as many kinds of player as it has room for."""
    kinds = random.sample(list(_USUAL), len(_USUAL)) if crowd is Crowd.MIXED else [crowd]
    styles = (kinds * count)[:count]
    spots, names = random.sample(SPOTS, count), random.sample(list(NAMES), count)
    return [
        Regular(
            spot,
            name,
            style,
            random.choice(_USUAL[style]),
            random.random() < _LIKES_SIDE_BETS[style],
        )
        for spot, name, style in sorted(zip(spots, names, styles, strict=True))
    ]


def needs_the_chart(regulars: Sequence[Regular]) -> bool:
    return any(regular.style is Crowd.BY_THE_CHART for regular in regulars)


def _less(house: House, stake: StakeRange | None, random: Random) -> Amount | None:
    """Now and then a smaller stake, where one is allowed. None is the full one."""
    if stake is None or stake.least == stake.most or random.random() >= _FOR_LESS:
        return None
    chips = smaller_stake(house, stake.most, random)
    return sum(pile.amount for pile in chips) if chips else None


def _is_stiff(hand: Hand) -> bool:
    return not hand.total.is_soft and 14 <= hand.total.best <= 16


def _timid_wishes(hand: Hand, up: int) -> list[tuple[Action, bool]]:
    total = hand.total
    stands_on = 18 if total.is_soft else 12 if up <= 6 else 15
    return [
        (Action.SPLIT, hand.cards[0].points in (1, 8) and up <= 7),
        (Action.SURRENDER, _is_stiff(hand) and up >= 9),
        (Action.DOUBLE, total.best == 11 and up <= 6),
        (Action.HIT, total.best < stands_on),
    ]


def _wild_wishes(hand: Hand, random: Random) -> list[tuple[Action, bool]]:
    total = hand.total
    return [
        (Action.SPLIT, hand.cards[0].points < 10 or random.random() < 0.3),
        (Action.DOUBLE, 7 <= total.hard <= 12 and total.best < 20 and random.random() < 0.7),
        (Action.HIT, total.best < (19 if total.is_soft else random.choice((15, 17, 17, 18)))),
    ]
