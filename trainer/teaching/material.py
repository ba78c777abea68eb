from tables.houserules.models import RuleSet
from trainer.drills.course import Course


def course_of(rule_set: RuleSet) -> Course:
    return Course(rule_set.current.house)
