"""The table routines in a shift: which of them a round has, and how far one has got."""

from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.routines import Routine
from tables.wording.routines import TITLES, step_gloss, step_reason, step_words
from tables.wording.sentences import in_a_row
from trainer.dealing.notation import Json
from trainer.dealing.step_words import StepWords


class PlannedRoutine(NamedTuple):
    """The codes of its steps, in the right order and as the sheet lists them."""

    routine: Routine
    steps: tuple[str, ...]
    shown: tuple[str, ...]

    @classmethod
    def shuffled(cls, house: House, routine: Routine, random: Random) -> Self:
        steps = shown = tuple(step.code for step in house.checklist(routine))
        while shown == steps:
            shown = tuple(random.sample(steps, len(steps)))
        return cls(routine, steps, shown)

    def to_json(self) -> Json:
        return {"routine": str(self.routine), "steps": list(self.steps), "shown": list(self.shown)}

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(Routine(stored["routine"]), tuple(stored["steps"]), tuple(stored["shown"]))


class UnderWay(NamedTuple):
    """A routine of which so many steps are `done`."""

    planned: PlannedRoutine
    done: int

    @property
    def left(self) -> tuple[str, ...]:
        return self.planned.steps[self.done :]

    def words(self, house: House) -> StepWords:
        """Of the step that is due."""
        step = house.routine_step(self.left[0])
        place = _("%(routine)s, step %(number)s of %(count)s.") % {
            "routine": TITLES[step.routine],
            "number": self.done + 1,
            "count": len(self.planned.steps),
        }
        reason = in_a_row(place, step_reason(step))
        return StepWords(step_words(house, step), step_gloss(house, step), reason)


@dataclass(frozen=True, slots=True)
class Routines:
    """Those that come before a round's first call, and after its last card is collected.

    Every round of a shift with routines has this, if only to say that its shuffle is left to one.
    """

    before: tuple[PlannedRoutine, ...] = ()
    after: tuple[PlannedRoutine, ...] = ()

    def under_way(self, steps_done: int, *, is_round_over: bool) -> UnderWay | None:
        for planned in (*self.before, *self.after) if is_round_over else self.before:
            if steps_done < len(planned.steps):
                return UnderWay(planned, steps_done)
            steps_done -= len(planned.steps)
        return None

    def to_json(self) -> Json:
        return {
            "before": [each.to_json() for each in self.before],
            "after": [each.to_json() for each in self.after],
        }

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        before, after = (map(PlannedRoutine.from_json, stored[key]) for key in ("before", "after"))
        return cls(tuple(before), tuple(after))


def routines_for(
    house: House, random: Random, *, before: list[Routine], after: list[Routine]
) -> Routines:
    """Without any that the house has no use for."""
    plan = partial(PlannedRoutine.shuffled, house, random=random)
    return Routines(
        tuple(map(plan, filter(house.checklist, before))),
        tuple(map(plan, filter(house.checklist, after))),
    )
