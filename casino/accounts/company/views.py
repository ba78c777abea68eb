"""The way to the provider and back.

It begins with a link, since the policy's form-action stops a form that leads to another site.
`provider` is imported on use, so that a process which signs nobody in need not load Authlib.
"""

import logging
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET

from casino.accounts.forms import SignInForm
from casino.accounts.views import SignIn, safe_next
from tables.lib.public_links import public_url
from tables.lib.sent import posted, shows_or_saves

from . import links
from .finding import NotFoundError
from .identity import Identity

UNLINKED = "unlinked_company_account"
SECONDS_TO_LINK = 5 * 60

logger = logging.getLogger(__name__)


@never_cache
@require_GET
def begin(request: HttpRequest) -> HttpResponse:
    _need_a_provider()
    from . import provider

    destination = safe_next(request)
    return_url = public_url(request, reverse("accounts:company_return"))
    try:
        return HttpResponseRedirect(provider.begin(request, return_url, destination))
    except (provider.UnavailableError, provider.UntrustedError) as error:
        return _unavailable(request, error, destination)


@never_cache
@require_GET
def come_back(request: HttpRequest) -> HttpResponse:
    """It always redirects, so that no page has the code in its address."""
    _need_a_provider()
    from . import provider

    destination = provider.destination_of(request)
    if destination is None:
        # Back, or a second tap, repeats an answer that has signed them in already.
        return _land(request, "", []) if request.user.is_authenticated else _out_of_date(request)
    request.session.pop(UNLINKED, None)
    try:
        identity = provider.finish(request)
    except provider.UnavailableError as error:
        return _unavailable(request, error, destination)
    except provider.UntrustedError as error:
        logger.warning("A company sign-in was not accepted: %s", error)
        words = _(
            "Company sign-in was cancelled or could not be confirmed. Try again, or use your "
            "password. If it keeps happening, tell an admin."
        )
        return _refuse(request, words, destination)
    try:
        return _land(request, destination, links.sign_in(request, identity))
    except links.RefusedError as refusal:
        return _refuse(request, str(refusal), destination)
    except NotFoundError as error:
        request.session[UNLINKED] = {
            "identity": asdict(identity),
            "reason": error.reason,
            "destination": destination,
            "until": timezone.now().timestamp() + SECONDS_TO_LINK,
        }
        return redirect("accounts:company_link")


@never_cache
@sensitive_post_parameters()
@shows_or_saves
def link(request: HttpRequest) -> HttpResponse:
    """For an account that no roster or admin named: its password shows whose it is."""
    _need_a_provider()
    waiting: dict[str, Any] | None = request.session.get(UNLINKED)
    if waiting is None and request.user.is_authenticated:
        return _land(request, "", [])
    if waiting is None or waiting["until"] < timezone.now().timestamp():
        return _out_of_date(request, waiting["destination"] if waiting else "")
    identity, destination = Identity(**waiting["identity"]), waiting["destination"]
    form = SignInForm(request, posted(request))
    if not form.is_valid():
        context = {"form": form, "identity": identity, "reason": waiting["reason"]}
        return render(request, "accounts/company/link.html", context | {"next": destination})
    del request.session[UNLINKED]
    try:
        told = links.link_by_password(request, identity, form.get_user())
    except links.RefusedError as refusal:
        return _refuse(request, str(refusal), destination)
    return _land(request, destination, told)


def _need_a_provider() -> None:
    if settings.OPENID is None:
        raise Http404


def _land(request: HttpRequest, destination: str, told: list[str]) -> HttpResponse:
    for words in told:
        messages.success(request, words)
    return HttpResponseRedirect(destination or SignIn(request=request).get_default_redirect_url())


def _unavailable(request: HttpRequest, error: Exception, destination: str) -> HttpResponse:
    logger.warning("The OpenID provider is unavailable: %s", error)
    words = _(
        "Company sign-in is not answering. Try again in a minute, or use your password. If you "
        "have none, an admin can give you a password link."
    )
    return _refuse(request, words, destination)


def _out_of_date(request: HttpRequest, destination: str = "") -> HttpResponse:
    return _refuse(request, _("That sign-in is out of date. Try again."), destination)


def _refuse(request: HttpRequest, words: str, destination: str) -> HttpResponse:
    messages.error(request, words)
    return redirect_to_login(destination) if destination else redirect("accounts:login")
