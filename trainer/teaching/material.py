"""A rule set's course, with what its instructors wrote."""

from tables.houserules.models import RuleSet, RuleVersion

from ..drills.course import Course
from ..drills.skills.house_questions import HouseQuestions, Written
from ..models import HouseQuestion


def course_of(rule_set: RuleSet, version: RuleVersion | None = None) -> Course:
    rows = HouseQuestion.objects.filter(rule_set=rule_set).values_list("pk", "versions")
    own = HouseQuestions(tuple(Written.read(number, versions) for number, versions in rows))
    return Course((version or rule_set.current).house, own=[own])
