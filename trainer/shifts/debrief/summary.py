"""A shift's figures, as plain JSON with no words, and what its end writes down."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, is_dataclass
from heapq import nlargest
from typing import TypedDict

from django.utils import timezone

from trainer.course.material import course_of
from trainer.course.recording import record_mistakes
from trainer.course.trainee import Trainee
from trainer.dealing.mistakes import MistakeClass
from trainer.dealing.notation import Json
from trainer.drills.course import Course
from trainer.models import Shift
from trainer.seat.diagnosis import diagnose
from trainer.seat.moves import Verb

from ..inputs import Device
from ..replaying import Replayed, moves_of
from ..shares import Share
from . import pace
from .mishearing import excused_in, unexcused
from .stakes import Stakes, stakes_in
from .work import Work, work_in

FORMAT = 1
SLOWEST_KEPT = 3
# The key in `Shift.carried` of the count so far.
COUNTED = "counted"
_OF_A_WHOLE_SHIFT = ("rounds_an_hour", "quoted_rounds_an_hour", "target_rounds_an_hour")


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
    """It is stored under the names of its fields.

    Each move is in `right` or `slips` at most once. `proper` are the right ones that paid chips.
    `excused` is how far the counts would move, had nothing been marked as misheard.
    """

    right: Counter[MistakeClass] = field(default_factory=Counter)
    slips: list[StoredMistake] = field(default_factory=list)
    spent: Counter[Work] = field(default_factory=Counter)
    devices: Counter[Device] = field(default_factory=Counter)
    stakes: Stakes = field(default_factory=Stakes)
    moments: list[dict[str, int]] = field(default_factory=list)
    rounds: list[Json] = field(default_factory=list)
    proper: int = 0
    spoken: int = 0
    misheard: list[dict[str, int]] = field(default_factory=list)
    excused: Counter[str] = field(default_factory=Counter)

    @classmethod
    def so_far(cls, shift: Shift) -> "_Count":
        """Replays only the rounds that were not counted before."""
        count, course = cls(), course_to_drill(shift)
        for name, stored in shift.carried.get(COUNTED, {}).items():
            kind = type(getattr(count, name))
            setattr(count, name, kind(**stored) if is_dataclass(kind) else kind(stored))
        counted = count.rounds[-1]["number"] if count.rounds else 0
        for stored in shift.rounds.filter(number__gt=counted).order_by("number"):
            count._add_round(stored.number, moves_of(shift, stored), course)
        count.moments = nlargest(SLOWEST_KEPT, count.moments, key=lambda each: each["milliseconds"])
        return count

    def _add_round(self, round: int, moves: list[Replayed], course: Course) -> None:
        if not moves:
            return
        earlier, marked = len(self.slips), len(self.misheard)
        for number, replayed in enumerate(moves, 1):
            self._add_move(round, number, replayed, course)
        for replayed, work in zip(moves, work_in(moves), strict=True):
            self.spent[work] += replayed.milliseconds
        self.stakes += stakes_in(moves)
        if len(self.misheard) > marked:
            self.excused.update(_marks(list(unexcused(moves))))
            self.excused.subtract(_marks(moves))
        position = moves[-1].after.position
        # A table routine is no part of a round's pace.
        dealt = (replayed for replayed in moves if not replayed.before.position.routine)
        self.rounds.append(
            {
                "number": round,
                "is_finished": position.is_over,
                "players": len(position.round.spots),
                "mistakes": len(self.slips) - earlier,
                "milliseconds": sum(replayed.milliseconds for replayed in dealt),
                "milliseconds_in_all": sum(replayed.milliseconds for replayed in moves),
                "quoted_milliseconds": pace.quoted_milliseconds(position),
                "extra_inputs": pace.extra_inputs(moves),
            }
        )

    def _add_move(self, round: int, move: int, replayed: Replayed, course: Course) -> None:
        before, graded, _after, milliseconds, device = replayed
        self.devices[device] += 1
        self.spoken += graded.move.is_spoken
        if excused_in(replayed) and not before.stopped_at:
            self.misheard.append({"round": round, "move": move})
        # Before a shift's first move, the trainee is still sitting down.
        if (round, move) != (1, 1) and milliseconds and not before.position.routine:
            self.moments.append({"round": round, "move": move, "milliseconds": milliseconds})
        if graded.right:
            self.right[graded.right.mistake_class] += 1
            self.proper += graded.move.verb is Verb.PAY and bool(graded.move.chips)
        if wrong := graded.wrong:
            mistake = diagnose(before.position, wrong)
            skill, kind = course.drill_for(mistake) or (None, None)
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


def _marks(moves: list[Replayed]) -> dict[str, int]:
    return {
        "right": sum(bool(each.graded.right) for each in moves),
        "mistakes": sum(bool(each.graded.wrong) for each in moves),
        "stakes_right": stakes_in(moves).right,
    }


def count_round(shift: Shift) -> None:
    """As each round ends, so that the shift's end need not replay them all under the write lock."""
    count = _Count.so_far(shift)
    shift.carried[COUNTED] = vars(count) | {"stakes": asdict(count.stakes)}


