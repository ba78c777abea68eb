"""A round as the dealer meets it: what is due, and the table after each duty. It never changes."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from tables.blackjack import dealer
from tables.blackjack.house import House
from tables.blackjack.moves import BetsOpen, Choice, PlayerMove
from tables.blackjack.round import Round, Stage
from tables.blackjack.steps import Deal, Step

from .duties import CHECK_BETS, Duty, duty_of
from .incidents import INCIDENTS, Incident
from .moves import Move
from .plan import Plan, Planted

Players = Callable[[Round, Choice], PlayerMove]


class Made(NamedTuple):
    """A duty, the move that did it, and how long the round's log was before it."""

    duty: Duty
    move: Move
    at: int


@dataclass(frozen=True)
class Table:
    """With no plan the players are real, and the round waits for them.

    `mended` counts the duties of the `remedy` that are done. It is None until the incident begins.
    """

    house: House
    round: Round
    plan: Plan | None = None
    players: Players | None = field(default=None, compare=False)
    are_bets_checked: bool = False
    remedy: tuple[Duty, ...] = ()
    mended: int | None = None
    made: tuple[Made, ...] = ()

    @classmethod
    def start(cls, house: House, plan: Plan, players: Players | None = None) -> "Table":
        """`players` decide in place of the plan, for a planner who is making one."""
        return cls(house, house.start(plan.shoe), plan, players or plan.decide)._at_rest()

    @property
    def planted(self) -> Planted | None:
        """The incident, while it lasts."""
        is_on = self.mended is not None and self.mended < len(self.remedy)
        return self.plan.planted if self.plan and is_on else None

    @property
    def incident(self) -> Incident | None:
        return INCIDENTS[self.planted.name] if self.planted else None

    @property
    def is_over(self) -> bool:
        return self.round.is_over

    @cached_property
    def duties(self) -> tuple[Duty, ...]:
        """Any of them may come next. None is due while real players think."""
        ordinary = self.ordinary_duties
        if not (self.planted and self.incident):
            return ordinary
        mending = self.remedy[self.mended or 0]
        if self.mended:
            return (mending,)
        return (mending, *(duty for duty in ordinary if not self.incident.bars(self.planted, duty)))

    def duty_done_by(self, move: Move) -> Duty | None:
        return next((duty for duty in self.duties if move in duty.moves), None)

    def after(self, duty: Duty, move: Move | None = None) -> "Table":
        """The table once a due duty is done, and the players have done all that they then do."""
        table = replace(self, made=(*self.made, Made(duty, move or duty.move, len(self.round.log))))
        if duty.incident:
            table = table._mended_further()
        elif duty.step:
            table = replace(table, round=dealer.apply(self.round, duty.step))
        else:
            table = replace(table, are_bets_checked=True)
        return table._at_rest()

    @cached_property
    def ordinary_duties(self) -> tuple[Duty, ...]:
        round = self.round
        steps = [due for due in round.due if isinstance(due, Step)]
        duties = tuple(duty_of(self.house, round, step) for step in steps)
        if self.are_bets_checked or not round.spots or round.stage > Stage.DEALING:
            return duties
        # The bets may be checked before they are closed or after, but before any card.
        return (CHECK_BETS, *(duty for duty in duties if not isinstance(duty.step, Deal)))

    def _mended_further(self) -> "Table":
        planted, incident = self.planted, self.incident
        assert planted and incident and self.mended is not None
        table = replace(self, mended=self.mended + 1)
        if table.planted:
            return table
        return replace(table, round=incident.mended(self.house, self.round, planted))

    def _at_rest(self) -> "Table":
        table = self._with_incident()
        while move := table._unasked_move():
            table = replace(table, round=dealer.apply(table.round, move))._with_incident()
        return table

    def _with_incident(self) -> "Table":
        planted = self.plan and self.plan.planted
        if not planted or self.mended is not None or len(self.round.log) < planted.at:
            return self
        remedy = tuple(INCIDENTS[planted.name].duties(self.house, self.round, planted))
        return replace(self, remedy=remedy, mended=0)

    def _unasked_move(self) -> PlayerMove | Step | None:
        round = self.round
        if self.plan and BetsOpen() in round.due:
            return next((bet for bet in self.plan.bets if not round.has_bet(bet.spot)), None)
        if (
            self.players
            and round.choices
            and not (self.incident and self.incident.holds_the_player)
        ):
            return self.players(round, round.choices[0])
        return next(
            (due for due in round.due if isinstance(due, Step) and dealer.is_silent(due)), None
        )
