from typing import Any

from django import template

from tables.houserules.models import RuleSet
from trainer.school.assignments.standing import players_asked
from trainer.school.assignments.words import start_path, title_of

register = template.Library()
register.filter("assignment_title", title_of)
register.filter("start_path", start_path)
register.filter("players_asked", players_asked)


@register.filter
def has_classes(user: Any) -> bool:
    """Kept on the request's user, since a page draws its menu twice."""
    if not getattr(user, "is_authenticated", False):
        return False
    if not hasattr(user, "_has_classes"):
        user._has_classes = user.can_teach or user.enrolments.exists()
    return bool(user._has_classes)


@register.filter
def may_teach_from(user: Any, rule_set: RuleSet) -> bool:
    return bool(user.can_teach) and rule_set.is_open_to(user)
