"""Views for those who are signed in."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

View = Callable[..., HttpResponse]


def personal_page(view: View) -> View:
    """Only read, only by someone who is signed in, and never kept by a cache."""
    return require_safe(never_cache(login_required(view)))


def user_id_of(request: HttpRequest) -> int:
    """For views behind `login_required`."""
    assert request.user.pk is not None
    return request.user.pk
