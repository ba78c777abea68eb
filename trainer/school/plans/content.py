"""What a plan holds. Its days are counted from the class's start, which is day 0."""

from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import NamedTuple, Self

from django.db.models import Min, Q
from django.utils import timezone

from trainer.dealing.notation import Json
from trainer.drills.course import all_skills
from trainer.drills.skills.lessons import lesson_number, title_to_show

from ..exams.terms import Terms
from ..models import Assignment, SchoolClass
from ..teaching.copying import Material

_OF_A_SKILL = ("skill", "level", "percent", "milliseconds")
_OF_SHIFTS = ("shifts", "mode", "options", "percent", "money_percent")


class Task(NamedTuple):
    """`target` has an assignment's fields. With no day that it `opens`, it is open at once."""

    target: Json
    opens: int | None
    due: int


class PlannedExam(NamedTuple):
    title: str
    terms: Terms
    attempts: int
    day: int | None


@dataclass(frozen=True)
class Content:
    """A task or an exam's section at level 0 is at the top level that the class's rules have."""

    tasks: list[Task]
    exams: list[PlannedExam]
    material: Material

    @classmethod
    def of_class(cls, school_class: SchoolClass, start: date) -> Self:
        material = Material.of_class(school_class)
        lessons = {each["skill"] for each in material.lessons}
        tasks = [
            _task(each, start)
            for each in school_class.assignments.filter(is_for_all=True)
            if lesson_number(each.skill) is None or each.skill in lessons
        ]
        return cls(tasks, _exams(school_class, start), material)

    def to_json(self) -> Json:
        return {
            "assignments": [each._asdict() for each in self.tasks],
            "exams": [each._asdict() | {"terms": each.terms.to_json()} for each in self.exams],
            "material": asdict(self.material),
        }

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(
            [Task(**each) for each in stored["assignments"]],
            [
                PlannedExam(**each | {"terms": Terms.from_json(each["terms"])})
                for each in stored["exams"]
            ],
            Material(**stored["material"]),
        )

    def without_secrets(self) -> Self:
        return replace(self, material=self.material.without_secrets())

    @property
    def last_day(self) -> int:
        days = [*(each.due for each in self.tasks), *(each.day or 0 for each in self.exams)]
        return max([0, *days])

    def title_of(self, skill: str) -> str:
        """A lesson's is the one that it had when the plan was saved."""
        if lesson_number(skill) is not None:
            titles = (each["titles"] for each in self.material.lessons if each["skill"] == skill)
            return title_to_show(next(titles, {}))
        return str(found.title) if (found := all_skills().get(skill)) else skill


def _task(assignment: Assignment, start: date) -> Task:
    """One that was set in the third week, with no opening date, opens in the third week."""
    names = _OF_A_SKILL if assignment.skill else _OF_SHIFTS
    set_on = min(timezone.localdate(assignment.created_at), assignment.due)
    opens_on = assignment.opens_on or (set_on if set_on > start else None)
    return Task(
        {name: getattr(assignment, name) for name in names},
        (opens_on - start).days if opens_on else None,
        (assignment.due - start).days,
    )


def _exams(school_class: SchoolClass, start: date) -> list[PlannedExam]:
    """One with no day of its own has that on which the class first sat it."""
    first_sat = Min("sittings__started_at", filter=Q(sittings__recertification=None))
    found = []
    for exam in school_class.exams.annotate(sat_at=first_sat).order_by("pk"):
        held_on = exam.planned_on or (exam.sat_at and timezone.localdate(exam.sat_at))
        day = (held_on - start).days if held_on else None
        found.append(
            PlannedExam(exam.title, Terms.from_json(exam.terms), exam.attempts_allowed, day)
        )
    return found
