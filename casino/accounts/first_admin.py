"""The one-time link that creates the first admin."""

import hashlib
import secrets
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from casino.accounts.forms import SignUpForm
from casino.accounts.models import Role, User
from casino.accounts.registration import register


def issue_link() -> str | None:
    """End any earlier link, and return the path of a new one unless there is an admin."""
    _digest_file().unlink(missing_ok=True)
    if User.objects.admins().exists():
        return None
    token = secrets.token_urlsafe(24)
    _digest_file().write_bytes(_digest(token))
    # In the query, which Django leaves out when it logs a request.
    return f"{reverse('accounts:first_admin')}?token={token}"


@never_cache
@sensitive_post_parameters()
def create(request: HttpRequest) -> HttpResponse:
    token = request.GET.get("token", "")
    if not _is_live(token):
        return _expired(request)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        # Checked again under the write lock, in case the form was sent twice at once.
        with transaction.atomic():
            if not _is_live(token):
                return _expired(request)
            if register(request, form, Role.ADMIN):
                _digest_file().unlink()
                return redirect("admin:index")
    return render(request, "accounts/first_admin.html", {"form": form})


def _expired(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/first_admin_expired.html", status=404)


def _is_live(token: str) -> bool:
    try:
        expected = _digest_file().read_bytes()
    except FileNotFoundError:
        return False
    return secrets.compare_digest(expected, _digest(token)) and not User.objects.admins().exists()


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def _digest_file() -> Path:
    return settings.DATA_FOLDER / "first-admin-link"
