"""What the course and the seat ask about classes. `trainer.course.classes` describes each."""

from datetime import datetime
from typing import Any

from django.db.models import Q

from tables.houserules.models import RuleSet
from tables.lib.plain_sql import rows
from trainer.course.trainee import Trainee
from trainer.drills.skill import Skill
from trainer.models import Exercise, Shift
from trainer.shifts.planning import SET_FOR

from .access import classes_read_by, classes_taught_by
from .assignments.standing import Standing, keep_what_is_met, standings_of
from .exams import finishing
from .exams.closed_book import running_for
from .models import Enrolment, SchoolClass, Sitting, in_the_team
from .overview.heat import as_trainee

# Every drill's answer asks this, and the ORM would cost it several times what the query does.
_JOINED = """JOIN school_enrolment e ON e.school_class_id = t.id
    WHERE e.user_id = %s AND e.left_at IS NULL AND t.rule_set_id = %s AND NOT t.is_archived
    ORDER BY e.joined_at DESC, t.id DESC"""


def _joined_under(rule_set: RuleSet, user_id: int) -> list[SchoolClass]:
    joined = rows(SchoolClass, _JOINED, user_id, rule_set.pk)
    for each in joined:
        each.rule_set = rule_set
        if each.rule_version_id == rule_set.newest_id:
            each.rule_version = rule_set.current
    return joined


class School:
    def joined(self, user_id: int, rule_set: RuleSet | None = None) -> list[SchoolClass]:
        if rule_set:
            return _joined_under(rule_set, user_id)
        joined = SchoolClass.objects.filter(
            is_archived=False, enrolments__user=user_id, enrolments__left_at=None
        )
        latest_first = joined.order_by("-enrolments__joined_at", "-pk")
        return list(latest_first.select_related("rule_set", "rule_version"))

    def taught(self, user_id: int, rule_set: RuleSet) -> list[SchoolClass]:
        running = SchoolClass.objects.filter(rule_set=rule_set, is_archived=False)
        return list(running.filter(in_the_team(user_id)))

    def admits(self, user_id: int, rule_set: RuleSet) -> bool:
        joined = Enrolment.objects.filter(user=user_id, left_at=None)
        return joined.filter(school_class__rule_set=rule_set).exists()

    def next_assignment(self, trainee: Trainee) -> Standing | None:
        classes = [each for each in trainee.classes if isinstance(each, SchoolClass)]
        return next((s for s in standings_of(trainee.user_id, classes) if s.is_to_do), None)

    def note_answer(self, trainee: Trainee, skill: Skill) -> None:
        keep_what_is_met(trainee, skill)

    def trying_out(self, user: Any, exercise_id: int, rule_set: RuleSet) -> Trainee | None:
        set_for = Exercise.objects.filter(pk=exercise_id).values("school_class")
        found = classes_taught_by(user).filter(rule_set=rule_set, pk__in=set_for).first()
        return as_trainee(found, user.pk) if found else None

    def may_read(self, user: Any, shift: Shift) -> bool:
        """What their trainees dealt under the class's rule set before it ended, and auditions."""
        classes = classes_read_by(user)
        # A class's exercise is not for the trainee's other instructors to read.
        if (set_for := shift.carried.get(SET_FOR)) and not classes.filter(pk=set_for):
            return False
        taught = Enrolment.objects.filter(
            Q(left_at=None) | Q(left_at__gte=shift.ended_at),
            Q(school_class__archived_at=None) | Q(school_class__archived_at__gte=shift.ended_at),
            school_class__in=classes,
            school_class__rule_set=shift.rule_set_id,
            user=shift.user_id,
        )
        auditions = Sitting.objects.filter(shift=shift, exam__school_class__in=classes)
        return taught.exists() or auditions.exists()

    def is_in_an_exam(self, user_id: int) -> bool:
        return bool(running_for(user_id))

    def hold_audition(self, shift: Shift) -> None:
        finishing.lock(shift.sitting)

    def hand_in_audition(self, shift: Shift, arrived_at: datetime) -> None:
        finishing.hand_in(shift.sitting, arrived_at)
