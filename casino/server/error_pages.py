"""The answer to a request that failed. It must do without the database."""

import sys

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import defaults

from casino.accounts.language import language_without_database
from casino.server.outage import database_outage
from tables.try_later import try_later

RETRY_SECONDS = 5


def server_error(request: HttpRequest) -> HttpResponse:
    # Django calls this while it is handling the exception.
    if not database_outage(sys.exception()):
        return defaults.server_error(request)
    with translation.override(language_without_database(request)):
        heading = _("Cutcard is unavailable just now")
        message = _("Cutcard cannot reach its database. Try again in a moment.")
        return try_later(request, 503, RETRY_SECONDS, heading, message)
