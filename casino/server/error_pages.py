"""The answer to a request that failed. It must do without the database."""

import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import defaults

from casino.accounts.language import language_without_database
from casino.server import disk
from casino.server.outage import database_outage
from tables.lib.try_later import try_later

RETRY_SECONDS = 5
NO_ROOM = 507


def server_error(request: HttpRequest) -> HttpResponse:
    # Django calls this while it is handling the exception.
    if disk.is_for_want_of_room(sys.exception()):
        return _no_room(request)
    if not database_outage(sys.exception()):
        return defaults.server_error(request)
    with translation.override(language_without_database(request)):
        heading = _("Cutcard is unavailable just now")
        message = _("Cutcard cannot reach its database. Try again in a moment.")
        return try_later(request, 503, RETRY_SECONDS, heading, message)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django blames the request for a session that cannot be saved.
    if disk.is_for_want_of_room(exception):
        return _no_room(request)
    if not isinstance(exception, DisallowedHost):
        return defaults.bad_request(request, exception)
    with translation.override(language_without_database(request)):
        return HttpResponse(render_to_string("unknown_host.html"), status=400)


def _no_room(request: HttpRequest) -> HttpResponse:
    disk.note_refusal()
    with translation.override(language_without_database(request)):
        heading = _("Cutcard cannot save anything just now")
        message = _(
            "The server’s disk is full or cannot be written to. What was saved before is safe. "
            "Tell whoever runs Cutcard, and try again when they have made room."
        )
        return try_later(request, NO_ROOM, RETRY_SECONDS, heading, message)
