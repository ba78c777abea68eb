"""Password reset by mail. Every request gets the same answer, whoever it names."""

import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django import forms
from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from casino.accounts.models import ResetMail, User
from casino.accounts.names import fold_username
from tables.lib.locks import exclusively
from tables.lib.public_links import public_url
from tables.lib.sent import posted
from trainer.school import slips
from trainer.school.links import LIFETIME_DAYS, Source, activation_path

MOST_AN_HOUR = 3

logger = logging.getLogger(__name__)
# Waiting for the mail server in the request would show, by the delay, that an account exists.
sender = ThreadPoolExecutor(max_workers=1, thread_name_prefix="mail")


class ResetForm(forms.Form):
    account = forms.CharField(
        label=gettext_lazy("Username or email address"),
        max_length=254,
        widget=forms.TextInput(
            {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
        ),
    )


@never_cache
def ask(request: HttpRequest) -> HttpResponse:
    if not settings.EMAIL_HOST:
        raise Http404
    form = ResetForm(posted(request))
    if not form.is_valid():
        context = {"form": form, "is_sent": "sent" in request.GET}
        return render(request, "accounts/reset.html", context)
    for user in _take_turns(form.cleaned_data["account"]):
        sender.submit(_send, _message(user))
    return redirect(f"{request.path}?sent")


def _take_turns(account: str) -> list[User]:
    """Counted by account, not by address, which a whole classroom shares."""
    named = Q(folded_username=fold_username(account)) | Q(email__iexact=account)
    with exclusively("reset mail"):
        ResetMail.objects.filter(sent_at__lt=timezone.now() - timedelta(hours=1)).delete()
        users = [
            user
            for user in User.objects.filter(named, is_active=True).exclude(email="")
            # A password that an admin has taken away stays so.
            if (user.has_usable_password() or user.last_login is None or slips.has_ended(user))
            and slips.may_be_mailed_a_link(user)
            and ResetMail.objects.filter(user=user).count() < MOST_AN_HOUR
        ]
        ResetMail.objects.bulk_create(ResetMail(user=user) for user in users)
    return users


def _message(user: User) -> EmailMessage:
    link = public_url(None, activation_path(user, Source.MAIL))
    context = {"username": user.username, "link": link, "days": LIFETIME_DAYS}
    with translation.override(user.language):
        body = render_to_string("accounts/reset_mail.txt", context).strip()
        return EmailMessage(_("Choose a new Cutcard password"), body, to=[user.email])


def _send(message: EmailMessage) -> None:
    try:
        message.send()
    except Exception:
        # Nobody reads the future, so this is the only place that a failure shows.
        logger.exception("A password reset could not be mailed.")
