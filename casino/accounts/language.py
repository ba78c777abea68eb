"""Which language a request is answered in: the user's, else the switch's, else the browser's."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.http import require_POST

from casino.accounts.models import User

View = Callable[[HttpRequest], HttpResponse]


def user_language_middleware(get_response: View) -> View:
    """Put a user's own language before the one that Django's LocaleMiddleware chose."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if isinstance(request.user, User):
            translation.activate(request.user.language)
            request.LANGUAGE_CODE = request.user.language
        return get_response(request)

    return middleware


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        return HttpResponseBadRequest(
            _("That language is not available."), content_type="text/plain; charset=utf-8"
        )
    if isinstance(request.user, User):
        request.user.language = language
        request.user.save(update_fields=["language"])
    return i18n.set_language(request)
