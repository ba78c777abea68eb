"""Where a single-use link leads: it sets a new account's password, or a forgotten one."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from casino.accounts.forms import NewPasswordForm
from casino.accounts.models import User
from casino.accounts.throttle import unlock
from tables.locks import in_turn
from trainer.school.links import LIFETIME_DAYS, user_to_activate


@never_cache
@sensitive_post_parameters()
def activate(request: HttpRequest) -> HttpResponse:
    response = _answer(request, request.GET.get("token", ""))
    # Not no-referrer, under which browsers post with an Origin of null, and CSRF fails.
    response["Referrer-Policy"] = "strict-origin"
    return response


def _answer(request: HttpRequest, token: str) -> HttpResponse:
    user: User | None = user_to_activate(token)
    if user is None:
        return _expired(request)
    is_new = user.last_login is None
    form = NewPasswordForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"form": form, "account": user, "days": LIFETIME_DAYS}
        return render(request, "accounts/activate.html", context)
    # Hashing is slow, so it comes before the write lock, and the link is checked again under that.
    form.save(commit=False)
    with in_turn("activation", user.pk):
        if user_to_activate(token) is None:
            return _expired(request)
        if is_new:
            # The roster could only guess it.
            user.language = request.LANGUAGE_CODE
        user.save(update_fields=["password", "language"])
        unlock(user)
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    done = _("Your password is set. Next time, sign in as %(username)s.")
    messages.success(request, done % {"username": user.username})
    return redirect("school:home")


def _expired(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/activate_expired.html", {"days": LIFETIME_DAYS}, status=404)
