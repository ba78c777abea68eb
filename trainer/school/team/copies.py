"""A copy of the rules belongs to the teams of the classes on it, whoever made it."""

from typing import Any

from django.db.models import Q

from tables.houserules.models import RuleSet

from ..models import SchoolClass, in_the_team


def copies_of(user_id: int, to_change: bool, **_signal: Any) -> Q:
    """An archived class's team may read its copy, and change it while no class on it runs."""
    every = SchoolClass.objects.all()
    theirs = every.filter(in_the_team(user_id))
    found = Q(pk__in=theirs.values("rule_set"))
    if to_change:
        running = Q(pk__in=every.filter(is_archived=False).values("rule_set"))
        found &= ~running | Q(pk__in=theirs.filter(is_archived=False).values("rule_set"))
    return found | (Q(owner=user_id) & ~Q(pk__in=every.values("rule_set")))


def is_shared_beyond(user: Any, rule_set: RuleSet) -> bool:
    """Whether a running class on it is not theirs. Its material reaches that class at once."""
    running = SchoolClass.objects.filter(rule_set=rule_set, is_archived=False)
    return running.exclude(in_the_team(user.pk)).exists()
