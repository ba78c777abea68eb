from typing import Any

from django import template

from tables.houserules.models import RuleSet
from trainer.drills.skills.lessons import is_written
from trainer.school.assignments.standing import players_asked
from trainer.school.assignments.words import answers_asked, start_path, title_of

register = template.Library()
register.filter("assignment_title", title_of)
register.filter("answers_asked", answers_asked)
register.filter("is_written", is_written)
register.filter("start_path", start_path)
register.filter("players_asked", players_asked)


@register.filter
def may_teach_from(user: Any, rule_set: RuleSet) -> bool:
    return bool(user.can_teach) and rule_set.is_open_to(user)
