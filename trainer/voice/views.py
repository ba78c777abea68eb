"""Where a page sends what its microphone picked up."""

import logging
from http import HTTPStatus

from django import forms
from django.contrib.auth.decorators import login_required
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.utils.log import log_response
from django.views.decorators.http import require_POST

from tables.houserules.models import RuleVersion
from tables.lib.signed_in import user_id_of

from . import hearing, model
from .errors import BusyError, ModelError, NotSoundError, TooLongError
from .wordings import wordings_of

logger = logging.getLogger(__name__)


class _Query(forms.Form):
    rules = forms.ModelChoiceField(RuleVersion.objects.all(), required=False)


@login_required
@require_POST
def hear(request: HttpRequest) -> HttpResponse:
    query, clip = _Query(request.GET), request.read()
    if not clip.startswith(b"RIFF") or not query.is_valid():
        return HttpResponseBadRequest()
    if not model.is_installed():
        return _trouble("missing")
    version = query.cleaned_data["rules"]
    wordings = wordings_of(version.house.calls if version else {})
    if not connection.in_atomic_block:
        # On PostgreSQL a queue of clips would otherwise hold the whole pool.
        connection.close_if_unusable_or_obsolete()
    try:
        answer = hearing.hear(user_id_of(request), clip, wordings)
    except NotSoundError:
        return HttpResponseBadRequest()
    except TooLongError:
        return _trouble("too_long", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    except BusyError:
        return _trouble("busy")
    except ModelError as error:
        logger.error("Voice is off. %s Run `cutcard fetch-voice` again.", error)
        return _trouble("missing")
    return JsonResponse(answer._asdict())


def _trouble(name: str, status: int = HTTPStatus.SERVICE_UNAVAILABLE) -> HttpResponse:
    response = JsonResponse({"trouble": name}, status=status)
    # Or Django would log each 503 as an error, and a busy class would fill the log.
    log_response("A clip was not heard: %s", name, response=response, level="debug")
    return response
