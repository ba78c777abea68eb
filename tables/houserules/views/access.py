from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth.decorators import login_required, permission_required
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from ..models import RuleSet, RuleVersion
from ..visibility import versions_open_to

View = TypeVar("View", bound=Callable[..., Any])


def allowed_to(verb: str) -> Callable[[View], View]:
    """A visitor is sent to sign in, and a user without the permission is refused."""
    check = permission_required(f"houserules.{verb}_ruleset", raise_exception=True)
    return lambda view: login_required(check(view))


def allowed_or_owner(verb: str, model: type[Model]) -> Callable[[View], View]:
    """Also lets an instructor at a copy of their classes. Any other is not found."""
    through = "" if model is RuleSet else "rule_set__"
    of_copies = model._default_manager.filter(**{f"{through}owner__isnull": False})

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, **route: Any) -> Any:
            if not request.user.has_perm(f"houserules.{verb}_ruleset"):
                may_own = "pk" in route and getattr(request.user, "can_teach", False)
                if not (may_own and of_copies.filter(pk=route["pk"]).exists()):
                    raise PermissionDenied
                own = RuleSet.objects.copies_of(request.user, to_change=True)
                if not of_copies.filter(pk=route["pk"], **{f"{through}pk__in": own}).exists():
                    raise Http404
            return view(request, **route)

        return cast(View, login_required(checked))

    return decorate


def rule_sets() -> QuerySet[RuleSet]:
    return RuleSet.objects.select_related("newest__saved_by")


def version_or_404(request: HttpRequest, pk: int) -> RuleVersion:
    return get_object_or_404(versions_open_to(request.user).select_related("saved_by"), pk=pk)
