"""The simulated players of a shift, who keep their spots, names and habits."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from random import Random
from typing import NamedTuple, Self

from django.utils.translation import pgettext_lazy

from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import OWNER
from tables.odds.strategy import Strategy
from trainer.dealing.notation import Json, Stack
from trainer.dealing.players import SENSIBLE, TIMID, WILD, Player, Style

from ..options import Crowd
from ..places import Place, place_of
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
_AWKWARD = 0.2
# How often somebody bets behind a spot, and then how often one more does.
_BACKED = 0.35


class _Kind(NamedTuple):
    """`usual` bets are in table minimums, and a round's `swings` in usual bets."""

    plays: Style | None
    usual: Sequence[int]
    swings: Sequence[int]
    likes_side_bets: float


_KINDS = {
    Crowd.TIMID: _Kind(TIMID, (1, 1, 2), (1, 1, 2), 0.3),
    Crowd.BY_THE_CHART: _Kind(None, (1, 2, 2, 3), (1, 1, 2, 3), 0.2),
    Crowd.WILD: _Kind(WILD, (1, 2, 3, 5), (1, 1, 2, 3, 6), 0.8),
}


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

    def stakes(
        self, house: House, random: Random, *, on_the_side: bool, bettor: int = OWNER
    ) -> dict[Place, Stack]:
        """`on_the_side` makes every side bet, whatever the habit."""
        amount = house.limits.least * self.minimums * random.choice(_KINDS[self.style].swings)
        bet = stack_near(house, house.bets, amount, random, is_awkward=random.random() < _AWKWARD)
        stakes = {Place(self.spot, bettor=bettor): bet}
        for name, limits in house.side_bet_limits.items():
            if on_the_side or (self.likes_side_bets and random.random() < 0.7):
                chips = stack_near(house, house.usual_side_stakes(name), limits.least, random)
                stakes[place_of(self.spot, name, bettor=bettor)] = chips
        return stakes

    def stakes_behind(self, house: House, random: Random, *, in_full: bool) -> dict[Place, Stack]:
        """Backers come and go. `in_full` is with as many as the spot has room for."""
        stakes: dict[Place, Stack] = {}
        for bettor in range(OWNER + 1, house.rules.bettors_per_spot):
            if not in_full and random.random() >= _BACKED:
                break
            backer = _regular(self.spot, self.name, random.choice(list(_KINDS)), random)
            stakes |= backer.stakes(house, random, on_the_side=False, bettor=bettor)
        return stakes

    def player(self, house: House, chart: Strategy | None, random: Random) -> Player:
        style = _KINDS[self.style].plays or chart
        assert style is not None
        return Player(house, random, style)


def some_backer(house: House, random: Random) -> Player:
    return Player(house, random, random.choice((TIMID, SENSIBLE, WILD)))


def _regular(spot: int, name: str, style: Crowd, random: Random) -> Regular:
    kind = _KINDS[style]
    return Regular(
        spot, name, style, random.choice(kind.usual), random.random() < kind.likes_side_bets
    )


def seat_players(house: House, count: int, crowd: Crowd, random: Random) -> list[Regular]:
    """A mixed table has as many kinds of player as it has room for."""
    kinds = random.sample(list(_KINDS), len(_KINDS)) if crowd is Crowd.MIXED else [crowd]
    styles = (kinds * count)[:count]
    spots, names = random.sample(house.rules.spot_numbers, count), random.sample(list(NAMES), count)
    return [_regular(*each, random) for each in sorted(zip(spots, names, styles, strict=True))]
