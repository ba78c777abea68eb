from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_required, permission_required
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from ..models import RuleSet, RuleVersion

View = TypeVar("View", bound=Callable[..., Any])


def allowed_to(verb: str) -> Callable[[View], View]:
    """A visitor is sent to sign in, and a user without the permission is refused."""
    check = permission_required(f"houserules.{verb}_ruleset", raise_exception=True)
    return lambda view: login_required(check(view))


def rule_sets() -> QuerySet[RuleSet]:
    return RuleSet.objects.select_related("newest__saved_by")


def version_or_404(pk: int) -> RuleVersion:
    return get_object_or_404(RuleVersion.objects.select_related("rule_set", "saved_by"), pk=pk)
