"""Answers to an htmx request from a page whose session has ended or changed."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views import csrf
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails


class SignInRedirectMiddleware(MiddlewareMixin):
    """Send the whole window to sign in. htmx would swap the sign-in page into a fragment."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        htmx = HtmxDetails(request)
        if htmx and response.status_code == 302 and _is_sign_in(response["Location"]):
            # Back to the page afterwards: the request's own URL may take only a POST.
            page = htmx.current_url_abs_path or "/"
            return HttpResponseClientRedirect(redirect_to_login(page).url)
        return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Reload a page whose token a sign-in in another tab has replaced. htmx would show nothing."""
    if not HtmxDetails(request):
        return csrf.csrf_failure(request, reason)
    messages.warning(request, _("This page was out of date, so nothing was done. Try again."))
    response = HttpResponseClientRefresh()
    response.status_code = 403
    return response


def _is_sign_in(url: str) -> bool:
    return urlsplit(url).path in (reverse("accounts:login"), reverse("admin:login"))