def close(shift: Shift) -> None:
    """Called once, in the transaction that ends the shift, which then saves it."""
    shift.summary = summary_of(shift)
    shift.carried.pop(COUNTED, None)
    missed = {(wrong["skill"], wrong["kind"]) for wrong in shift.summary["slips"] if wrong["skill"]}
    record_mistakes(Trainee(shift.user_id, shift.rule_set), sorted(missed), timezone.now())


def summary_of(shift: Shift) -> Json:
    count = _Count.so_far(shift)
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
        "right_by_class": _right_by_class(shift, count, faults[MistakeClass.METHOD]),
        "mistakes_by_class": {str(each): faults[each] for each in MistakeClass},
        "spoken": count.spoken,
        "misheard": count.misheard,
        "unexcused": _unexcused(count),
        "mistakes_by_skill": dict(Counter(wrong["skill"] for wrong in slips if wrong["skill"])),
        "overpaid": sum(max(0, wrong["overpaid"]) for wrong in slips),
        "underpaid": sum(max(0, -wrong["overpaid"]) for wrong in slips),
        "rounds_finished": len(finished),
        "is_finished": len(finished) == shift.options["rounds"],
        "milliseconds": count.spent.total(),
        "milliseconds_by_work": {str(work): count.spent[work] for work in Work},
        "device": device and str(device),
        **_pace(finished, pace.MILLISECONDS_AN_INPUT[device] if device else 0),
        **(dict.fromkeys(_OF_A_WHOLE_SHIFT) if Share.of(shift.options).is_partial else {}),
        "slowest": count.moments,
        "slips": slips,
        "rounds": count.rounds,
    }


def _right_by_class(shift: Shift, count: _Count, in_wrong_chips: int) -> dict[str, int]:
    """A payout is marked twice: its amount under money, and if that is right, its method."""
    right = {str(each): count.right[each] for each in MistakeClass}
    right[MistakeClass.MONEY] += in_wrong_chips
    right[MistakeClass.METHOD] = count.proper
    # A shift that began under 0.1.0 has payouts whose method nobody looked at.
    if "automatic" not in shift.options:
        del right[MistakeClass.METHOD]
    return right


def _unexcused(count: _Count) -> dict[str, int | None] | None:
    """The figures by which an assignment goes, if any mistake was marked as misheard."""
    if not count.misheard:
        return None
    right, mistakes = count.right.total(), len(count.slips)
    stakes = count.stakes + Stakes(count.excused["stakes_right"])
    return {
        "percent": percent_of(right + count.excused["right"], mistakes + count.excused["mistakes"]),
        "money_percent": stakes.to_json()["money_percent"],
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
