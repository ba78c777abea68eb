"""A finished round as a list of steps, and the felt at any of them."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.moves import OWNER
from tables.blackjack.round import Spot, Stage
from tables.blackjack.steps import DEALER, Collect
from tables.blackjack.view import RoundView, public_view
from tables.felt.felt import Felt
from tables.live.played import Place, Played
from tables.live.public_round import ShownRound
from tables.live.snapshot import display_names
from tables.play.narration import lines_of
from tables.play.table_felt import felt_of_round


class Step(NamedTuple):
    """`number` counts from 1 the steps that are told; `place` is its index in the log."""

    number: int
    place: int
    text: str
    milliseconds: int
    by_clock: bool


class Replay:
    def __init__(self, played: Played) -> None:
        self._played = played
        self.shown = ShownRound.of(played)
        self.names = display_names(set(self.shown.bettors.values()))
        self.steps: list[Step] = []
        for place, line in enumerate(lines_of(self.shown, self.names)):
            is_cleared = self.shown.view.log[place] == Collect(DEALER)
            if text := _("The round is over.") if is_cleared else line.text:
                number, by_clock = len(self.steps) + 1, place in self.shown.by_clock
                self.steps.append(Step(number, place, text, line.milliseconds, by_clock))

    def step(self, number: int | None) -> Step | None:
        return next((step for step in self.steps if step.number == number), None)

    def felt_after(self, step: Step, *, animated: bool) -> Felt:
        """An animated felt also holds what the step took away, for timeline.js to play it."""
        then = replace(self.shown, view=self._view_after(step.place))
        return felt_of_round(then, self.names, step.place if animated else step.place + 1)

    def _view_after(self, place: int) -> RoundView:
        """Dealt again up to there: hiding later steps would leave splits and doubles showing."""
        round = self._played.round_at(place + 1)
        # As in the story, a bet that was taken back is left out: it may have been a stranger's.
        standing = {whose for whose, index in self.shown.standing_bets.items() if index <= place}
        spots = (spot for spot in round.spots if (spot.number, OWNER) in standing)
        return replace(
            public_view(round),
            spots=tuple(_with_only(standing, spot) for spot in spots),
            # So that the dealer's soft total reads one way while the hands are settled.
            is_over=round.stage >= Stage.SETTLING,
        )


def _with_only(standing: set[Place], spot: Spot) -> Spot:
    for backer in spot.backers:
        if (spot.number, backer.number) not in standing:
            bettors = tuple(each for each in spot.bettors if each.number != backer.number)
            hands = tuple(hand.without_stake_of(backer.number) for hand in spot.hands)
            spot = spot._replace(bettors=bettors, hands=hands)
    return spot
