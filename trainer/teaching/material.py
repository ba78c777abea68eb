"""A rule set's course, with what its instructors wrote."""

from tables.houserules.models import RuleSet, RuleVersion

from ..drills.course import Course
from ..drills.skills.house_questions import HouseQuestions, Written
from ..models import HouseQuestion


def house_questions_of(rule_set_id: int) -> HouseQuestions:
    rows = HouseQuestion.objects.filter(rule_set_id=rule_set_id).values_list("pk", "versions")
    return HouseQuestions(tuple(Written.read(number, versions) for number, versions in rows))


def course_of(rule_set: RuleSet, version: RuleVersion | None = None) -> Course:
    return Course((version or rule_set.current).house, own=[house_questions_of(rule_set.pk)])
