"""A round as the dealer meets it: what is due, and the table after each duty. It never changes."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from tables.blackjack import dealer
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Act, Action, BetsOpen, Follow, PlayerMove
from tables.blackjack.procedure import dealer_must_draw
from tables.blackjack.round import Round, Stage
from tables.blackjack.scripting import Decide
from tables.blackjack.steps import DEALER, Announce, Burn, Collect, Deal, Settlement, Shuffle, Step

from .duties import CHECK_BETS, Duty, duty_of, routine_duty
from .incidents import INCIDENTS, Incident
from .moves import Move, Verb
from .options import Automatic
from .places import HAND_PARTS, Place
from .plan import PlannedRound, Planted
from .routines import UnderWay


class Made(NamedTuple):
    """A duty, the move that did it, and how long the round's log was before it."""

    duty: Duty
    move: Move
    at: int
    is_automatic: bool = False


@dataclass(frozen=True)
class Position:
    """With no plan the players are real, and the round waits for them.

    `mended` counts the duties of the `remedy` that are done. It is None until the incident begins.
    `early` are duties done before they were due, whose steps make themselves when they are.
    `remark` is the dealer's last move, if it left the round as it was.
    """

    house: House
    round: Round
    plan: PlannedRound | None = None
    players: Decide | None = field(default=None, compare=False)
    are_bets_checked: bool = False
    remedy: tuple[Duty, ...] = ()
    mended: int | None = None
    made: tuple[Made, ...] = ()
    early: tuple[Duty, ...] = ()
    remark: Move | None = field(default=None, compare=False)
    is_check_cancelled: bool = False
    routine_steps_done: int = 0

    @classmethod
    def start(cls, house: House, plan: PlannedRound, players: Decide | None = None) -> "Position":
        """`players` decide in place of the plan, for a planner who is making one."""
        return cls(house, house.start(plan.shoe), plan, players or plan.decide).at_rest()

    @property
    def planted(self) -> Planted | None:
        """The incident, while it lasts."""
        is_on = self.mended is not None and self.mended < len(self.remedy)
        return self.plan.planted if self.plan and is_on else None

    @property
    def incident(self) -> Incident | None:
        return INCIDENTS[self.planted.name] if self.planted else None

    @property
    def routine(self) -> UnderWay | None:
        """The table routine that is due. Nothing else happens until it is finished."""
        if not (self.plan and self.plan.routines):
            return None
        done = self.routine_steps_done
        return self.plan.routines.under_way(done, is_round_over=self.round.is_over)

    @property
    def is_over(self) -> bool:
        return self.round.is_over and not self.routine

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

    def is_overlooked_by(self, move: Move) -> bool:
        planted, incident = self.planted, self.incident
        return bool(planted and incident and incident.is_overlooked_by(planted, move))

    def duty_named(self, name: Move) -> Duty:
        return next(duty for duty in self.duties if duty.name == name)

    @cached_property
    def cleared(self) -> frozenset[Place | None]:
        """The hands whose cards were collected early."""
        moves = (move for duty in self.early for move in duty.moves)
        return frozenset(move.place for move in moves if move.verb is Verb.COLLECT)

    @cached_property
    def called(self) -> frozenset[Place | None]:
        """The hands whose first two cards were announced early."""
        return frozenset(duty.move.place for duty in self.early if duty.move.verb is Verb.ANNOUNCE)

    @property
    def last_action(self) -> Act | None:
        """A player's, if nothing has happened since but their backers' answers."""
        last = next((m for m in reversed(self.round.log) if not isinstance(m, Follow)), None)
        return last if isinstance(last, Act) else None

    @property
    def signal_out_of_turn(self) -> Act | None:
        """A player who hears their total signals, as at a real table, whatever was left out."""
        round, place = self.round, self.remark.place if self.remark else None
        if not (self.plan and place and place in self.called) or place.spot == DEALER:
            return None
        hand = round.spot(place.spot).hands[0]
        is_waiting = hand.is_open and not (hand.announced or hand.is_split or hand.is_blackjack)
        if not (is_waiting and Stage.DEALING < round.stage <= Stage.PLAYERS):
            return None
        planned = (m for m in self.plan.decisions if isinstance(m, Act) and m.spot == place.spot)
        # A hand that the plan never gets to must not give away the hole card by doing nothing.
        unplanned = Action.HIT if dealer_must_draw(round.rules, hand.total) else Action.STAND
        return next(planned, Act(place.spot, unplanned))

    def after_early(self, duty: Duty, move: Move) -> "Position":
        return replace(self, early=(*self.early, duty), remark=move).at_rest()

    def after(self, duty: Duty, move: Move | None = None) -> "Position":
        """The table once a due duty is done, and the players have done all that they then do."""
        return self._with(Made(duty, move or duty.move, len(self.round.log))).at_rest()

    def _with(self, made: Made) -> "Position":
        position = replace(self, made=(*self.made, made), remark=None)
        if made.duty.incident:
            return position._mended_further()
        if made.duty.is_routine:
            return replace(position, routine_steps_done=self.routine_steps_done + 1)
        if made.duty.step:
            return replace(position, round=dealer.apply(self.round, made.duty.step))
        return replace(position, are_bets_checked=True, is_check_cancelled=False)

    @property
    def automatic(self) -> tuple[Automatic, ...]:
        return self.plan.automatic if self.plan else ()

    def is_automatic(self, duty: Duty) -> bool:
        """Whether the shift leaves it to the automatic dealer."""
        if duty.incident or duty.is_routine or isinstance(duty.step, Settlement):
            return False
        work = Automatic.TOTALS if isinstance(duty.step, Announce) else Automatic.DEALING
        return work in self.automatic

    @cached_property
    def ordinary_duties(self) -> tuple[Duty, ...]:
        if routine := self.routine:
            return (routine_duty(self.house, routine),)
        round = self.round
        steps = [due for due in round.due if isinstance(due, Step)]
        placed = self.plan.stakes if self.plan else None
        duties = tuple(duty_of(self.house, round, step, placed) for step in steps)
        if self.are_bets_checked or not round.spots or round.stage > Stage.DEALING:
            return duties
        # The bets may be checked before they are closed or after, but before any card.
        return (CHECK_BETS, *(duty for duty in duties if not isinstance(duty.step, Deal)))

    def _mended_further(self) -> "Position":
        planted, incident = self.planted, self.incident
        assert planted and incident and self.mended is not None
        position = replace(self, mended=self.mended + 1)
        if position.planted:
            return position
        return replace(position, round=incident.mended(self.house, self.round, planted))

    def at_rest(self) -> "Position":
        position = self._once_the_players_have_moved()
        while position.automatic and (duty := position._automatic_duty()):
            made = Made(duty, duty.move, len(position.round.log), is_automatic=True)
            position = position._with(made)._once_the_players_have_moved()
        return position

    def _automatic_duty(self) -> Duty | None:
        return next(filter(self.is_automatic, self.duties), None)

    def _once_the_players_have_moved(self) -> "Position":
        if self.routine:
            return self
        position = self._with_incident()
        while move := position._automatic_move():
            position = replace(position, round=dealer.apply(position.round, move))._with_incident()
        return position

    def _with_incident(self) -> "Position":
        planted = self.plan and self.plan.planted
        if not planted or self.mended is not None or len(self.round.log) < planted.at:
            return self
        remedy = tuple(INCIDENTS[planted.name].duties(self.house, self.round, planted))
        return replace(self, remedy=remedy, mended=0)

    def _automatic_move(self) -> PlayerMove | Step | None:
        round = self.round
        if self.plan and BetsOpen() in round.due:
            return next((bet for bet in self.plan.bets if bet not in round.log), None)
        if (
            self.players
            and round.choices
            and not (self.incident and self.incident.holds_the_player)
        ):
            return self.players(round, round.choices[0])
        steps = (due for due in round.due if isinstance(due, Step))
        return next(filter(self._makes_itself, steps), None)

    def _makes_itself(self, step: Step) -> bool:
        return dealer.is_silent(step) or self._is_in_a_routine(step) or self._was_done_early(step)

    def _is_in_a_routine(self, step: Step) -> bool:
        """The next round's routine does the shuffle, and this one's has done the first burn."""
        if not (self.plan and self.plan.routines):
            return False
        is_first_burn = isinstance(step, Burn) and self.round.stage is Stage.OPENING
        return is_first_burn or isinstance(step, Shuffle)

    def _was_done_early(self, step: Step) -> bool:
        if not (self.early and isinstance(step, Announce | Collect)):
            return False
        if not any(duty.step == step for duty in self.duties):
            return False
        if step.spot == DEALER:
            return isinstance(step, Announce) and Place(DEALER) in self.called
        hands = self.round.spot(step.spot).hands
        if isinstance(step, Collect):
            return all(Place(step.spot, part) in self.cleared for part in HAND_PARTS[: len(hands)])
        return Place(step.spot) in self.called and not (hands[0].announced or hands[0].is_split)
