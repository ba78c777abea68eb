"""A shift's figures, as plain JSON with no words."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, is_dataclass
from heapq import nlargest
from typing import TypedDict

from trainer.course.material import course_of
from trainer.course.trainee import Trainee
from trainer.dealing.mistakes import MistakeClass
from trainer.dealing.notation import Json
from trainer.drills.course import Course
from trainer.models import Shift, ShiftRound
from trainer.seat.diagnosis import diagnose

from ..inputs import Device
from ..replaying import Turn, turns_of
from . import pace
from .stakes import Stakes, stakes_in
from .work import Work, work_of

FORMAT = 1
SLOWEST_KEPT = 3
# The key in `Shift.carried` of the count so far.
COUNTED = "counted"


class StoredMistake(TypedDict):
    """`move` counts a round's inputs from 1. `overpaid` is in hundredths, and may be negative."""

    round: int
    move: int
    fault: str
    overpaid: int
    skill: str | None
    kind: str | None


def course_to_drill(shift: Shift) -> Course:
    """Its dealer's course today. Damage to that version must not stop a shift under another."""
    trainee = Trainee(shift.user_id, shift.rule_set)
    if trainee.version.is_readable:
        return trainee.course
    return course_of(shift.rule_set, shift.rule_version)


def percent_of(right: int, mistakes: int) -> int | None:
    """Rounded down, so that only a clean shift has 100. None if nothing was graded."""
    return 100 * right // (right + mistakes) if right + mistakes else None


@dataclass
class _Count:
    """It is stored under the names of its fields."""

    course: Course
    right: Counter[MistakeClass] = field(default_factory=Counter)
    slips: list[StoredMistake] = field(default_factory=list)
    spent: Counter[Work] = field(default_factory=Counter)
    devices: Counter[Device] = field(default_factory=Counter)
    stakes: Stakes = field(default_factory=Stakes)
    moments: list[dict[str, int]] = field(default_factory=list)
    rounds: list[Json] = field(default_factory=list)

    @classmethod
    def so_far(cls, shift: Shift, course: Course) -> "_Count":
        """Replays only the rounds that were not counted before."""
        count = cls(course)
        for name, stored in shift.carried.get(COUNTED, {}).items():
            kind = type(getattr(count, name))
            setattr(count, name, kind(**stored) if is_dataclass(kind) else kind(stored))
        counted = count.rounds[-1]["number"] if count.rounds else 0
        for stored in shift.rounds.filter(number__gt=counted).order_by("number"):
            count.add_round(shift, stored)
        count.moments = nlargest(SLOWEST_KEPT, count.moments, key=lambda each: each["milliseconds"])
        return count

    def to_json(self) -> Json:
        figures = {name: value for name, value in vars(self).items() if name != "course"}
        return {name: asdict(v) if is_dataclass(type(v)) else v for name, v in figures.items()}

    def add_round(self, shift: Shift, stored: ShiftRound) -> None:
        turns, earlier = list(turns_of(shift, stored)), len(self.slips)
        if not turns:
            return
        for number, turn in enumerate(turns, 1):
            self._add_turn(stored.number, number, turn)
        self.stakes += stakes_in(turns)
        position = turns[-1].after.position
        self.rounds.append(
            {
                "number": stored.number,
                "is_finished": position.is_over,
                "players": len(position.round.spots),
                "mistakes": len(self.slips) - earlier,
                "milliseconds": sum(turn.milliseconds for turn in turns),
                "quoted_milliseconds": pace.quoted_milliseconds(position)
                if position.is_over
                else 0,
                "extra_inputs": pace.extra_inputs(position),
            }
        )

    def _add_turn(self, round: int, move: int, turn: Turn) -> None:
        self.spent[work_of(turn)] += turn.milliseconds
        self.devices[turn.device] += 1
        # Before a shift's first move, the trainee is still sitting down.
        if (round, move) != (1, 1) and turn.milliseconds:
            self.moments.append({"round": round, "move": move, "milliseconds": turn.milliseconds})
        if turn.graded.right:
            self.right[turn.graded.right.mistake_class] += 1
        if wrong := turn.graded.wrong:
            mistake = diagnose(turn.before.position, wrong)
            skill, kind = self.course.drill_for(mistake) or (None, None)
            self.slips.append(
                StoredMistake(
                    round=round,
                    move=move,
                    fault=str(mistake.mistake_class),
                    overpaid=wrong.overpaid,
                    skill=skill,
                    kind=kind,
                )
            )


def count_so_far(shift: Shift, course: Course) -> Json:
    """Only between rounds, for `shift.carried[COUNTED]`."""
    return _Count.so_far(shift, course).to_json()


def summary_of(shift: Shift, course: Course) -> Json:
    count = _Count.so_far(shift, course)
    slips, right = count.slips, count.right.total()
    faults = Counter(wrong["fault"] for wrong in slips)
    finished = [round for round in count.rounds if round["is_finished"]]
    device = max(count.devices, key=count.devices.__getitem__, default=None)
    return {
        "format": FORMAT,
        "percent": percent_of(right, len(slips)),
        **count.stakes.to_json(),
        "right": right,
        "mistakes": len(slips),
        "right_by_class": {str(each): count.right[each] for each in MistakeClass},
        "mistakes_by_class": {str(each): faults[each] for each in MistakeClass},
        "mistakes_by_skill": dict(Counter(wrong["skill"] for wrong in slips if wrong["skill"])),
        "overpaid": sum(max(0, wrong["overpaid"]) for wrong in slips),
        "underpaid": sum(max(0, -wrong["overpaid"]) for wrong in slips),
        "rounds_finished": len(finished),
        "is_finished": len(finished) == shift.options["rounds"],
        "milliseconds": count.spent.total(),
        "milliseconds_by_work": {str(work): count.spent[work] for work in Work},
        "device": device and str(device),
        **_pace(finished, pace.MILLISECONDS_AN_INPUT[device] if device else 0),
        "slowest": count.moments,
        "slips": slips,
        "rounds": count.rounds,
    }


def _pace(finished: list[Json], an_input: int) -> dict[str, int | None]:
    """Only whole rounds are timed."""
    quoted, extra = _sum(finished, "quoted_milliseconds"), _sum(finished, "extra_inputs")
    rounds = len(finished)
    return {
        "players": max((round["players"] for round in finished), default=None),
        "rounds_an_hour": pace.rounds_an_hour(rounds, _sum(finished, "milliseconds")),
        "quoted_rounds_an_hour": pace.rounds_an_hour(rounds, quoted),
        "target_rounds_an_hour": pace.rounds_an_hour(rounds, quoted + extra * an_input),
        "extra_inputs": extra,
        "milliseconds_an_input": an_input,
    }


def _sum(rounds: Iterable[Json], figure: str) -> int:
    return sum(int(round[figure]) for round in rounds)
