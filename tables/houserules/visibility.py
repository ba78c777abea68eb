"""Who may read a rule version. An instructor's own rules carry their class's name."""

from typing import Any, cast

from django.db.models import Q, QuerySet
from django.dispatch import Signal

from .models import RuleSet, RuleVersion

# Sent with `user_id`, since this package knows no table or class. A receiver returns a Q of the
# versions that this user has a need for.
finding_versions_in_use = Signal()


def versions_open_to(user: Any) -> QuerySet[RuleVersion]:
    versions = RuleVersion.objects.select_related("rule_set")
    if user.is_staff:
        return versions
    is_open = Q(rule_set__owner=None)
    if user.is_authenticated:
        is_open |= Q(rule_set__in=RuleSet.objects.copies_of(user))
        for _receiver, in_use in finding_versions_in_use.send(RuleVersion, user_id=user.pk):
            is_open |= cast(Q, in_use)
    return versions.filter(is_open)
