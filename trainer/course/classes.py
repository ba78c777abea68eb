"""All that the course and the seat know of classes. `trainer.school` registers the answers."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any, Protocol

from tables.houserules.models import RuleSet, RuleVersion
from trainer.drills.skill import Skill
from trainer.models import Shift

if TYPE_CHECKING:
    from .trainee import Trainee


class Classroom(Protocol):
    pk: int
    rule_set_id: int
    rule_version_id: int
    archived_at: datetime | None

    @property
    def rule_set(self) -> RuleSet: ...

    @property
    def rule_version(self) -> RuleVersion: ...


class School(Protocol):
    def joined(self, user_id: int, rule_set: RuleSet | None = None) -> Sequence[Classroom]:
        """The running classes that they are in, the latest joined first."""

    def taught(self, user_id: int, rule_set: RuleSet) -> Sequence[Classroom]:
        """The running classes that they teach."""

    def admits(self, user_id: int, rule_set: RuleSet) -> bool:
        """Whether they are in a class on it, even an archived one."""

    def next_assignment(self, trainee: "Trainee") -> object | None:
        """For the course page to show."""

    def note_answer(self, trainee: "Trainee", skill: Skill) -> None:
        """Inside the transaction that records it."""

    def trying_out(self, user: Any, exercise_id: int, rule_set: RuleSet) -> "Trainee | None":
        """An instructor as a member of the class that their exercise was set for."""

    def may_read(self, user: Any, shift: Shift) -> bool:
        """Whether they may read the debrief of somebody else's shift."""

    def is_in_an_exam(self, user_id: int) -> bool:
        """Whether the book is closed to them."""

    def hold_audition(self, shift: Shift) -> None:
        """Inside a transaction. Locks its sitting, and brings its deadline up to date."""

    def hand_in_audition(self, shift: Shift, arrived_at: datetime) -> None: ...


school: School


def register(answers: School) -> None:
    global school
    school = answers
