"""The one-time link that creates the first admin."""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from casino import backends
from casino.accounts.forms import SignUpForm
from casino.accounts.models import FirstAdminLink, Role, User
from casino.accounts.sign_up import register
from tables.lib.locks import exclusively
from tables.lib.sent import posted

LIFETIME = timedelta(days=1)


def issue_link() -> str | None:
    """End earlier links, and return the path of a new one unless there is an admin."""
    has_admin = User.objects.admins().exists()
    # Where there are several servers, one that is still running may have printed an earlier one.
    if has_admin or not backends.is_shared():
        FirstAdminLink.objects.all().delete()
    if has_admin:
        return None
    token = secrets.token_urlsafe(24)
    FirstAdminLink.objects.create(digest=_digest(token))
    # In the query, which Django leaves out when it logs a request.
    return f"{reverse('accounts:first_admin')}?token={token}"


@never_cache
@sensitive_post_parameters()
def create(request: HttpRequest) -> HttpResponse:
    token = request.GET.get("token", "")
    if not _is_live(token):
        return _expired(request)
    form = SignUpForm(posted(request))
    if form.is_valid():
        # Checked again under the write lock, in case the form was sent twice at once.
        with exclusively("admins"):
            if not _is_live(token):
                return _expired(request)
            if register(request, form, Role.ADMIN):
                FirstAdminLink.objects.all().delete()
                return redirect("admin:index")
    return render(request, "accounts/first_admin.html", {"form": form})


def _expired(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/first_admin_expired.html", status=404)


def _is_live(token: str) -> bool:
    return _links().filter(digest=_digest(token)).exists() and not User.objects.admins().exists()


def _links() -> QuerySet[FirstAdminLink]:
    links = FirstAdminLink.objects.all()
    return links.filter(issued_at__gt=timezone.now() - LIFETIME) if backends.is_shared() else links


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
