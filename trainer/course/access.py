"""Who may see which of the school's pages."""

from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from tables.houserules.models import RuleSet
from tables.lib.sent import whole_number
from tables.lib.signed_in import View, user_id_of

from . import classes, quick_reads
from .trainee import Trainee


def _rule_set_or_404(rule_set_id: int) -> RuleSet:
    if found := quick_reads.rule_set(rule_set_id):
        return found
    raise Http404


def taught_rule_set_or_404(request: HttpRequest, rule_set_id: int) -> RuleSet:
    """For views behind `teacher_required`. A copy is for its classes' teams and admins."""
    rule_set = _rule_set_or_404(rule_set_id)
    if not rule_set.is_open_to(request.user):
        raise Http404
    return rule_set


def trainee_or_404(request: HttpRequest, rule_set_id: int) -> Trainee:
    """For views behind `login_required`. A copy also opens for the members of classes on it."""
    user_id, rule_set = user_id_of(request), _rule_set_or_404(rule_set_id)
    if not (rule_set.is_open_to(request.user) or classes.school.admits(user_id, rule_set)):
        raise Http404
    return trainee_of(request, rule_set)


def trainee_of(request: HttpRequest, rule_set: RuleSet) -> Trainee:
    user_id = user_id_of(request)
    can_teach = getattr(request.user, "can_teach", False)
    taught = classes.school.taught(user_id, rule_set) if can_teach else ()
    return Trainee(user_id, rule_set, taught=taught, chosen_class=_chosen_class(request, rule_set))


def _chosen_class(request: HttpRequest, rule_set: RuleSet) -> int | None:
    """Two classes may keep different versions. A link from one chooses it for the pages after."""
    name, asked = f"class on rule set {rule_set.pk}", whole_number(request.GET.get("class", ""))
    if asked not in (None, request.session.get(name)):
        request.session[name] = asked
    return request.session.get(name)


def teacher_required(view: View) -> View:
    """A visitor is sent to sign in, and anyone but an instructor or an admin is refused."""

    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not getattr(request.user, "can_teach", False):
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return login_required(checked)
