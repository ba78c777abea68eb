"""The answer of any page that needs rules which cannot be read."""

import logging

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from tables.blackjack.errors import BlackjackError
from tables.wording.problems import explain_in_file

from .models import UnreadableRulesError

log = logging.getLogger(__name__)


class UnreadableRulesMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, UnreadableRulesError):
            return None
        log.warning("%s", error)
        version, cause = error.version, error.__cause__
        context = {
            "version": version,
            "may_mend": version.rule_set.may_be_edited_by(request.user),
            "is_newest": version.pk == version.rule_set.newest_id,
            "cause": explain_in_file(cause)
            if isinstance(cause, BlackjackError)
            else _("What is stored is not a set of rules."),
        }
        # Not a 5xx, which tells pages and proxies that trying again may help.
        return render(request, "houserules/unreadable.html", context, status=409)
