"""Where a single-use link leads: it sets a new account's password, or a forgotten one."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from casino.accounts.company.links import unconfirmed_link_of, unlink
from casino.accounts.forms import NewPasswordAndEmailForm, NewPasswordForm
from casino.accounts.models import TypedBy
from casino.accounts.throttle import unlock
from tables.lib.locks import exclusively
from tables.lib.sent import posted
from trainer.school import journal, slips
from trainer.school.links import LIFETIME_DAYS, live_link
from trainer.school.models import JournalEntry
from trainer.school.slip_holders import keep_holders

_SET_BY_A_LINK = [
    "password",
    "language",
    "email",
    "is_password_from_slip",
    "is_email_confirmed",
    "email_typed_by",
]


@never_cache
@sensitive_post_parameters()
def activate(request: HttpRequest) -> HttpResponse:
    response = _answer(request, request.GET.get("token", ""))
    # Not no-referrer, under which browsers post with an Origin of null, and CSRF fails.
    response["Referrer-Policy"] = "strict-origin"
    return response


def _answer(request: HttpRequest, token: str) -> HttpResponse:
    link = live_link(token)
    if link is None:
        return _expired(request)
    user = link.user
    is_new = user.last_login is None
    form_class = NewPasswordAndEmailForm if link.asks_for_the_address else NewPasswordForm
    form = form_class(user, posted(request))
    if company := unconfirmed_link_of(user):
        form.ask_whether_theirs(company.name)
    if not form.is_valid():
        context = {"form": form, "account": user, "days": LIFETIME_DAYS}
        return render(request, "accounts/activate.html", context)
    # Hashing is slow, so it comes before the write lock, and the link is checked again under that.
    form.save(commit=False)
    holders = link.holders
    if company and not form.cleaned_data["is_company_account_theirs"]:
        unlink(user, [user])
        user.email_typed_by = TypedBy.OWNER
    with exclusively("activation", user.pk), slips.in_turn_with(holders):
        if live_link(token) is None:
            return _expired(request)
        if is_new:
            # The roster could only guess it.
            user.language = request.LANGUAGE_CODE
        user.is_password_from_slip = link.may_be_with_an_instructor
        user.is_email_confirmed |= not user.is_password_from_slip
        user.save(update_fields=_SET_BY_A_LINK)
        journal.log(user, JournalEntry.Action.ACTIVATION, user, link=link.source)
        keep_holders([user], holders)
        unlock(user)
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    done = _("Your password is set. Next time, sign in as %(username)s.")
    messages.success(request, done % {"username": user.username})
    return redirect("school:home")


def _expired(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/activate_expired.html", {"days": LIFETIME_DAYS}, status=404)
