"""Arranging a round from a real shoe, so that it has the theme and the incident asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Choice, PlayerMove
from tables.blackjack.round import Round
from tables.blackjack.scripting import Script, SpotScript
from tables.odds.strategy import Strategy
from trainer.dealing.notation import Stack

from ..incidents import INCIDENTS
from ..options import Crowd
from ..places import Place
from ..plan import PlannedRound
from . import themes
from .planting import with_incident
from .regulars import Regular, some_backer
from .shoe import ShiftShoe
from .themes import ORDINARY, Theme

Arranged = tuple[PlannedRound, Round]

_TRIES = 8
# What an incident needs of the cards, if the round first tried does not happen to have it.
_NEEDS = {
    "over_insurance": themes.INSURANCE,
    "spoken_hit": themes.LATE_WISH,
    "forbidden_request": themes.LATE_WISH,
}
# Innocent rounds look like these incidents more often than the incidents come, or it is a tell.
_LOOKALIKES = {"over_maximum": 0.12, "late_bet": 0.1}


@dataclass(frozen=True)
class Arranger:
    """`incidents` are those that this shift may have, in the order to try them."""

    house: House
    regulars: Sequence[Regular]
    chart: Strategy | None
    random: Random
    incidents: Sequence[str] = ()

    def round(self, shoe: ShiftShoe, theme: Theme, *, has_incident: bool) -> Arranged:
        """A plan over the whole shoe. What the cards that are left cannot give is given up."""
        for name in self.incidents if has_incident else ():
            if arranged := self._with_incident(shoe, theme, name):
                return arranged
        looks = [
            name
            for name, share in _LOOKALIKES.items()
            if name in self.incidents and self.random.random() < share
        ]
        for tried in (theme,) * _TRIES + (ORDINARY,) * _TRIES:
            if arranged := self._try(shoe, tried, looks):
                return arranged
        # There are always cards enough for players who all stand.
        plan = shoe.plan(self._stakes(self.regulars))
        return plan, Script.of(()).play(self.house.start(plan.shoe), plan.bets)

    def possible_incidents(self) -> list[str]:
        """Found by trying, since it turns on the house's rules, limits, chips and remedies."""
        shoe = ShiftShoe.shuffled(self.house, len(self.regulars), self.random)
        return [name for name in INCIDENTS if self._with_incident(shoe, ORDINARY, name, 4 * _TRIES)]

    def _with_incident(
        self, shoe: ShiftShoe, theme: Theme, name: str, tries: int = _TRIES
    ) -> Arranged | None:
        needed = _NEEDS.get(name, theme)
        if name in _NEEDS and not needed.is_possible(self.house):
            return None
        for tried in (theme, *(needed,) * tries, ORDINARY):
            if (clean := self._try(shoe, tried, [name])) is None:
                continue
            planted = with_incident(
                self.house, clean[0], INCIDENTS[name], self._decide, self.random
            )
            if planted and _has_a_card_to_spare(planted[1]):
                return planted
        return None

    def _try(self, shoe: ShiftShoe, theme: Theme, looks: Sequence[str]) -> Arranged | None:
        """One try at a round with no incident, but with the bets that those in `looks` need."""
        house, random = self.house, self.random
        playing = list(self.regulars)
        if "late_bet" in looks and 1 < len(playing) == house.rules.spots:
            playing.remove(random.choice(playing))
        script, lead = theme.script(house, random), random.choice(playing)
        stakes = self._stakes([each for each in playing if each != lead])
        stakes |= lead.stakes(house, random, on_the_side=theme.needs_side_bets)
        stakes |= lead.stakes_behind(house, random, in_full=theme.needs_backers)
        if "under_minimum" in looks:
            stakes[Place(random.choice(playing).spot)] = house.chips.stack(house.limits.least)
        if "over_maximum" in looks:
            bold = [each for each in playing if each.style is not Crowd.TIMID] or playing
            stakes[Place(random.choice(bold).spot)] = house.chips.stack(house.limits.most)
        cards = tuple(random.sample(shoe.cards, len(shoe.cards)))
        plan = replace(shoe, cards=cards).plan(stakes)
        round = _led_by(lead, script).play(house.start(plan.shoe), plan.bets, self._decide)
        if not (_has_a_card_to_spare(round) and theme.is_in(round)):
            return None
        return replace(plan, cards=round.shoe.cards).as_played(round), round

    def _stakes(self, playing: Sequence[Regular]) -> dict[Place, Stack]:
        stakes: dict[Place, Stack] = {}
        for regular in playing:
            stakes |= regular.stakes(self.house, self.random, on_the_side=False)
            stakes |= regular.stakes_behind(self.house, self.random, in_full=False)
        return stakes

    def _decide(self, round: Round, choice: Choice) -> PlayerMove:
        if choice.bettor:
            return some_backer(self.house, self.random).decide(round, choice)
        regular = next(each for each in self.regulars if each.spot == choice.spot)
        return regular.player(self.house, self.chart, self.random).decide(round, choice)


def _led_by(lead: Regular, script: Script) -> Script:
    """A player who follows the chart gets a script's cards, but makes no play for its sake."""
    (own,) = script.spots.values()
    if lead.style is Crowd.BY_THE_CHART:
        own = SpotScript([own.cards], hits=False, accepts=own.accepts)
    return replace(script, spots={lead.spot: own})


def _has_a_card_to_spare(round: Round) -> bool:
    return not round.shoe.is_empty
