"""A stored summary, in words. Only the rounds that are quoted from are replayed."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from trainer.dealing.mistakes import MistakeClass
from trainer.dealing.notation import Json
from trainer.drills.course import Course
from trainer.drills.skill import Kind, Skill
from trainer.models import Shift
from trainer.seat.grading import WrongMove
from trainer.seat.mistake_words import CLASS_TITLES, MistakeWords, mistake_words
from trainer.seat.move_words import instruction_for

from ..inputs import Device
from ..replaying import Replayed, moves_of
from .mishearing import excused_in, heard_in
from .summary import StoredMistake, course_to_drill, percent_of
from .work import Work


class ClassRow(NamedTuple):
    """`right` is None where the right moves were not counted."""

    title: StrOrPromise
    right: int | None
    mistakes: int
    percent: int | None


class WorkRow(NamedTuple):
    """`length` is its bar's, out of 100 for the longest."""

    title: StrOrPromise
    milliseconds: int
    percent: int
    length: int


class Moment(NamedTuple):
    round: int
    move: int
    milliseconds: int
    done: str


class MistakeRow(NamedTuple):
    round: int
    move: int
    words: MistakeWords
    drill: tuple[Skill, Kind] | None
    heard: str


@dataclass
class Report:
    shift: Shift
    _moves: dict[int, list[Replayed]] = field(default_factory=dict)

    @property
    def summary(self) -> Json:
        return self.shift.summary

    @cached_property
    def _course(self) -> Course:
        return course_to_drill(self.shift)

    def moves(self, round: int) -> list[Replayed]:
        if round not in self._moves:
            self._moves[round] = moves_of(self.shift, self.shift.rounds.get(number=round))
        return self._moves[round]

    @property
    def is_on_pace(self) -> bool:
        return bool(self.summary["rounds_an_hour"] >= self.summary["target_rounds_an_hour"])

    @property
    def milliseconds_a_round(self) -> int | None:
        times = [each["milliseconds"] for each in self.summary["rounds"] if each["is_finished"]]
        return sum(times) // len(times) if times else None

    @property
    def milliseconds_a_stake(self) -> int | None:
        """All the time spent taking and paying, shared among the stakes settled rightly."""
        spent, stakes = self.summary["milliseconds_by_work"], self.summary["stakes_right"]
        return spent[Work.SETTLING] // stakes if stakes else None

    @property
    def device(self) -> StrOrPromise:
        return Device(self.summary["device"]).label

    @property
    def extra_inputs_a_round(self) -> int:
        return round(int(self.summary["extra_inputs"]) / int(self.summary["rounds_finished"]))

    @property
    def classes(self) -> list[ClassRow]:
        right, wrong = self.summary["right_by_class"], self.summary["mistakes_by_class"]
        return [
            ClassRow(
                CLASS_TITLES[each],
                right.get(each),
                wrong[each],
                percent_of(right[each], wrong[each]) if each in right else None,
            )
            for each in MistakeClass
            # Shifts of 0.1.0 were not graded for method.
            if each in right or wrong.get(each)
        ]

    @property
    def has_method(self) -> bool:
        counts = (self.summary[name] for name in ("right_by_class", "mistakes_by_class"))
        return any(each.get(MistakeClass.METHOD) for each in counts)

    @property
    def work(self) -> list[WorkRow]:
        """The longest first."""
        spent, total = self.summary["milliseconds_by_work"], self.summary["milliseconds"]
        longest = max(spent.values())
        rows = (
            WorkRow(Work(name).label, time, round(100 * time / total), 100 * time // longest)
            for name, time in spent.items()
            if time
        )
        return sorted(rows, key=lambda row: -row.milliseconds)

    @cached_property
    def slowest(self) -> list[Moment]:
        house = self.shift.rule_version.house
        return [
            Moment(**each, done=instruction_for(house, self._move_at(each).graded.move))
            for each in self.summary["slowest"]
        ]

    def mistakes(self, stored: Iterable[StoredMistake]) -> list[MistakeRow]:
        return [
            self._row(each, wrong, self._course.find(each["skill"] or "", each["kind"] or ""))
            for each in stored
            if (wrong := self._move_at(each).graded.wrong)
        ]

    @property
    def misheard(self) -> list[MistakeRow]:
        return [
            self._row(each, wrong, None)
            for each in self.summary["misheard"]
            if (wrong := excused_in(self._move_at(each)))
        ]

    def _row(self, stored: Json, wrong: WrongMove, drill: tuple[Skill, Kind] | None) -> MistakeRow:
        position = self._move_at(stored).before.position
        words, heard = mistake_words(position, wrong), heard_in(position.house, wrong.move)
        return MistakeRow(stored["round"], stored["move"], words, drill, heard)

    def _move_at(self, stored: Json) -> Replayed:
        return self.moves(stored["round"])[int(stored["move"]) - 1]
