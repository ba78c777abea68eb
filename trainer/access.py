"""Who may see which of the school's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from tables.houserules.models import RuleSet
from tables.signed_in import user_id_of

from .trainee import Trainee

View = Callable[..., HttpResponse]


def rule_set_or_404(rule_set_id: int) -> RuleSet:
    return get_object_or_404(RuleSet.objects.select_related("newest"), pk=rule_set_id)


def trainee_or_404(request: HttpRequest, rule_set_id: int) -> Trainee:
    """For views behind `login_required`."""
    return Trainee(user_id_of(request), rule_set_or_404(rule_set_id))


def teacher_required(view: View) -> View:
    """A visitor is sent to sign in, and anyone but an instructor or an admin is refused."""

    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not getattr(request.user, "can_teach", False):
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return login_required(checked)
